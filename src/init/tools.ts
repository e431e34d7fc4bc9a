// The presets whose definitions `init` looks for: the user's own, then those that ship.

import { resolve } from "node:path";
import { GatespikeError, messageOf } from "../base/errors.js";
import { nameFrom } from "../base/files.js";
import { shown } from "../config/document.js";
import { loadPresets } from "../plan/load-presets.js";
import type { ClaimsReader } from "../validators/presets/claims.js";
import { importPreset } from "../validators/presets/find.js";
import { isFile } from "../validators/process/program.js";
import type { Tool } from "./find.js";

/** A mistake in a user's own reader is theirs to mend, so it is told with its file and no stack. */
export function guarded(claims: ClaimsReader, path: string): ClaimsReader {
  function fail(error: unknown, file: string): never {
    if (error instanceof GatespikeError) throw error;
    const fault = `${shown(path)} could not read ${file}: ${messageOf(error)}`;
    throw new GatespikeError("invalid-configuration", fault, { cause: error });
  }
  return {
    ...claims,
    suspects(file, text) {
      try {
        return claims.suspects(file, text);
      } catch (error) {
        fail(error, file);
      }
    },
    async read(file, context) {
      try {
        const read = await claims.read(file, context);
        if (Array.isArray(read)) return read;
        throw new Error("`read` must return a list.");
      } catch (error) {
        context.signal.throwIfAborted();
        fail(error, file);
      }
    },
  };
}

async function ownTool(path: string, root: string): Promise<Tool> {
  if (!isFile(path)) {
    const fault = `--preset: there is no file ${shown(path)}. Give the path of your preset's module.`;
    throw new GatespikeError("invalid-configuration", fault);
  }
  const { name, title = name, claims } = await importPreset(path);
  if (!claims?.read || !claims.suspects || !Array.isArray(claims.extensions)) {
    const remedy = "Give it `claims: { extensions, suspects, read }`, or write its gates by hand.";
    throw new GatespikeError("invalid-configuration", `${shown(path)} reads no claims. ${remedy}`);
  }
  const fromRoot = nameFrom(root, path);
  const preset = fromRoot.startsWith("../") ? fromRoot : `./${fromRoot}`;
  return { name, title, preset, claims: guarded(claims, path) };
}

/** `own` has the paths of the user's presets. `root` is the folder that the configuration will lie in. */
export async function toolsFor(own: readonly string[], root: string): Promise<Tool[]> {
  const tools = await Promise.all(own.map((path) => ownTool(resolve(path), root)));
  for (const { name, title = name, claims } of await loadPresets()) {
    if (claims) tools.push({ name, title, preset: name, claims });
  }
  return tools;
}
