// Loads users' own modules.
import { pathToFileURL } from "node:url";
import { codeOf } from "./errors.js";
import { shipped } from "./package.js";

export type Exports = Record<string, unknown>;

/** Loads a user's JavaScript or TypeScript module. "gatespike" resolves to this copy, wherever it is installed. */
export async function importUserModule(path: string): Promise<Exports> {
  if (/\.[cm]?js$/.test(path)) {
    try {
      return (await import(pathToFileURL(path).href)) as Exports;
    } catch (error) {
      // jiti costs a tenth of a second, so it gets only what Node alone cannot load.
      const unloadable = ["ERR_MODULE_NOT_FOUND", "ERR_UNKNOWN_FILE_EXTENSION"].includes(
        codeOf(error) ?? "",
      );
      if (!unloadable && !(error instanceof SyntaxError)) throw error;
    }
  }
  const { createJiti } = await import("jiti");
  const alias = { gatespike: shipped("dist/src/index.js") };
  return createJiti(path, { alias, fsCache: false, moduleCache: false }).import<Exports>(path);
}

/** Whether a setting names a module of the user's, and not a built-in. */
export function isModulePath(name: string): boolean {
  return /[\\/]|\.[cm]?[jt]s$/.test(name);
}
