// Tells from names alone which files are the parts of one table, and in which partition each lies.
import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import picomatch from "picomatch";
import { formatByName, looksLikeTable, withoutGzip } from "../../../config/formats.js";

const partitionFolder = /^([^=]+)=(.*)$/;
const noPartition = "__HIVE_DEFAULT_PARTITION__";

/** Spark and Hive keep their own files, such as _SUCCESS and .part-0.crc, under names that readers skip. */
function isBookkeeping(path: string): boolean {
  return path.split("/").some((step) => /^[._]/.test(step) && !partitionFolder.test(step));
}

const prefixOf = (folder: string): string => (folder === "." ? "" : `${folder}/`);

export function isGlob(name: string, files: readonly string[]): boolean {
  const isThere = (file: string): boolean => file === name || file.startsWith(prefixOf(name));
  return /[*?[{(]/.test(name) && !files.some(isThere);
}

/** "*.json" also names "A.JSON". */
export function globMatcher(glob: string): (file: string) => boolean {
  const matcher = picomatch(glob.replace(/^\.\//, ""));
  return (file) => matcher(file) || matcher(file.replace(/\.\w+$/, (end) => end.toLowerCase()));
}

/** Those of a glob's matches that a reader of parts would take. */
export function partsAmong(matches: readonly string[], glob: string): readonly string[] {
  const { base } = picomatch.scan(glob);
  const parts = matches.filter((file) => !isBookkeeping(posix.relative(base, file)));
  return parts.length > 0 ? parts : matches;
}

/** The files under a folder that hold its records. Where the format is declared, a part needs no extension. */
export function partsUnder(
  folder: string,
  files: readonly string[],
  isDeclared: boolean,
): string[] {
  const prefix = prefixOf(folder);
  const inside = files.filter(
    (file) => file.startsWith(prefix) && !isBookkeeping(file.slice(prefix.length)),
  );
  const tables = inside.filter(looksLikeTable);
  if (tables.length > 0) return tables;
  return isDeclared ? inside : inside.filter(formatByName);
}

export function isDeltaTable(folder: string, files: readonly string[]): boolean {
  return files.some((file) => file.startsWith(`${prefixOf(folder)}_delta_log/`));
}

/** The keys and values in the folders of a path such as year=2024/part-0.csv. "" is no value. */
export function partitionOf(path: string): Map<string, string> {
  const partition = new Map<string, string>();
  for (const step of path.split("/").slice(0, -1)) {
    const [, key, value] = partitionFolder.exec(step) ?? [];
    if (key === undefined || value === undefined) continue;
    partition.set(percentDecoded(key), value === noPartition ? "" : percentDecoded(value));
  }
  return partition;
}

/** The folder that a file would be a part of: the one above its partitions. */
function homeOf(file: string): string {
  let folder = posix.dirname(file);
  while (partitionFolder.test(posix.basename(folder))) folder = posix.dirname(folder);
  return folder;
}

function isNamedAsPart(file: string): boolean {
  const home = homeOf(file);
  return (
    home !== posix.dirname(file) ||
    looksLikeTable(home) ||
    /^(part[-_.]|data_)\d/.test(posix.basename(withoutGzip(file)))
  );
}

/** The folders that are plainly one table each, with their parts, for when the user has named none. */
export function foldersOfParts(files: readonly string[]): Map<string, string[]> {
  const homes = new Set(
    files.filter((file) => looksLikeTable(file) && isNamedAsPart(file)).map(homeOf),
  );
  const folders = new Map<string, string[]>();
  for (const home of homes) {
    const parts = partsUnder(home, files, false);
    const isOneTable =
      new Set(parts.map(formatByName)).size === 1 &&
      parts.every((part) => homeOf(part) === home && isNamedAsPart(part));
    if (isOneTable) folders.set(home, parts);
  }
  return folders;
}
