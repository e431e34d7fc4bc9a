import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { shipped } from "../../base/package.js";
import { isFile } from "../process/program.js";

/** An installed package of at least this major version: the nearest to one of `folders`, else gatespike's own neighbour. */
export function findPackage(
  name: string,
  major: number,
  folders: readonly string[],
): { path: string; version: string } | undefined {
  return [...folders, shipped(".")]
    .flatMap((folder) => createRequire(join(folder, "index.js")).resolve.paths(name) ?? [])
    .map((modules) => join(modules, name))
    .filter((path) => isFile(join(path, "package.json")))
    .map((path) => ({ path, version: String(JSON.parse(readFileSync(join(path, "package.json"), "utf8")).version) }))
    .find(({ version }) => Number.parseInt(version, 10) >= major);
}
