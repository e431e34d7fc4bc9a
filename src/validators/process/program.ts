// Finds a program, as a shell would.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** Where a program is: a path from `cwd`, or a name on the search path. */
export function findProgram(
  name: string,
  cwd: string,
  searchPath = process.env.PATH ?? "",
): string | undefined {
  const folders = /[\\/]/.test(name) ? ["."] : searchPath.split(delimiter);
  const endings = process.platform === "win32" ? [".exe", ".com", ""] : [""];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(cwd, folder, name + ending)))
    .find(isProgram);
}
