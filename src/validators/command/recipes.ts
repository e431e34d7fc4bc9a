// Reads what a task runner would run: package.json's scripts, a Makefile's recipes, tox and pre-commit.
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { isMapping } from "../../base/mapping.js";
import { shellWord } from "../../base/text.js";

/** The shell lines behind a command, with the file that holds them and the folder in which they run. */
export interface Recipe {
  file: string;
  cwd: string;
  lines: string[];
}

const largestSource = 1 << 20;

/** Empty for what is no readable file of a source's size. */
export function sourceAt(path: string): string {
  try {
    if (statSync(path).size > largestSource) return "";
    return new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch {
    return "";
  }
}

export const mappingOf = (value: unknown): Record<string, unknown> =>
  isMapping(value) ? value : {};
export const listOf = (value: unknown): unknown[] => [value ?? []].flat(5);

/** A YAML or JSON file's mapping. One that does not parse runs nothing, and so is empty. */
export function mappingAt(path: string): Record<string, unknown> {
  try {
    const options = { merge: true, uniqueKeys: false, logLevel: "error" } as const;
    return mappingOf(parse(sourceAt(path), options));
  } catch {
    return {};
  }
}

export function scriptsIn(folder: string): Map<string, string> {
  const scripts = mappingOf(mappingAt(join(folder, "package.json")).scripts);
  return new Map(Object.entries(scripts).map(([name, line]) => [name, String(line)]));
}

/** The value of an option, and the words without it. */
function takeOption(
  words: readonly string[],
  names: readonly string[],
): [string | undefined, string[]] {
  const split = words.flatMap((word) =>
    names.some((name) => word.startsWith(`${name}=`)) ? word.split(/=(.*)/s, 2) : word,
  );
  const at = split.findIndex((word) => names.includes(word));
  return at < 0 ? [undefined, split] : [split[at + 1], split.toSpliced(at, 2)];
}

function packageScript(program: string, args: readonly string[], from: string): Recipe | undefined {
  const [folder = ".", rest] = takeOption(args, ["--prefix", "--cwd", "--dir", "-C"]);
  const [first = "", second = ""] = rest.filter((word) => !word.startsWith("-"));
  const isRun = ["run", "run-script"].includes(first);
  const isOwn =
    program === "npm" ? !["test", "t"].includes(first) : program === "bun" && first === "test";
  if (!isRun && isOwn) return undefined;
  const name = isRun ? second : first.replace(/^t$/, "test");
  const cwd = resolve(from, folder);
  const scripts = scriptsIn(cwd);
  if (!scripts.has(name)) return undefined;
  const lines = [`pre${name}`, name, `post${name}`].flatMap((one) => scripts.get(one) ?? []);
  return { file: join(cwd, "package.json"), cwd, lines };
}

function severalScripts(args: readonly string[], cwd: string): Recipe {
  const isNamed = (name: string): boolean =>
    args.some((one) =>
      one.endsWith("*") ? name.startsWith(one.replace(/\*+$/, "")) : name === one,
    );
  const lines = [...scriptsIn(cwd).keys()].filter(isNamed).map((name) => `npm run ${name}`);
  return { file: join(cwd, "package.json"), cwd, lines };
}

export function makefileIn(folder: string): string | undefined {
  return ["GNUmakefile", "Makefile", "makefile"].map((name) => join(folder, name)).find(sourceAt);
}

/** Each target's lines, which start by making its prerequisites. Plain variables are filled in. */
export function makeTargets(file: string): Map<string, string[]> {
  const variables = new Map([["MAKE", "make"]]);
  const filled = (text: string): string =>
    text.replace(/\$[({](\w+)[)}]/g, (whole, name: string) => variables.get(name) ?? whole);
  const targets = new Map<string, string[]>();
  let current: string[] = [];
  const add = (line: string): void => {
    for (const name of current) targets.set(name, [...(targets.get(name) ?? []), line]);
  };
  for (const line of sourceAt(file)
    .replace(/\\\n\s*/g, " ")
    .split("\n")) {
    const [, name, value = ""] = /^(?:export )?(\w+)\s*(?::{1,2}|\?)?=\s*([^#]*)/.exec(line) ?? [];
    const [, names, needs = "", inline = ""] =
      /^([^\s#:=][^#:=]*)::?(?!=)([^#;]*);?([^#]*)/.exec(line) ?? [];
    if (line.startsWith("\t")) add(line.replace(/^[\s@+-]+/, ""));
    else if (name) variables.set(name, filled(value).trim());
    else if (names) {
      current = filled(names)
        .split(/\s+/)
        .filter((one) => one && !/^\.[A-Z_]+$/.test(one));
      add(needs.trim() ? `make ${needs.trim()}` : "");
      add(inline);
    }
  }
  return new Map(
    [...targets].map(([name, lines]) => [name, lines.filter((one) => one.trim()).map(filled)]),
  );
}

function makeRecipe(args: readonly string[], from: string): Recipe | undefined {
  const [folder = ".", others] = takeOption(args, ["-C", "--directory"]);
  const [named, rest] = takeOption(others, ["-f", "--file"]);
  const cwd = resolve(from, folder);
  const file = named === undefined ? makefileIn(cwd) : resolve(cwd, named);
  if (!file) return undefined;
  const targets = makeTargets(file);
  const goals = rest.filter((word) => !/^-|=|^\d+$/.test(word));
  const wanted = goals.length > 0 ? goals : [...targets.keys()].slice(0, 1);
  return { file, cwd, lines: wanted.flatMap((goal) => targets.get(goal) ?? []) };
}

function toxRecipe(args: readonly string[], cwd: string): Recipe {
  const file = join(cwd, "tox.ini");
  const sections = sourceAt(file).split(/^(?=\[)/m);
  const commandsIn = (heading: string): string | undefined => {
    const section = sections.find((one) => one.startsWith(`[${heading}]`)) ?? "";
    return /^commands\s*=(.*(?:\n[ \t]+.*)*)/m.exec(section)?.[1];
  };
  const [name] = takeOption(args, ["-e"]);
  const text = commandsIn(`testenv:${name}`) ?? commandsIn("testenv") ?? "";
  const lines = text
    .replace(/\\\n\s*/g, " ")
    .replace(/\{posargs:?([^}]*)\}/g, "$1")
    .replaceAll("{toxinidir}", ".")
    .replaceAll("{envpython}", "python")
    .split("\n");
  return { file, cwd, lines: lines.map((line) => line.trim()).filter(Boolean) };
}

/** The hooks that are the project's own, or that run a checker of data. Each gets those of `files` that it asks for. */
export function hookLines(folder: string, files: readonly string[]): string[] {
  const repos = listOf(mappingAt(join(folder, ".pre-commit-config.yaml")).repos).map(mappingOf);
  return repos.flatMap(({ hooks }) =>
    listOf(hooks).flatMap((written) => {
      const hook = mappingOf(written);
      const entry = hook.entry ?? (hook.id === "check-jsonschema" ? hook.id : undefined);
      if (typeof entry !== "string" || /^(docker|pygrep|fail)/.test(String(hook.language)))
        return [];
      const given = hook.pass_filenames === false ? [] : files.filter((one) => isGiven(one, hook));
      if (given.length > 20 || (given.length === 0 && hook.pass_filenames !== false)) return [];
      return [
        entry,
        ...[...listOf(hook.args), ...given].map((word) => shellWord(String(word))),
      ].join(" ");
    }),
  );
}

function isGiven(
  file: string,
  { files = "", exclude = "^$", types, types_or }: Record<string, unknown>,
): boolean {
  const kinds = listOf(types ?? types_or).filter((kind) => kind !== "file" && kind !== "text");
  const isOfKind =
    kinds.length === 0 ||
    kinds.some((kind) => file.replace(/\.yml$/, ".yaml").endsWith(`.${kind}`));
  try {
    return (
      isOfKind && new RegExp(String(files)).test(file) && !new RegExp(String(exclude)).test(file)
    );
  } catch {
    // A pattern that only Python can read.
    return false;
  }
}

/** Undefined for a command that is no task runner's or shell script. */
export function recipeOf(
  [program = "", ...args]: readonly string[],
  cwd: string,
): Recipe | undefined {
  if (/^(npm|yarn|pnpm|bun)$/.test(program)) return packageScript(program, args, cwd);
  if (/^(run-[sp]|npm-run-all)$/.test(program)) return severalScripts(args, cwd);
  if (program === "node" && args[0] === "--run")
    return packageScript("npm", ["run", ...args.slice(1)], cwd);
  if (program === "make") return makeRecipe(args, cwd);
  if (program === "tox") return toxRecipe(args, cwd);
  const isShell = /^(ba|z|da)?sh$/.test(program);
  const script = isShell ? args.find((word) => !word.startsWith("-")) : program;
  const file = resolve(cwd, script ?? ".");
  const text = isShell || program.includes("/") ? sourceAt(file) : "";
  const isScript = isShell || file.endsWith(".sh") || /^#!.*\b(ba|z|da)?sh\b/.test(text);
  return text && isScript ? { file, cwd, lines: [text] } : undefined;
}
