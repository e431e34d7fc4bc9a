// Finds the npm package of a tool that the user installed.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageFile } from "./paths.js";

const manifestIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Whether the project asked for the package at this path, and did not get it only with another. */
function isDeclared(name: string, path: string): boolean {
  const project = join(path, "../..");
  if (!existsSync(join(project, "package.json"))) return false;
  const { dependencies, devDependencies } = manifestIn(project);
  return name in { ...dependencies, ...devDependencies };
}

/**
 * An installed package: the nearest to one of `folders`, else gatespike's own neighbour. One below this major version is
 * passed over unless the project asked for it: ESLint brings ajv 6 along.
 */
export function findPackage(
  name: string,
  major: number,
  folders: readonly string[],
): { path: string; version: string } | undefined {
  return [...folders, packageFile(".")]
    .flatMap((folder) => createRequire(join(folder, "index.js")).resolve.paths(name) ?? [])
    .map((modules) => join(modules, name))
    .filter((path) => existsSync(join(path, "package.json")))
    .map((path) => ({ path, version: String(manifestIn(path).version) }))
    .find(({ path, version }) => Number.parseInt(version, 10) >= major || isDeclared(name, path));
}
