// Finds the preset that a validator names: a built-in, or the default export of the user's module.
import { messageOf, SettingError } from "../../base/errors.js";
import { importUserModule, isModulePath } from "../../base/import.js";
import { suggestion } from "../../base/nearest.js";
import { shown } from "../../config/document.js";
import { existing, type Surroundings } from "../kind.js";
import type { Preset } from "./preset.js";

export interface FoundPreset {
  preset: Preset;
  /** The absolute path of a user's own preset. A built-in has none. */
  path?: string;
}

function isPreset(value: unknown): value is Preset {
  const { name, install, prepare } = Object(value);
  return typeof name === "string" && typeof install === "string" && typeof prepare === "function";
}

export async function importPreset(path: string): Promise<Preset> {
  const exported = await importUserModule(path).catch((error: unknown) => {
    throw new SettingError(["preset"], `${shown(path)} could not be loaded: ${messageOf(error)}`, {
      cause: error,
    });
  });
  if (isPreset(exported.default)) return exported.default;
  const remedy =
    "End it with `export default definePreset({ name, summary, install, runtime, prepare })`.";
  throw new SettingError(["preset"], `${shown(path)} exports no preset. ${remedy}`);
}

export async function findPreset(name: string, around: Surroundings): Promise<FoundPreset> {
  if (isModulePath(name)) {
    const path = existing("preset", name, around.directory);
    return { preset: await importPreset(path), path };
  }
  const presets = await around.presets();
  const preset = presets.find((one) => one.name === name);
  if (preset) return { preset };
  const names = presets.map((one) => one.name);
  throw new SettingError(["preset"], `unknown preset "${name}". ${suggestion(name, names)}`);
}
