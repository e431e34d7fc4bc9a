// Finds the command by which a team really checks its data. It reads, and runs nothing.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isWithin, nameFrom } from "../../base/files.js";
import {
  codeOf,
  filesOf,
  follow,
  lineOf,
  type Step,
  unwrapped,
} from "../../validators/command/follow.js";
import { recipeOf, sourceAt } from "../../validators/command/recipes.js";
import { commandsOf } from "../../validators/command/shell.js";
import type { Folder } from "../folder.js";
import { isCheckingScript, isDbt, isUnsafeScript, redirectsDbt, roleOf } from "./roles.js";
import { type Candidate, candidatesIn, linesIn } from "./sources.js";

export interface RealCommand extends Candidate {
  /** The data that it or its code names. */
  mentions?: string;
  /** The next best, which mention the data too. */
  others: string[];
}

/** A candidate that checks something and is safe to run. */
interface Usable extends Candidate {
  /** Its steps, with what the recipes on the way add. */
  said: string;
  /** The text of its code and of the small files that it names. */
  read: string;
  isNamedCheck: boolean;
}

const deepest = 4;
const notData =
  /(^|\/)(package(-lock)?|[jt]sconfig[^/]*|composer|biome|renovate|pyproject|Cargo|mkdocs|codecov|pnpm-\w+|docker-compose[^/]*|environment|action|ruff)\.(json|toml|ya?ml)$|\.(md|txt)$/;
/** Too common to say that a source means this folder. */
const commonFolder = /^(\.|src|lib|tests?|docs?|scripts|packages|config)$/;

/** What CI fills in is unknown here, and a command whose failure is swallowed checks nothing. */
const runsAsWritten = (command: string): boolean =>
  !/[$`]|\|\|\s*(true|:|echo|exit 0)|\|(?!\||\s*xargs )|&$/.test(command.replace(/'[^']*'/g, ""));

/** All the places in which a candidate may set a variable. */
function settingsText({ command, env = {} }: Candidate, recipes: readonly string[]): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [command, ...variables, ...recipes.map(sourceAt)].join("\n");
}

function usableIn(candidate: Candidate, root: string, depth = 0): Usable[] {
  const cwd = join(root, candidate.cwd);
  if (!runsAsWritten(candidate.command) || !existsSync(cwd) || candidate.cwd.startsWith(".."))
    return [];
  const { steps, files: recipes } = follow(candidate.command, cwd);
  const roles = steps.map(roleOf);
  if (roles.includes("unsafe") || recipes.some(isUnsafeScript))
    return depth < deepest ? partsOf(candidate, root, depth) : [];
  if (steps.some(isDbt) && redirectsDbt(settingsText(candidate, recipes))) return [];
  const checking = steps.filter((_, at) => roles[at] !== "other");
  // A shell script may do its own checking, with grep or jq.
  const scripts = recipes.filter(isCheckingScript);
  if (checking.length + scripts.length === 0) return [];
  const files = (step: Step): string[] => [
    ...codeOf(step),
    ...filesOf(step).filter((path) => /\.ya?ml$|package\.json$/.test(path)),
  ];
  const sources = [...new Set([...scripts, ...checking.flatMap(files)])].filter((path) =>
    isWithin(path, root),
  );
  const said = checking.map(lineOf).join("\n");
  return [
    {
      ...candidate,
      said,
      read: sources.map(sourceAt).join("\n"),
      isNamedCheck: roles.includes("check"),
    },
  ];
}

/** The check inside a recipe that also installs or deploys. */
function partsOf(candidate: Candidate, root: string, depth: number): Usable[] {
  const [words = [], ...more] = commandsOf(candidate.command);
  const recipe =
    more.length === 0 ? recipeOf(unwrapped(words), join(root, candidate.cwd)) : undefined;
  if (!recipe) return [];
  const fromRoot = (path: string): string => nameFrom(root, path) || ".";
  const place = { ...candidate, cwd: fromRoot(recipe.cwd), from: fromRoot(recipe.file) };
  // The prerequisites of a target are one line, and each is judged alone.
  const lines = recipe.lines.flatMap((line) =>
    /^make( [\w-]+){2,}$/.test(line) && !line.includes(" -")
      ? line
          .split(" ")
          .slice(1)
          .map((goal) => `make ${goal}`)
      : line,
  );
  return lines
    .flatMap((line) => linesIn(line, place))
    .flatMap((part) => usableIn(part, root, depth + 1));
}

/** A file that a text names: by itself, or else by a folder above it. */
function mentionIn(text: string, files: readonly string[]): string | undefined {
  const names = new Set(text.match(/[\p{L}\p{N}_.-]+/gu));
  const file = files.find((one) => names.has(posix.basename(one)));
  if (file) return file;
  const inPaths = new Set(text.match(/(?<=["'`/])[\w.-]+(?=["'`/])|(?<=[\s=])[\w.-]+(?=\/)/g));
  for (const folder of new Set(files.map((one) => posix.dirname(one)))) {
    const parts = folder.split("/");
    const at = parts.findIndex((part) => inPaths.has(part) && !commonFolder.test(part));
    if (at >= 0) return `${parts.slice(0, at + 1).join("/")}/`;
  }
  return undefined;
}

function rated(candidate: Usable, data: readonly string[], definition: string | undefined) {
  // Each of its words may be a path. dbt finds its seeds by itself.
  const said = candidate.said.replace(/\S+/g, '"$&"');
  const readsSeeds = /^dbt /m.test(candidate.said) && definition?.endsWith("dbt_project.yml");
  const inWords = readsSeeds ? data[0] : mentionIn(said, data);
  const mentions = inWords ?? mentionIn(candidate.read, data);
  const text = `${candidate.said}\n${candidate.read}`;
  const points = [
    candidate.standing,
    mentions ? 6 : 0,
    mentions && !mentions.endsWith("/") ? 1 : 0,
    definition && text.includes(posix.basename(definition)) ? 3 : 0,
    /valid|schema/i.test(`${candidate.command} ${candidate.said}`) ? 2 : 0,
    /format|prettier|lint|sort/i.test(candidate.command) ? -2 : 0,
    candidate.isNamedCheck ? 1 : 0,
  ];
  return { candidate, mentions, score: points.reduce((sum, one) => sum + one) };
}

/** The commands of one project, read once and then ranked for each set of data. */
export class Commands {
  readonly #usable: Usable[];
  readonly #data: string[];

  /** `files` are all that may be data. */
  constructor(folder: Folder, files: readonly string[]) {
    this.#data = files.filter((file) => !notData.test(file));
    const distinct = new Map<string, Candidate>();
    for (const one of candidatesIn(folder, this.#data)) {
      const key = JSON.stringify([one.command, one.cwd]);
      if (one.standing > (distinct.get(key)?.standing ?? Number.NEGATIVE_INFINITY))
        distinct.set(key, one);
    }
    this.#usable = [...distinct.values()].flatMap((one) => usableIn(one, folder.root));
  }

  /** The likeliest check of these files, or of any data. */
  best(data: readonly string[] = this.#data, definition?: string): RealCommand | undefined {
    const [first, ...rest] = this.#usable
      .map((candidate) => rated(candidate, data, definition))
      .filter(({ candidate, mentions }) => data.length > 0 && (mentions || candidate.isNamedCheck))
      .sort((a, b) => b.score - a.score);
    if (!first) return undefined;
    const { command, cwd, env, from, standing } = first.candidate;
    const others = rest
      .filter(
        ({ candidate, mentions }) =>
          mentions && candidate.standing > 0 && candidate.said !== first.candidate.said,
      )
      .map(({ candidate }) => candidate.command);
    return {
      command,
      cwd,
      env,
      from,
      standing,
      mentions: first.mentions,
      others: [...new Set(others)].slice(0, 3),
    };
  }
}
