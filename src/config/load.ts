// Finds, reads and checks a configuration.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { importUserModule } from "../base/import.js";
import { suggestion } from "../base/nearest.js";
import { isProgram, located, readDocument, shown } from "./document.js";
import { parseSettings } from "./parse.js";
import { type Config, type ConfigInput, configSchema, type GateConfig } from "./schema.js";
import { derives } from "./validator-schema.js";

export const configNames = ["gatespike.yaml", "gatespike.yml", "gatespike.json", "gatespike.ts"];

/** Gives a TypeScript configuration its types. */
export function defineConfig(config: ConfigInput): ConfigInput {
  return config;
}

/** Reads and checks a configuration. Without a path, it is looked for in the working directory. */
export async function loadConfig(path?: string): Promise<Config> {
  return withGates(await loadUngated(path));
}

/** As `loadConfig`, for a survey, which is how a configuration gets its first gates. */
export async function loadUngated(path?: string): Promise<Config> {
  const source = resolve(path ?? configNames.find((name) => existsSync(name)) ?? "gatespike.yaml");
  if (!existsSync(source)) {
    const remedy = "Write one with `gatespike init`, or name yours with -c FILE.";
    throw new GatespikeError(
      "invalid-configuration",
      `${shown(source)}: there is no such file. ${remedy}`,
    );
  }
  const written = isProgram(source) ? await exported(source) : readDocument(source, ["seed"]);
  return checked(written, source);
}

/** Checks a configuration that a program built or changed. One that no file gave has paths from the working directory. */
export function checkConfig(config: Config | ConfigInput): Config {
  const { source = resolve("gatespike.config"), ...settings } = config as Partial<Config>;
  return withGates(checked(settings, source));
}

async function exported(source: string): Promise<unknown> {
  try {
    return (await importUserModule(source)).default;
  } catch (error) {
    throw new GatespikeError(
      "invalid-configuration",
      `${shown(source)} could not be loaded: ${messageOf(error)}`,
      { cause: error },
    );
  }
}

function checked(written: unknown, source: string): Config {
  try {
    const config = { ...parseSettings(configSchema, written), source };
    checkDerived(config);
    config.gates.forEach((gate, index) => {
      checkGate(config, gate, ["gates", index]);
    });
    return config;
  } catch (error) {
    throw located(error, source);
  }
}

function withGates(config: Config): Config {
  if (config.gates.length > 0 || Object.values(config.validators).some(derives)) return config;
  const remedy =
    "Write one, have `gatespike survey --write` find some, or give a preset `derive: true`.";
  throw located(new SettingError(["gates"], `needs a gate. ${remedy}`), config.source);
}

function checkDerived({ validators, corpora }: Config): void {
  const ids = Object.keys(corpora);

  for (const [id, settings] of Object.entries(validators)) {
    if (!("preset" in settings)) continue;
    const fault = (key: string, message: string): SettingError =>
      new SettingError(["validators", id, key], message);
    const { derive, corpus, nearMisses } = settings;
    if (corpus !== undefined && !ids.includes(corpus))
      throw fault("corpus", `unknown corpus "${corpus}". ${suggestion(corpus, ids)}`);
    if (derive && corpus === undefined && ids.length > 1)
      throw fault("corpus", `is missing. \`derive\` needs one of: ${ids.join(", ")}.`);
    if (nearMisses && !derive) throw fault("nearMisses", "has no effect here. Add `derive: true`.");
  }
}

function checkGate(config: Config, gate: GateConfig, path: PropertyKey[]): void {
  const fault = (key: string, message: string): SettingError =>
    new SettingError([...path, key], message);
  if (config.gates.find(({ id }) => id === gate.id) !== gate) {
    throw fault("id", `another gate is called "${gate.id}" too. Give each its own id.`);
  }
  for (const [key, all] of [
    ["corpus", config.corpora],
    ["validator", config.validators],
  ] as const) {
    const id = gate[key];
    const ids = Object.keys(all);
    if (id === undefined && ids.length > 1)
      throw fault(key, `is missing. Name one of: ${ids.join(", ")}.`);
    if (id !== undefined && !ids.includes(id))
      throw fault(key, `unknown ${key} "${id}". ${suggestion(id, ids)}`);
  }
  const dosed = (gate.policy ?? config.policy) === "dosed";
  if (dosed && (gate.tolerance ?? config.tolerance) === undefined) {
    throw fault(
      "tolerance",
      "is missing. `policy: dosed` needs the density that the gate may let through, such as 0.1.",
    );
  }
  if (!dosed && gate.tolerance !== undefined)
    throw fault("tolerance", "has no effect here. Add `policy: dosed`.");
}

/** A gate's `where`, which may stand on the gate, in its corruptor, or in both. */
export function whereOf({ where, corruptor }: GateConfig): GateConfig["where"] {
  return where || corruptor.where ? { ...where, ...corruptor.where } : undefined;
}

/** The ids of a gate's corpus and validator, which may be left out when there is only one. */
export function pairOf(config: Config, gate: GateConfig): { corpus: string; validator: string } {
  return {
    corpus: gate.corpus ?? Object.keys(config.corpora).join(),
    validator: gate.validator ?? Object.keys(config.validators).join(),
  };
}
