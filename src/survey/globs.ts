// Sorts files into the groups that may be one table, and names each with a glob.
import { posix } from "node:path";
import picomatch from "picomatch";
import { grouped } from "../base/grouped.js";

const literal = (name: string): string => name.replace(/[!()*+?@[\]{|}]/g, "\\$&");

/** The narrowest plain glob for these files: each part of the path is kept where all share it. */
function globOf(files: readonly string[]): string {
  const folders = files.map((file) => file.split("/").slice(0, -1));
  const depth = folders.reduce((least, { length }) => Math.min(least, length), Infinity);
  const shared = (names: readonly (string | undefined)[], otherwise: string): string =>
    names.every((name) => name === names[0]) ? literal(names[0] ?? "") : otherwise;
  const parts = Array.from({ length: depth }, (_, at) =>
    shared(
      folders.map((folder) => folder[at]),
      "*",
    ),
  );
  if (folders.some(({ length }) => length > depth)) parts.push("**");
  const names = files.map((file) => posix.basename(file));
  return [...parts, shared(names, `*${posix.extname(files[0] ?? "")}`)].join("/");
}

/** Undefined if the glob would take in any other of `all`. */
export function exactGlobOf(files: readonly string[], all: readonly string[]): string | undefined {
  const glob = globOf(files);
  const matches = picomatch(glob);
  const matched = all.filter((file) => matches(file));
  const own = new Set(files);
  const isExact = matched.length === own.size && matched.every((file) => own.has(file));
  return isExact ? glob : undefined;
}

/** Files of one kind under one top folder. One with the same name in most folders is of a kind of its own. */
export function families(files: readonly string[]): string[][] {
  const topOf = (file: string): string => (file.includes("/") ? (file.split("/")[0] ?? "") : "");
  return grouped(files, (file) => `${topOf(file)}/${posix.extname(file)}`).flatMap((family) => {
    const depthOf = (file: string): number => file.split("/").length;
    const levels = grouped(family, (file) => String(depthOf(file)));
    const namesakes = levels.filter(
      (level) => level.length > 1 && grouped(level, (file) => posix.basename(file)).length === 1,
    );
    const rest = levels.filter((level) => !namesakes.includes(level)).flat();
    return rest.length > 0 ? [...namesakes, rest] : namesakes;
  });
}
