// What a preset is: all that gatespike knows of one tool. Users' presets depend on these types.
import type * as z from "zod";
import type { Blocker } from "../../base/blocker.js";
import type { CorpusConfig } from "../../config/corpus-schema.js";
import type { Expect } from "../../config/schema.js";
import type { DatabaseInfo, Table } from "../../data/table.js";
import type { DataFile, FileFormat } from "../records/data-files.js";
import type { ClaimsReader } from "./claims.js";

/** What a preset may call, in `prepare` and in the module of a RecordsRun. */
export interface PresetHelpers {
  /** A JSON or YAML file. A fault in it is thrown with its line. */
  readDocument(path: string): unknown;
  /** A JavaScript or TypeScript module. */
  importModule(path: string): Promise<Record<string, unknown>>;
  /** The remedy for an unknown name: 'Did you mean "id"?' */
  suggestion(name: string, valid: readonly string[]): string;
}

/** One of the user's own corpora, of which the validator will be given copies. */
interface AcceptedCorpus {
  readonly root: string;
  readonly isFile: boolean;
  readonly files: readonly string[];
  readonly settings: CorpusConfig;
  /** Those whose tables are measured. On Postgres there are no files, and a call's `corpus` is the copy's URL. */
  readonly databases: readonly DatabaseInfo[];
  table(file: string): Promise<Table>;
}

/** The files that a tool should read, each with the way that it was written when it was accepted. */
interface PickedFiles {
  readonly corpora: { name: string; files: DataFile[] }[];
  /** Those of one copy, named from `root`. One that a defect removed is still listed. */
  inCopy(corpus: string): { root: string; files: DataFile[] };
}

export interface PresetContext extends PresetHelpers {
  /** The configuration's folder. */
  readonly directory: string;
  readonly corpora: readonly AcceptedCorpus[];
  /**
   * The absolute path of a file or folder that option `key` names, from the configuration's folder. It must exist,
   * and it becomes part of the validator's identity. `except` has globs for what the tool writes into such a folder.
   */
  file(key: string, path: string, except?: readonly string[]): string;
  /** The path of the Python that an option `interpreter` names, or else of the project's. */
  findPython(interpreter?: string): string;
  /** The format that the first corpus's settings, or else the extension, give one of its files. */
  formatOf(file: string): FileFormat | undefined;
  /** The first corpus's folders that are plainly one table each, with their parts. Its root is ".". */
  foldersOfParts(): ReadonlyMap<string, readonly string[]>;
  /** The files of each corpus that the option `file` names, or else all of these formats. */
  dataFiles(
    file: string | readonly string[] | undefined,
    formats: readonly string[],
  ): Promise<PickedFiles>;
}

/** A list rejects when any blocker is an error. The other form is for a tool that decides in another way. */
type ToolAnswer = Blocker[] | { rejected: boolean; blockers: Blocker[] };

/** A file of the preset's own: a URL, or a path, which starts from the preset's file unless it is absolute. */
export type OwnFile = URL | string;

/** A Python file with `check(corpus, options)`, and maybe `warm_up(options)` for before the forks. A raise is a crash. */
export interface PythonRun {
  python: OwnFile;
  /** Plain JSON. */
  options?: unknown;
  /** Distributions that must be installed. Their versions are part of the identity. */
  packages?: readonly string[];
  /** Distributions whose versions count when they are installed. */
  optionalPackages?: readonly string[];
  /** Set before Python starts. */
  env?: Record<string, string>;
  /** Replaces the preset's `install`, where the options decide which version is needed. */
  install?: string;
  /** The default for the user's `warm`. */
  warm?: boolean;
  /** A Postgres server, as a URL or `$NAME`. Each call on files gets an empty database there, in the PG* variables. */
  scratch?: string | undefined;
}

/**
 * A module whose default export is `(corpus, options) => ToolAnswer`. If it exports `load(options)`, that is called once
 * and its result is passed instead of the options. What either throws is a crash; a SettingError from `load` is exit 2.
 */
export interface ModuleRun {
  module: OwnFile;
  /** Plain JSON. */
  options?: unknown;
  /** The tool's version, for the identity. */
  version?: string;
}

/** One way in which a record breaks its schema. */
export interface RecordIssue {
  code: string;
  message: string;
  path: readonly PropertyKey[];
  /** The value is absent or of another type, so a CSV cell that was read another way might pass. */
  wrongKind?: boolean;
}

export interface RecordSchema {
  /** It describes the list of records, not one of them. */
  isList?: boolean;
  issues(value: unknown): RecordIssue[] | Promise<RecordIssue[]>;
}

/** For a tool that checks values and reads no files. gatespike reads each record, and holds it to a schema. */
export interface RecordsRun {
  /** A module whose default export is `(options, helpers: PresetHelpers) => RecordSchema`. It is called once. */
  recordSchema: OwnFile;
  /** Plain JSON. */
  options?: unknown;
  /** The tool's version, for the identity. */
  version?: string;
  /** The data files or globs. The default is every data file. */
  file?: string | readonly string[] | undefined;
  /** The dotted path of the records in a JSON or YAML file. */
  records?: string | undefined;
  /** What an empty CSV cell is. The default is absent, or null where the schema wants that. */
  empty?: "absent" | "null" | "text" | undefined;
}

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

/** A program, started once or more for each call. What `check` throws is a crash. */
export interface ProgramRun {
  /** A name on PATH, or a path from the configuration's folder. */
  program: string;
  versionArguments: readonly string[];
  env?: Record<string, string>;
  check(call: {
    corpus: string;
    scratch: string;
    run(args: readonly string[]): Promise<Finished>;
  }): Promise<ToolAnswer>;
  /** The arguments of each run that the call makes. */
  byHand(corpus: string): readonly string[][];
}

/** What every report says of how the tool was called. It must hold no time, no secret and no absolute path. */
export interface ToolDescription {
  /** The default is the preset's title. */
  tool?: string;
  /** The default is the run's `version`, its program's, or that of the first of its `packages`. */
  version?: string;
  /** What does the work under the tool, such as "DuckDB". */
  engine?: string;
  /** Where the defects go in, if there is a choice, such as "at the model". */
  spiked?: string;
  /** How the data is loaded, such as "pandas.read_csv". */
  loading?: string;
  /** The options that change answers, with their defaults. One without a value is left out. */
  options?: Record<string, unknown>;
}

export type PresetRun = (PythonRun | ModuleRun | RecordsRun | ProgramRun) & {
  measuredWith?: ToolDescription;
  /** The oldest version that works, by the name of the tool or of each Python distribution. An older one is exit 2. */
  oldest?: Readonly<Record<string, string>>;
};

/** Asks for one call of the Python file's `build(corpus, options)`, whose database is then measured as a corpus. */
export interface Build {
  /** Added to the validator's own. */
  options: Record<string, unknown>;
  /** The Postgres server to build on. The default is the corpus's, or else a DuckDB file. */
  scratch?: string | undefined;
}

export interface Preset<Options = unknown> {
  name: string;
  /** The tool's name in a sentence. The default is `name`. */
  title?: string;
  summary: string;
  /** The command that installs the tool. */
  install: string;
  /** With "python", the user may also set `interpreter` and `warm`. */
  runtime: "python" | "node" | "program";
  /** A strict object, for the validator's other keys. Without it, they are passed as they were written. */
  options?: z.ZodObject & z.ZodType<Options>;
  /** Called once, before any call. Throw a SettingError for options that do not fit. */
  prepare(options: Options, context: PresetContext): PresetRun | Promise<PresetRun>;
  /** With this, the tool's gates can be derived, and its checks counted. */
  claims?: ClaimsReader;
  /** For a tool that makes the tables that it checks. `derives` is the validator's `derive`. */
  builds?(options: Options, derives: boolean): Build | undefined;
  /** Says so if the tool will run on another engine than the project's own. It becomes the finding `other-engine`. */
  otherEngine?(options: Options, context: PresetContext): string | undefined;
  /** Narrows a gate's `expect` that would also take another check's blocker. The gate's definition stays as written. */
  exactExpect?(expect: Expect): Expect;
}

export function definePreset<Options = Record<string, unknown>>(
  preset: Preset<Options>,
): Preset<Options> {
  return preset;
}
