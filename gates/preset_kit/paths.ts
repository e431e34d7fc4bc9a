// Paths: those of the user's definitions, and those of the files that ship with gatespike.
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";

export const stemOf = (file: string): string => posix.parse(file.replace(/\.gz$/i, "")).name;

/** A path that one file gives, from the folder's root. */
export const beside = (file: string, path: string): string => posix.join(posix.dirname(file), path);

export const isUnder = (file: string, folder: string): boolean =>
  !posix.relative(folder, file).startsWith("../");

/** For any text: statSync alone throws on one that is too long, or that leads through a file. */
export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The absolute path of a file in the package. Compiled modules lie in dist/, apart from their Python. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("gatespike/package.json")), path);
}
