import { relative } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { SettingError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { shipped, version } from "../../base/package.js";
import { parseSettings } from "../../config/parse.js";
import { commonSettings, type PresetConfig, pythonSettings } from "../../config/validator-schema.js";
import { filesUnder } from "../identity.js";
import { existing, type Kind, type Surroundings } from "../kind.js";
import { moduleKind } from "../module.js";
import { findProgram } from "../process/program.js";
import { findInterpreter } from "../python/interpreter.js";
import { pythonKind } from "../python/python.js";
import { dataFilesOf } from "../records/data-files.js";
import type { Preset, PresetContext, PresetRun } from "./preset.js";
import { programKind } from "./program.js";

function optionsOf(preset: Preset, settings: PresetConfig): unknown {
  const ours = { preset: z.string(), ...commonSettings, ...(preset.runtime === "python" ? pythonSettings : {}) };
  // Keys are checked together, so that a misspelt one is told the nearest of them all.
  const keys = Object.keys({ ...preset.options.shape, ...ours });
  parseSettings(z.strictObject(Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]))), settings);
  const own = Object.entries(settings).filter(([key]) => !Object.hasOwn(ours, key));
  return parseSettings(preset.options, Object.fromEntries(own));
}

function kindOf(id: string, { install }: Preset, run: PresetRun, settings: PresetConfig, directory: string): Kind {
  if ("module" in run) {
    return { ...moduleKind(id, shipped(run.module), directory, run.options ?? {}), version: async () => run.version };
  }
  if ("program" in run) {
    const program = findProgram(run.program, directory);
    if (program) return programKind(run, program, directory);
    throw new SettingError(["preset"], `there is no program "${run.program}". Install it with \`${install}\`.`);
  }
  const { interpreter, warm = run.warm ?? true } = parseSettings(z.object(pythonSettings), settings);
  const preset = {
    options: run.options ?? {},
    install: run.install ?? install,
    packages: run.packages,
    optionalPackages: run.optionalPackages ?? [],
  };
  const check = { file: shipped(run.python), function: "check", warm, env: run.env, preset };
  return pythonKind(id, { ...check, interpreter: findInterpreter(interpreter, directory) }, directory);
}

export async function openPreset(id: string, settings: PresetConfig, around: Surroundings): Promise<Kind> {
  const { directory, corpora } = around;
  const presets = await around.presets();
  const preset = presets.find(({ name }) => name === settings.preset);
  if (!preset) {
    const remedy = suggestion(
      settings.preset,
      presets.map(({ name }) => name),
    );
    throw new SettingError(["preset"], `unknown preset "${settings.preset}". ${remedy}`);
  }
  const named: (() => string[])[] = [];
  const file = (key: string, path: string, except: readonly string[] = []): string => {
    const [absolute, isLeftOut] = [existing(key, path, directory), picomatch([...except], { dot: true })];
    named.push(() => filesUnder(absolute).filter((one) => !isLeftOut(relative(absolute, one))));
    return absolute;
  };
  const files = (): string[] => named.flatMap((list) => list());
  const dataFiles: PresetContext["dataFiles"] = (picked, formats) =>
    Promise.all(corpora.map((corpus) => dataFilesOf(corpus, picked, formats, files())));
  const run = await preset.prepare(optionsOf(preset, settings), { directory, corpora, file, dataFiles });
  const kind = kindOf(id, preset, run, settings, directory);
  return {
    ...kind,
    files,
    // The preset's own code is gatespike's.
    version: async () => ({ tool: await kind.version?.(), gatespike: version() }),
  };
}
