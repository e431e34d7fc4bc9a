// Makes a validator from its settings.
import { isDeepStrictEqual } from "node:util";
import { shellWord } from "../base/text.js";
import {
  type CommandConfig,
  confirmSettings,
  type ModuleConfig,
  type PresetConfig,
  type PythonConfig,
  type ValidatorConfig,
} from "../config/validator-schema.js";
import { isPostgresUrl, variablesOf } from "../data/backends/postgres/address.js";
import { openCommand } from "./command/command.js";
import { identityFiles, identityOf, inputFiles } from "./identity.js";
import { existing, type Kind, type Surroundings } from "./kind.js";
import { measuredWith } from "./measured-with.js";
import { unsetting } from "./process/tree.js";
import { findInterpreter } from "./python/interpreter.js";
import { openRealCommand } from "./real-command.js";
import { withoutSetAside } from "./set-aside.js";
import type { Runner, Validator } from "./validator.js";
import { Watch } from "./watch.js";

export type { Surroundings };

async function openPython(id: string, settings: PythonConfig, directory: string): Promise<Kind> {
  const { pythonKind } = await import("./python/python.js");
  const file = existing("python", settings.python, directory);
  const interpreter = findInterpreter(settings.interpreter, directory, file);
  return pythonKind(
    id,
    { interpreter, file, function: settings.function ?? "check", warm: settings.warm ?? true },
    directory,
  );
}

async function openKind(
  id: string,
  settings: ValidatorConfig,
  around: Surroundings,
): Promise<Kind> {
  const { directory } = around;
  if ("preset" in settings)
    return (await import("./presets/open.js")).openPreset(id, settings as PresetConfig, around);
  if ("command" in settings) return openCommand(id, settings as CommandConfig, around);
  if ("python" in settings) return openPython(id, settings, directory);
  const { moduleKind } = await import("./module.js");
  return moduleKind(
    id,
    existing("module", (settings as ModuleConfig).module, directory),
    directory,
  );
}

/** What every kind of validator does around a call. */
function watched(
  runner: Runner,
  watch: Watch,
  { setAside = [] }: ValidatorConfig,
  hidden: readonly string[],
): Runner {
  const unset = unsetting(hidden);
  return {
    async call(call) {
      const onLoaded = (paths: readonly string[]): void =>
        watch.noteLoaded(paths, [call.root, call.scratch]);
      const answer = await runner.call({ ...call, env: { ...unset, ...call.env }, onLoaded });
      watch.afterCall();
      return withoutSetAside(answer, setAside);
    },
    close: () => runner.close(),
  };
}

/** The real command's files count in the identity. They say nothing of the validator's own code, so they pin nothing. */
function withFilesOf(real: Kind, kind: Kind): Kind {
  return {
    ...kind,
    files: () => [...kind.files(), ...real.files()],
    isData: (path) => !kind.files().includes(path) || kind.isData?.(path) === true,
  };
}

const inMs = (seconds: number | undefined): number | undefined =>
  seconds && Math.ceil(seconds * 1000);

/** The start of a line for the shell that leads to a copy on a server. The password is left to the user. */
function exportsFor(corpus: string, others: Readonly<Record<string, string>> = {}): string {
  const variables = { ...(isPostgresUrl(corpus) && variablesOf(corpus)), ...others };
  const words = Object.entries(variables).map((pair) => shellWord(pair.join("=")));
  return words.length === 0 ? "" : `export ${words.join(" ")} && `;
}

/** Checks a validator's settings, and that its files and program exist. It calls nothing. */
export async function openValidator(
  id: string,
  settings: ValidatorConfig,
  around: Surroundings,
): Promise<Validator> {
  const own = await openKind(id, settings, around);
  const real = openRealCommand(id, settings, around);
  const kind = real ? withFilesOf(real, own) : own;
  const { directory } = around;
  // This refuses a glob that matches nothing.
  inputFiles(settings.inputs ?? [], directory);
  const watch = new Watch(id, directory, () => identityFiles(settings, kind, directory));
  let version: Promise<unknown> | undefined;
  const identity: Validator["identity"] = async () => {
    version ??= kind.version?.();
    const tool = await version;
    watch.begin();
    return identityOf(settings, kind, directory, tool);
  };
  const described = async () => {
    version ??= kind.version?.();
    return measuredWith(settings, kind.measuredWith?.(await version), directory);
  };
  const requireUnchanged = async (): Promise<void> => {
    watch.requireUnchanged();
    if (version && !isDeepStrictEqual(await version, await kind.version?.()))
      throw watch.changed("the version of its tool");
  };
  const validatorOf = ({
    attributed,
    keepsState,
    learnsNoise,
    start,
    byHand,
    fallback,
  }: Kind): Validator => ({
    id,
    attributed,
    keepsState,
    learnsNoise,
    start: () => watched(start(), watch, settings, around.hidden ?? []),
    byHand: (corpus, variables) => exportsFor(corpus, variables) + byHand(corpus),
    exactExpect: kind.exactExpect,
    identity,
    measuredWith: described,
    watch,
    requireUnchanged,
    timeoutMs: inMs(settings.timeout),
    ...(fallback && {
      fallback: { validator: validatorOf(fallback.kind), notice: fallback.notice },
    }),
  });
  if (!real) return validatorOf(kind);
  const timeoutMs = inMs(confirmSettings(settings)?.timeout);
  return { ...validatorOf(kind), real: { ...validatorOf(real), timeoutMs } };
}
