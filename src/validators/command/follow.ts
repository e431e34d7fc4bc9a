// Follows a shell line to the programs that it would start and the code that they would run. It runs nothing.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { shellWord } from "../../base/text.js";
import type { CommandConfig } from "../../config/validator-schema.js";
import { filesUnder } from "../identity.js";
import { isFile, isFolder } from "../process/program.js";
import { recipeOf, sourceAt } from "./recipes.js";
import { commandsOf } from "./shell.js";

/** One program, without what only launches it. */
export interface Step {
  words: string[];
  cwd: string;
}

export interface Followed {
  steps: Step[];
  /** The files of the recipes on the way. */
  files: string[];
}

const deepest = 8;
const launchers = [
  /^xargs(?: -[nPLI] \S+| -\S+)* /,
  /^(?:\w+=\S*|!|if|then|else|elif|do|time|env|exec|cross-env|xvfb-run|--)(?: |$)/,
  /^(?:npx|bunx|uvx|nyc|c8|(?:npm|pnpm|yarn|bundle) exec|(?:uv|poetry|pipenv|pdm|hatch|pixi|pipx) run)(?: (?:--(?:with|extra|group|python|from|package)|-p) \S+| -\S+)* /,
  /^(?:\S*python[\d.]* -m )?coverage run(?: (?!-m )-\S+)* (?:-m )?/,
  /^\S*python[\d.]* -m ?(?=(?:pytest|unittest|pip|tox|frictionless|jsonschema|check_jsonschema|flake8|mypy|ruff|black|build|venv|pre_commit)\b)/,
];

export function unwrapped(words: readonly string[]): string[] {
  // Words are joined for the patterns, so a space inside one must not look like a gap.
  const line = words.map((word) => word.replaceAll(" ", "\0")).join(" ");
  const launcher = launchers.find((pattern) => pattern.test(line));
  if (!launcher) return [...words];
  const rest = line.replace(launcher, "").split(" ").filter(Boolean);
  return unwrapped(rest.map((word) => word.replaceAll("\0", " ")));
}

export function withoutComments(text: string): string {
  return text.replace(/^\s*#.*$|\s#\s[^"'\n]*$/gm, "").replace(/\s*\\\n\s*/g, " ");
}

export function follow(line: string, from: string): Followed {
  const followed: Followed = { steps: [], files: [] };
  const seen = new Set<string>();
  const visit = (text: string, start: string, depth: number): void => {
    let cwd = start;
    for (const words of commandsOf(withoutComments(text)).map(unwrapped)) {
      const key = JSON.stringify([words, cwd]);
      if (words[0] === "cd") {
        const next = resolve(cwd, words[1] ?? ".");
        if (existsSync(next)) cwd = next;
      } else if (words.length > 0 && !seen.has(key)) {
        seen.add(key);
        const recipe = depth < deepest ? recipeOf(words, cwd) : undefined;
        // tox is a step too, since it installs before it runs.
        if (!recipe || words[0] === "tox") followed.steps.push({ words, cwd });
        if (recipe) followed.files.push(recipe.file);
        for (const inner of recipe?.lines ?? []) visit(inner, recipe?.cwd ?? cwd, depth + 1);
      }
    }
  };
  visit(line, from, 0);
  return followed;
}

const code = /\.(?:[cm]?[jt]sx?|py|sh|rb|pl|php|[Rr]|jl|go|rs)$/;
const testFile =
  /(?:^|\/)(?:test_[^/]*\.py|tests?\.py|conftest\.py|[^/]*[._-](?:test|spec)\.\w+|(?:tests?|spec|__tests__)\/.*)$/;
const mostTestFiles = 500;

const runners: [program: RegExp, files: RegExp][] = [
  [/^(?:pytest|py\.test|unittest|nosetests|nose2)(?: |$)/, /\.py$/],
  [
    /^(?:mocha|jest|vitest|ava|tap|tape|uvu|jasmine|(?:bun|deno) test|(?:node|tsx) .*--test)(?: |$)/,
    /\.[cm]?[jt]sx?$/,
  ],
  [/^go test/, /\.go$/],
  [/^cargo test/, /\.rs$/],
  [/^(?:rspec|rake(?: test| spec|$))/, /\.rb$/],
  [/^phpunit/, /\.php$/],
];

export const lineOf = ({ words: [program = "", ...args] }: Step): string =>
  [basename(program), ...args].join(" ");

/** The pattern for the files of its language, if it is a test runner. */
export function runnerOf(step: Step): RegExp | undefined {
  return runners.find(([program]) => program.test(lineOf(step)))?.[1];
}

/** The project's files that a step names, or else the tests that its runner would find. */
export function filesOf(step: Step): string[] {
  const { words, cwd } = step;
  const names = words.flatMap((word, at) => {
    const name =
      words[at - 1] === "-m" ? word.replaceAll(".", "/") : word.replace(/::.*|^--?[\w-]+=/, "");
    return [name, ...[".js", ".py", "/__main__.py"].map((ending) => name + ending)];
  });
  const paths = names.filter((name) => /^[^/]/.test(name)).map((name) => resolve(cwd, name));
  const named = paths.filter(isFile);
  const language = runnerOf(step);
  if (!language || named.some((path) => language.test(path))) return named;
  const folders = paths.filter((path) => path.startsWith(cwd) && isFolder(path));
  const tests = (folders.length > 0 ? folders : [cwd])
    .flatMap((folder) => filesUnder(folder, 6))
    .filter((path) => language.test(path) && testFile.test(path.slice(cwd.length)));
  return [...named, ...tests.sort().slice(0, mostTestFiles)];
}

/** The project's own modules that a source imports by a plain name or a relative path. */
function importsOf(path: string, cwd: string): string[] {
  const source = sourceAt(path);
  const isPython = path.endsWith(".py");
  const pattern = isPython
    ? /^\s*(?:from|import) \.?([\w.]+)/gm
    : /(?:from |import |require\()\s*["'](\.[^"']*)["']/g;
  const endings = isPython ? [".py", "/__init__.py"] : ["", ".js", ".ts", "/index.js", "/index.ts"];
  return [...source.matchAll(pattern)].flatMap(([, name = ""]) => {
    const bases = isPython
      ? [dirname(path), cwd, join(cwd, "src")].map((one) => join(one, ...name.split(".")))
      : [name, name.replace(/\.js$/, ".ts")].map((one) => resolve(dirname(path), one));
    return bases.flatMap((base) => endings.map((ending) => base + ending)).find(isFile) ?? [];
  });
}

/** The code that a step runs, with what that imports directly. */
export function codeOf(step: Step): string[] {
  const own = filesOf(step).filter((path) => code.test(path) || sourceAt(path).startsWith("#!"));
  const imported = own.flatMap((path) => importsOf(path, step.cwd));
  return [...new Set([...own, ...imported.filter((path) => code.test(path))])];
}

/** `npm test` and a bare `pytest` name no file, so they are followed to their recipes and their code. */
export function filesBehind(command: CommandConfig["command"], cwd: string): string[] {
  const line =
    typeof command === "string"
      ? command
      : command.map((word) => shellWord(String(word))).join(" ");
  const { steps, files } = follow(line, cwd);
  return [...files, ...steps.flatMap(codeOf)].filter(isFile);
}
