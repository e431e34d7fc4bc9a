// Removes trees, tells where a path really lies, and names it from a folder.
import { chmodSync, lstatSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { codeOf } from "./errors.js";

function unlock(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}

/** Removes a file or a tree without following links, even one that a validator made read-only. */
export function removeTree(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  try {
    remove();
  } catch (error) {
    if (codeOf(error) !== "EACCES" && codeOf(error) !== "EPERM") throw error;
    unlock(path);
    remove();
  }
}

/** An absolute path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync(absolute);
  } catch {
    return dirname(absolute) === absolute
      ? absolute
      : join(realPath(dirname(absolute)), basename(absolute));
  }
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(realPath(folder), realPath(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A path as settings and reports name it: from `folder`, with "/" between its parts. Empty for the folder itself. */
export function nameFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** People write "./orders.csv" for the file that a corpus calls "orders.csv". */
export function withoutDotSlash(name: string): string {
  return name.replace(/^(\.\/)+/, "");
}
