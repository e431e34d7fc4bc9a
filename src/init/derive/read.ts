// Reads the claims of a validator that a configuration already names, on the corpus that it names.

import { posix, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SettingError } from "../../base/errors.js";
import { nameFrom } from "../../base/files.js";
import type { PresetConfig } from "../../config/validator-schema.js";
import type { Corpus } from "../../data/backends/files/corpus.js";
import { loadPresets } from "../../plan/load-presets.js";
import type { ClaimSet, ClaimsReader, Configured } from "../../validators/presets/claims.js";
import { preparationFor } from "../../validators/presets/context.js";
import type { FoundPreset } from "../../validators/presets/find.js";
import { optionsOf } from "../../validators/presets/open.js";
import { isFile } from "../../validators/process/program.js";
import { findInterpreter } from "../../validators/python/interpreter.js";
import type { FoundValidator } from "../claim.js";
import { hasExtension, validatorOf } from "../find.js";
import { Folder } from "../folder.js";
import { mayBeData, Tables, withFolders } from "../tables.js";
import { guarded } from "../tools.js";

export interface Reading extends FoundPreset {
  settings: PresetConfig;
  corpus: Corpus;
  directory: string;
  signal: AbortSignal;
  built?: Configured["built"];
}

function contextOf({ directory, corpus }: Reading): Configured["context"] {
  return preparationFor({ directory, corpora: [corpus], presets: loadPresets }).context;
}

/** What the preset says if it will run on another engine than the project's. Its faults are told when it is opened. */
export function otherEngineOf(reading: Reading): string | undefined {
  const { preset, settings } = reading;
  try {
    return preset.otherEngine?.(optionsOf(preset, settings), contextOf(reading));
  } catch (error) {
    if (error instanceof SettingError) return undefined;
    throw error;
  }
}

const projectName = (directory: string, path: string): string =>
  nameFrom(directory, resolve(directory, path)) || ".";

const textsIn = (value: unknown): string[] =>
  [value].flat().filter((one) => typeof one === "string");

/** By default, the files that the options name. */
async function definitionsOf(reader: ClaimsReader, configured: Configured): Promise<string[]> {
  const { directory } = configured.context;
  const paths =
    (await reader.definitions?.(configured.options, configured.context)) ??
    Object.values(configured.options)
      .flatMap(textsIn)
      .filter((path) => hasExtension(path, reader.extensions) && isFile(resolve(directory, path)));
  if (paths.length > 0) return paths.map((path) => projectName(directory, path));
  throw new SettingError([], `none of its options names a ${reader.extensions.join(" or ")} file`);
}

/** The files that the option `file` names, or else all of the corpus's that may be data. */
function dataIn({ corpus, settings }: Reading, path: string, definitions: string[]): string[] {
  if (corpus.isFile) return [path];
  const named = textsIn(settings.file).map((file) => posix.join(path, file).replace(/\/$/, ""));
  if (named.length > 0) return named;
  const files = corpus.files
    .filter((file) => mayBeData(file) && !posix.basename(file).startsWith("gatespike"))
    .map((file) => posix.join(path, file));
  return withFolders(files.filter((file) => !definitions.includes(file)));
}

/** Of several validators in one definition, those whose options are the configured ones. */
function chosen(sets: ClaimSet[], settings: PresetConfig): ClaimSet[] {
  const agrees = ({ options }: ClaimSet): boolean =>
    Object.entries(options).every(
      ([key, value]) => settings[key] === undefined || isDeepStrictEqual(settings[key], value),
    );
  return sets.length > 1 ? sets.filter(agrees) : sets;
}

/** Throws a SettingError if the definitions cannot be read. */
export async function readConfigured(
  reading: Reading,
  claims: ClaimsReader,
): Promise<FoundValidator> {
  const { preset, settings, corpus, directory, signal } = reading;
  const reader = reading.path === undefined ? claims : guarded(claims, reading.path);
  const configured: Configured = {
    options: optionsOf(preset, settings) as Configured["options"],
    context: contextOf(reading),
    corpus: projectName(directory, corpus.settings.path),
    derives: settings.derive === true,
    built: reading.built,
  };
  const definitions = await definitionsOf(reader, configured);
  const outside = definitions.filter((file) => file.startsWith("../")).map(posix.dirname);
  const folder = new Folder(directory, reader.generatedFolders, outside);
  const files = corpus.files.map((file) => posix.join(configured.corpus, file));
  const data = dataIn(reading, configured.corpus, definitions);
  const tables = new Tables({ root: directory, files }, data, { corpus, path: configured.corpus });
  const findPython = () => findInterpreter(textsIn(settings.interpreter)[0], directory);

  const sets: ClaimSet[] = [];
  for (const file of definitions) {
    const read = await reader.read(file, { folder, tables, signal, findPython, configured });
    const own = chosen(
      read.filter((one) => "claims" in one),
      settings,
    );
    const reason = read.find((one) => "reason" in one)?.reason;
    if (own.length === 0) throw new SettingError([], `${file}: ${reason ?? "it has no checks"}`);
    sets.push(...own);
  }
  const first = sets[0] as ClaimSet;
  const whole = {
    ...first,
    corpus: first.corpusAt ?? configured.corpus,
    claims: sets.flatMap((set) => set.claims),
    leftOut: sets.flatMap((set) => set.leftOut ?? []),
  };
  const tool = { name: preset.name, preset: settings.preset };
  return { ...validatorOf(whole, definitions.join(", "), tool), isBuilt: !!reading.built };
}
