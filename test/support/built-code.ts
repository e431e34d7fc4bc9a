// Has the unit tests load the built code wherever they import the source. Node then runs it as it does
// for users, which is quicker than through Vite, and the command line in process shares the same copy.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Plugin } from "vitest/config";

const repository = resolve(import.meta.dirname, "../..");
const sourceFolders = ["src", "corruptors", "gates"];

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** For `npx vitest` alone, which must not test the code as it was before an edit. */
function buildIfStale(): void {
  const builtAt = changedAt(join(repository, "dist/.built"));
  const isStale = sourceFolders.some((folder) =>
    readdirSync(join(repository, folder), { recursive: true, encoding: "utf8" }).some(
      (name) => name.endsWith(".ts") && changedAt(join(repository, folder, name)) > builtAt,
    ),
  );
  if (isStale)
    execFileSync(process.execPath, [join(repository, "scripts/build.mjs")], { stdio: "inherit" });
}

export const builtCode: Plugin = {
  name: "built-code",
  enforce: "pre",
  configResolved: buildIfStale,
  resolveId(id, importer) {
    if (!importer || !id.startsWith(".") || !id.endsWith(".js")) return undefined;
    const path = relative(repository, resolve(dirname(importer), id));
    const isSource = sourceFolders.some((folder) => path.startsWith(folder + sep));
    return isSource ? join(repository, "dist", path) : undefined;
  },
};
