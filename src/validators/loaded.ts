// The project's files that a validator loaded, with their digests.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { digestOfFile } from "../base/digest.js";
import { isWithin, nameFrom, realPath } from "../base/files.js";
import { shipped } from "../base/package.js";
import { isFile } from "./process/program.js";

export const loadedSchema = z.record(z.string(), z.string());

/** The digest of each file, by its path from the configuration's folder. */
export type Loaded = z.infer<typeof loadedSchema>;

const installed = /[\\/](?:node_modules|site-packages|dist-packages|\.yarn)[\\/]/;
const ourCode = ["dist", "gates", "src/validators/python"];

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

/** The name under which a file is stored, unless it is not the project's: it then lies elsewhere on another machine. */
export function projectName(path: string, directory: string): string | undefined {
  const home = realPath(directory);
  const name = nameFrom(home, realPath(path));
  if (installed.test(`/${name}`) || !isFile(path)) return undefined;
  if (ourCode.some((folder) => isWithin(path, shipped(folder)))) return undefined;
  const repository = repositoryAround(home);
  return repository === undefined || isWithin(path, repository) ? name : undefined;
}

export function pathOf(name: string, directory: string): string {
  return resolve(realPath(directory), name);
}

/** Those of the files that are gone, or differ today. */
export function changedAmong(loaded: Loaded, directory: string): string[] {
  return Object.keys(loaded).filter((name) => {
    const path = pathOf(name, directory);
    return !isFile(path) || digestOfFile(path) !== loaded[name];
  });
}
