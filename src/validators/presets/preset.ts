import type * as z from "zod";
import type { Blocker } from "../../base/blocker.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { DataFiles } from "../records/data-files.js";

export interface PresetContext {
  /** The configuration's folder. */
  readonly directory: string;
  /** The user's own corpora, of which it will be given copies. */
  readonly corpora: readonly Pick<Corpus, "root" | "isFile" | "files" | "settings" | "table">[];
  /**
   * The absolute path of a file or folder that option `key` names, from the configuration's folder. It must exist,
   * and it becomes part of the validator's identity. `except` has globs for what the tool writes into such a folder.
   */
  file(key: string, path: string, except?: readonly string[]): string;
  /** The files of each corpus that the option `file` names, or else all of these formats. For `dataFilesIn`. */
  dataFiles(file: string | readonly string[] | undefined, formats: readonly string[]): Promise<DataFiles[]>;
}

/** A list rejects when any blocker is an error. The other form is for a tool that decides in another way. */
export type Findings = Blocker[] | { rejected: boolean; blockers: Blocker[] };

/** A Python file with `check(corpus, options)`, and maybe `warm_up(options)` for before the forks. A raise is a crash. */
export interface PythonRun {
  /** From gatespike's own root: "gates/pandera/check.py". */
  python: string;
  options: unknown;
  /** Distributions that must be installed. Their versions are part of the identity. */
  packages: readonly string[];
  /** Distributions whose versions count when they are installed. */
  optionalPackages?: readonly string[];
  /** Set before Python starts. */
  env?: Record<string, string>;
  /** Replaces the preset's `install`, where the options decide which version is needed. */
  install?: string;
  /** The default for the user's `warm`. */
  warm?: boolean;
}

/**
 * A module whose default export is `(corpus, options) => Findings`. If it exports `load(options)`, that is called once
 * and its result is passed instead of the options. What either throws is a crash; a SettingError from `load` is exit 2.
 */
export interface ModuleRun {
  /** From gatespike's own root: "dist/gates/zod/check.js". */
  module: string;
  options: unknown;
  version: string;
}

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

/** A program, started once or more for each call. What `check` throws is a crash. */
export interface ProgramRun {
  program: string;
  versionArguments: readonly string[];
  env?: Record<string, string>;
  check(call: { corpus: string; scratch: string; run(args: readonly string[]): Promise<Finished> }): Promise<Findings>;
  /** The arguments of each run that the call makes. */
  byHand(corpus: string): readonly string[][];
}

export type PresetRun = PythonRun | ModuleRun | ProgramRun;

export interface Preset<Options = unknown> {
  name: string;
  summary: string;
  /** The command that installs the tool. */
  install: string;
  /** With "python", the user may also set `interpreter` and `warm`. */
  runtime: "python" | "node" | "program";
  /** A strict object. */
  options: z.ZodObject & z.ZodType<Options>;
  /** Called once, before any call. Throw a SettingError for options that do not fit. */
  prepare(options: Options, context: PresetContext): PresetRun | Promise<PresetRun>;
}

export function definePreset<Options>(preset: Preset<Options>): Preset<Options> {
  return preset;
}
