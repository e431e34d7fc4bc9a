// Finds the corruptor that `use` names.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { digestOfFile } from "../base/digest.js";
import { messageOf, SettingError } from "../base/errors.js";
import { importUserModule, isModulePath } from "../base/import.js";
import { suggestion } from "../base/nearest.js";
import { builtInCorruptor, corruptorNames } from "../builtins/corruptors.js";
import { shown } from "../config/document.js";
import type { Corruptor } from "../data/corruptor.js";

/** The digest of a user's corruptor or preset module. A built-in has none. */
export function moduleDigest(use: string, directory: string): string | undefined {
  const path = resolve(directory, use);
  return isModulePath(use) && existsSync(path) ? digestOfFile(path) : undefined;
}

/** The corruptor that `use` names: a built-in, or the default export of a module. */
export async function findCorruptor(use: string, directory: string): Promise<Corruptor> {
  if (!isModulePath(use)) {
    const found = await builtInCorruptor(use);
    if (found) return found;
    throw new SettingError(
      ["use"],
      `unknown corruptor "${use}". ${suggestion(use, corruptorNames)}`,
    );
  }
  const path = resolve(directory, use);
  if (!existsSync(path))
    throw new SettingError(["use"], `there is no file ${shown(path)}. Paths start from this file.`);
  const exported = await importUserModule(path).catch((error: unknown) => {
    throw new SettingError(["use"], `${shown(path)} could not be loaded: ${messageOf(error)}`, {
      cause: error,
    });
  });
  const corruptor = exported.default as Partial<Corruptor> | undefined;
  if (typeof corruptor?.name === "string" && typeof corruptor.prepare === "function")
    return corruptor as Corruptor;
  const remedy = "End it with `export default defineCorruptor({ name, summary, prepare })`.";
  throw new SettingError(["use"], `${shown(path)} exports no corruptor. ${remedy}`);
}
