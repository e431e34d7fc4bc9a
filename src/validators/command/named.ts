// Finds the folder, the program and the files that a command names.
import { basename, join, resolve } from "node:path";
import { SettingError } from "../../base/errors.js";
import { shown } from "../../config/document.js";
import { looksLikeTable, mayHoldSettings } from "../../config/formats.js";
import type { CommandConfig } from "../../config/validator-schema.js";
import type { Corpus } from "../../data/backends/files/corpus.js";
import { filesUnder } from "../identity.js";
import { findProgram, isFile, isFolder } from "../process/program.js";
import { filesBehind } from "./follow.js";
import { commandsOf, filled, type Values } from "./shell.js";

const interpreters =
  /^(node|tsx|bun|python[\d.]*|(ba|z|da)?sh|ruby|perl|php|Rscript|julia|pwsh)(\.exe)?$/;
const script = /^[^$*?~\s-][^$*?]*\.([cm]?[jt]s|py|sh|rb|pl|php|[Rr]|jl|ps1)$/;
// Frozen, and apart from the registry of formats on purpose: stored runs hold a digest of the named
// files that this leaves in, and one more extension would make their validators look changed.
const leftOutOfDigest = /\.(csv|tsv|jsonl|ndjson|parquet)$/i;

export type Original = Pick<Corpus, "root" | "name" | "isFile" | "files">;

/** Where a command runs. A one-file corpus has no folder of its own, so `{corpus}` is then the folder around it. */
export function cwdOf({ cwd = "." }: CommandConfig, directory: string, root: string): string {
  return resolve(directory, filled(cwd, { "{corpus}": root, "{result}": "{result}" }));
}

export function envOf({ env = {} }: CommandConfig, values: Values): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, filled(String(value), values)]),
  );
}

/** The command as it would run on the user's own corpus. */
function onOriginal(settings: CommandConfig, directory: string, corpus: Original) {
  const values = {
    "{corpus}": corpus.isFile ? join(corpus.root, corpus.name) : corpus.root,
    "{result}": "{result}",
  };
  const { command } = settings;
  const written = typeof command === "string" ? commandsOf(command) : [command.map(String)];
  const commands = written.map((words) => words.map((word) => filled(word, values)));
  return { commands, cwd: cwdOf(settings, directory, corpus.root), env: envOf(settings, values) };
}

/** Refuses a folder, program or script that is not there. */
export function checkNamed(settings: CommandConfig, directory: string, corpus: Original): void {
  const { commands, cwd, env } = onOriginal(settings, directory, corpus);
  if (!isFolder(cwd)) {
    throw new SettingError(
      ["cwd"],
      `there is no folder at ${shown(cwd)}. Paths start from this file.`,
    );
  }
  const [program = "", ...args] = commands[0] ?? [];
  if (Array.isArray(settings.command) && !findProgram(program, cwd, env.PATH)) {
    const remedy = isFile(resolve(cwd, program))
      ? `"${program}" is a file, but not a program on PATH. Put its interpreter first, or make it executable and start it with ./.`
      : `there is no program "${program}". Install it, or give its path.`;
    throw new SettingError(["command", 0], remedy);
  }
  const first = args.find((word) => !/^-[a-zA-Z]$/.test(word) || /[cemp]/.test(word)) ?? "";
  const isScript = interpreters.test(basename(program)) && script.test(first);
  if (isScript && !isFile(resolve(cwd, first)) && !findProgram(first, cwd, env.PATH)) {
    const start = settings.cwd === undefined ? "this file" : "`cwd`";
    throw new SettingError(
      ["command"],
      `there is no script at ${shown(resolve(cwd, first))}. Paths start from ${start}.`,
    );
  }
}

function pathsIn(words: readonly string[], cwd: string): string[] {
  const modules = words
    .filter((_, index) => words[index - 1] === "-m")
    .map((name) => name.replaceAll(".", "/"));
  const pieces = words.flatMap((word) => [
    word,
    word.replace(/^-\w|^@/, ""),
    ...word.split(/[=:,]/),
  ]);
  const all = [...pieces, ...modules.flatMap((name) => [`${name}.py`, `${name}/__main__.py`])];
  return all.filter(Boolean).map((piece) => resolve(cwd, piece));
}

/** Every file that the command's words or its environment name, but for the corpus's data. */
export function namedFiles(settings: CommandConfig, directory: string, corpus: Original): string[] {
  const { commands, cwd: start, env } = onOriginal(settings, directory, corpus);
  const paths = pathsIn(Object.values(env), start);
  let cwd = start;
  // A word may be a line for another shell, as in `sh -c "python checks.py"`.
  const withInnerCommands = (words: string[]): string[][] => [
    words,
    ...words.filter((word) => /\s/.test(word)).flatMap(commandsOf),
  ];
  for (const words of commands.flatMap(withInnerCommands)) {
    if (words[0] === "cd") cwd = resolve(cwd, words[1] ?? ".");
    paths.push(...pathsIn(words, cwd), ...pathsIn(words, start));
  }
  // The data has its own digest.
  const own = new Set(corpus.files.map((file) => join(corpus.root, file)));
  const isData = (path: string): boolean =>
    own.has(path) && (corpus.isFile || leftOutOfDigest.test(path));
  // A folder, as in `pytest checks/`, stands for the code in it. One that holds the whole project says nothing.
  const isProject = (path: string): boolean =>
    [directory, start, corpus.root].some((one) => join(one, "/").startsWith(join(path, "/")));
  const codeIn = (path: string): string[] => {
    const isInside = [directory, corpus.root].some((one) => path.startsWith(join(one, "/")));
    if (isProject(path) || !isInside) return [];
    return filesUnder(path).filter((file) => script.test(basename(file)) || file.endsWith(".sql"));
  };
  return [...new Set(paths)]
    .flatMap((path) => (isFile(path) ? [path] : codeIn(path)))
    .filter((path) => !isData(path));
}

/** Whether a command runs in the copy, and all the recipes and code that it leads to are files of the corpus. */
export function liesInCorpus(
  settings: CommandConfig,
  directory: string,
  corpus: Original,
): boolean {
  if (!settings.cwd?.startsWith("{corpus}")) return false;
  const own = new Set(corpus.files.map((file) => join(corpus.root, file)));
  const files = filesBehind(settings.command, cwdOf(settings, directory, corpus.root));
  return files.length > 0 && files.every((file) => own.has(file));
}

/** Whether a path is a file of the corpus that can only be data, and so is no part of the checks. */
export function isCorpusData(path: string, corpus: Original): boolean {
  if (!looksLikeTable(path) || mayHoldSettings(path)) return false;
  return corpus.files.some((file) => join(corpus.root, file) === path);
}
