import type {
  CommandConfig,
  ModuleConfig,
  PresetConfig,
  PythonConfig,
  ValidatorConfig,
} from "../config/validator-schema.js";
import { openCommand } from "./command/command.js";
import { identityOf, inputFiles } from "./identity.js";
import { existing, type Kind, type Surroundings } from "./kind.js";
import { moduleKind } from "./module.js";
import { findInterpreter } from "./python/interpreter.js";
import { pythonKind } from "./python/python.js";
import type { Validator } from "./validator.js";

export type { Surroundings };

function openPython(id: string, settings: PythonConfig, directory: string): Kind {
  const file = existing("python", settings.python, directory);
  const interpreter = findInterpreter(settings.interpreter, directory, file);
  return pythonKind(
    id,
    { interpreter, file, function: settings.function ?? "check", warm: settings.warm ?? true },
    directory,
  );
}

async function openKind(id: string, settings: ValidatorConfig, around: Surroundings): Promise<Kind> {
  const { directory } = around;
  if ("preset" in settings) return (await import("./presets/open.js")).openPreset(id, settings as PresetConfig, around);
  if ("command" in settings) return openCommand(id, settings as CommandConfig, around);
  if ("python" in settings) return openPython(id, settings, directory);
  return moduleKind(id, existing("module", (settings as ModuleConfig).module, directory), directory);
}

/** Checks a validator's settings, and that its files and program exist. It calls nothing. */
export async function openValidator(id: string, settings: ValidatorConfig, around: Surroundings): Promise<Validator> {
  const kind = await openKind(id, settings, around);
  inputFiles(settings.inputs ?? [], around.directory);
  const validatorOf = ({ attributed, keepsState, start, byHand, fallback }: Kind): Validator => ({
    id,
    attributed,
    keepsState,
    start,
    byHand,
    identity: () => identityOf(settings, kind, around.directory),
    ...(settings.timeout !== undefined && { timeoutMs: Math.ceil(settings.timeout * 1000) }),
    ...(fallback && { fallback: { validator: validatorOf(fallback.kind), notice: fallback.notice } }),
  });
  return validatorOf(kind);
}
