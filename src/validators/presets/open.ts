// Opens a preset: checks its options, lets it prepare, and makes a validator of the run that it asks for.
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { GatespikeError, messageOf, SettingError } from "../../base/errors.js";
import { shipped, version } from "../../base/package.js";
import { shown } from "../../config/document.js";
import { dataFormatNames } from "../../config/formats.js";
import { parseSettings } from "../../config/parse.js";
import {
  checkSettings,
  commonSettings,
  type PresetConfig,
  pythonSettings,
} from "../../config/validator-schema.js";
import type { Kind, Surroundings } from "../kind.js";
import { given, type MeasuredWith } from "../measured-with.js";
import { moduleKind } from "../module.js";
import { findProgram, isFile } from "../process/program.js";
import { findInterpreter } from "../python/interpreter.js";
import { pythonKind } from "../python/python.js";
import type { RecordSettings } from "../records/module.js";
import { type Preparation, preparationFor } from "./context.js";
import { type FoundPreset, findPreset } from "./find.js";
import { refusingOlder } from "./oldest.js";
import type { OwnFile, Preset, PresetRun, ProgramRun, PythonRun, RecordsRun } from "./preset.js";
import { programKind } from "./program.js";

/** One validator whose preset is being opened. */
interface Opening extends FoundPreset, Preparation {
  id: string;
  settings: PresetConfig;
  directory: string;
  /** The preset's own files that its run has named. */
  ownFiles: string[];
  entry: Entry;
}

/** The Python function that a call goes to. */
type Entry = "check" | "build";

const runKinds = ["python", "module", "recordSchema", "program"];

export function optionsOf(preset: Preset, settings: PresetConfig): unknown {
  const ours = {
    preset: z.string(),
    ...commonSettings,
    ...checkSettings,
    ...(preset.runtime === "python" ? pythonSettings : {}),
  };
  const own = Object.entries(settings).filter(([key]) => !Object.hasOwn(ours, key));
  if (!preset.options) return Object.fromEntries(own);
  // Keys are checked together, so that a misspelt one is told the nearest of them all.
  const keys = Object.keys({ ...preset.options.shape, ...ours });
  parseSettings(
    z.strictObject(Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]))),
    settings,
  );
  return parseSettings(preset.options, Object.fromEntries(own));
}

/** A mistake in a user's own preset is theirs to mend, so it is told with its file and no stack. */
async function prepare({ preset, path, settings, context }: Opening): Promise<PresetRun> {
  try {
    const run = await preset.prepare(optionsOf(preset, settings), context);
    if (runKinds.some((kind) => kind in Object(run))) return run;
    throw new Error(`it returned nothing to run. Return one of: ${runKinds.join(", ")}.`);
  } catch (error) {
    if (path === undefined || error instanceof GatespikeError) throw error;
    throw new SettingError(["preset"], `${shown(path)} could not prepare: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

function ownFile(file: OwnFile, { preset, path, directory, ownFiles }: Opening): string {
  const written = String(file).startsWith("file:") ? fileURLToPath(file) : String(file);
  const absolute = resolve(path === undefined ? directory : dirname(path), written);
  if (!isFile(absolute)) {
    const fault = `the preset ${preset.name} names ${shown(absolute)}, and there is no such file.`;
    throw new SettingError(["preset"], `${fault} Paths start from the preset's own file.`);
  }
  ownFiles.push(absolute);
  return absolute;
}

async function openPython(run: PythonRun, opening: Opening): Promise<Kind> {
  const { id, settings, directory, entry } = opening;
  const { interpreter, warm } = parseSettings(z.object(pythonSettings), settings);
  const check = {
    interpreter: findInterpreter(interpreter, directory),
    file: ownFile(run.python, opening),
    function: entry,
    warm: entry === "check" && (warm ?? run.warm ?? true),
    env: run.env,
    preset: {
      options: run.options ?? {},
      install: run.install ?? opening.preset.install,
      packages: run.packages ?? [],
      optionalPackages: run.optionalPackages ?? [],
    },
  };
  const kind = pythonKind(id, check, directory);
  if (run.scratch === undefined) return kind;
  return (await import("./on-scratch.js")).onScratch(kind, run.scratch);
}

async function openRecords(run: RecordsRun, opening: Opening): Promise<Kind> {
  const settings: RecordSettings = {
    recordSchema: ownFile(run.recordSchema, opening),
    options: run.options ?? {},
    data: await opening.pickData(run.file, dataFormatNames),
    records: run.records,
    empty: run.empty,
  };
  const module = shipped("dist/src/validators/records/module.js");
  return moduleKind(opening.id, module, opening.directory, settings);
}

function openProgram(run: ProgramRun, { preset, directory }: Opening): Kind {
  if (!run.check || !run.byHand || !run.versionArguments) {
    const remedy = "Give `check`, `byHand` and `versionArguments` beside it.";
    throw new SettingError(["preset"], `the preset ${preset.name} runs a program. ${remedy}`);
  }
  const program = findProgram(run.program, directory);
  if (program) return programKind(run, program, directory);
  throw new SettingError(
    ["preset"],
    `there is no program "${run.program}". Install it with \`${preset.install}\`.`,
  );
}

async function kindOf(run: PresetRun, opening: Opening): Promise<Kind> {
  if ("python" in run) return openPython(run, opening);
  if ("program" in run) return openProgram(run, opening);
  const kind =
    "module" in run
      ? moduleKind(opening.id, ownFile(run.module, opening), opening.directory, run.options ?? {})
      : await openRecords(run, opening);
  return { ...kind, version: async () => run.version };
}

/** `found` is the version of the run's tool. For Python it has each distribution's, of which the first is the tool. */
function versionsIn(
  run: PresetRun,
  found: unknown,
): { own?: string; packages?: Record<string, string> } {
  if (typeof found === "string") return { own: found.trim() || undefined };
  if (!("python" in run)) return {};
  const [main = ""] = run.packages ?? [];
  const { [main]: own, ...others } = found as Record<string, string>;
  return { own, packages: Object.keys(others).length > 0 ? others : undefined };
}

function described(run: PresetRun, preset: Preset, found: unknown): MeasuredWith {
  const {
    tool = preset.title ?? preset.name,
    version,
    engine,
    spiked,
    loading,
    options,
  } = run.measuredWith ?? {};
  const { own, packages } = versionsIn(run, found);
  const ofRecords = "recordSchema" in run ? { records: run.records, empty: run.empty } : undefined;
  return {
    tool,
    version: version ?? own,
    engine,
    spiked,
    packages,
    loading: loading ?? (ofRecords && "read by gatespike, and handed over as plain values"),
    options: given({ ...options, ...ofRecords }),
  };
}

export async function openPreset(
  id: string,
  settings: PresetConfig,
  around: Surroundings,
  entry: Entry = "check",
): Promise<Kind> {
  const opening: Opening = {
    ...(await findPreset(settings.preset, around)),
    ...preparationFor(around),
    id,
    settings,
    directory: around.directory,
    ownFiles: [],
    entry,
  };
  const run = await prepare(opening);
  const kind = refusingOlder(id, run, await kindOf(run, opening));
  // The code of a built-in preset is gatespike's, so there the version stands for it.
  const code = opening.path === undefined ? [] : [opening.path, ...opening.ownFiles];
  return {
    ...kind,
    exactExpect: opening.preset.exactExpect,
    isPinnedElsewhere: () => opening.path === undefined && "module" in run,
    files: () => [...opening.namedFiles(), ...code],
    version: async () => ({ tool: await kind.version?.(), gatespike: version() }),
    measuredWith: (found) => described(run, opening.preset, (found as { tool: unknown }).tool),
  };
}
