// What a preset's reader of claims is given, and what it gives back. Users' presets depend on these types.
import type { Expect } from "../../config/schema.js";
import type { Table } from "../../data/table.js";
import type { PresetContext } from "./preset.js";

type Scalar = string | number | boolean | null;

/** What a check says of the data, in no tool's words. */
export type Rule =
  | { kind: "required"; field: string; writtenAs?: string | undefined }
  | {
      kind: "key-present" | "column" | "no-column" | "integer" | "number" | "boolean";
      field: string;
    }
  | { kind: "date"; field: string; spelled?: boolean }
  | { kind: "unique"; fields: string[] }
  | { kind: "reference"; fields: string[]; to: { file: string; fields: string[] } }
  | { kind: "min" | "max"; field: string; bound: number | string; exclusive?: boolean }
  | { kind: "min-length" | "max-length"; field: string; length: number }
  | { kind: "min-items" | "max-items"; field: string; count: number }
  | { kind: "unique-items"; field: string }
  | { kind: "enum"; field: string; values: Scalar[] }
  | { kind: "forbidden"; field: string; value: Scalar }
  | { kind: "pattern"; field: string; pattern: string }
  | { kind: "format"; field: string }
  /** Text, a list or a mapping, where each value has its own type. */
  | { kind: "no-number"; field: string }
  /** The column itself has a type, as in a database, and that is not this one. */
  | { kind: "column-type"; field: string; isNot: "text" | "integer" }
  | { kind: "order"; fields: [string, string] }
  /** Another table has the same values in these fields, or with none named in all. */
  | { kind: "same-records"; fields: string[] }
  | { kind: "min-rows" | "max-rows"; count: number }
  | { kind: "unique-records" | "no-other-columns" | "unchanged" };

/** How many bad records a check lets through. */
type Tolerance = { share: number } | { count: number };

/** Where a rule was written, and how its tool answers when it is broken. */
interface ClaimDetails {
  /** The data, from the folder that `init` writes in. */
  file: string;
  records?: string | undefined;
  /** The claim as its author would know it: "unique on orders.id". */
  written: string;
  /** What tells its check from another that is written alike, such as its arguments. */
  detail?: string | undefined;
  expect: Expect;
  /** The start of the gate's id, where the tool has its own names for the table and the field. */
  idPrefix?: string | undefined;
  where?: Record<string, Scalar | Scalar[]> | undefined;
  tolerance?: Tolerance | undefined;
  /** Why the tool will not act on it. It gets its gate all the same: that is what the run should show. */
  ignored?: string | undefined;
  warns?: boolean | undefined;
  /** Of all that this one check rests on, but for its own data. With it, `run --changed` tells the tool's checks apart. */
  digest?: string | undefined;
}

export type Claim = Rule & ClaimDetails;

/** A check or a definition that gives no claim, and why. By `expect`, a written gate is known to measure it. */
export interface LeftOut
  extends Partial<
    Pick<ClaimDetails, "detail" | "digest" | "expect" | "file" | "records" | "where">
  > {
  written: string;
  reason: string;
  /** It can never fail, so `init` does not skip it for the user. */
  checksNothing?: boolean;
  /** Where `survey --write` may look for a defect that fires it: the built tables that it reads, and its own text. */
  lead?: { tables: string[]; text: string } | undefined;
}

/** Milliseconds on one ordinary core. */
interface Cost {
  start: number;
  call: number;
  /** Added to a call for each thousand cells. */
  cells: number;
  /** Added to a call that needs a fresh process. */
  fresh?: number;
}

/** One validator, with all that it claims. */
export interface ClaimSet {
  /** What tells it from another validator of the same tool. */
  name: string;
  /** The preset's options. */
  options: Record<string, unknown>;
  /** The file or folder that the validator must be given. */
  corpus: string;
  /** Where the definition expects the corpus, if a configured one lies elsewhere. */
  corpusAt?: string | undefined;
  /** Options that follow from the checks. Under `derive`, each holds unless the configuration sets it. */
  defaults?: Record<string, unknown>;
  claims: Claim[];
  leftOut?: LeftOut[];
  /** From this, `init` chooses how many defects to draw. */
  cost?: Cost;
  /** Its blockers name their file. */
  namesFiles?: boolean;
  notes?: string[];
  /** Under `derive` its gates come from a build, and not from `claims`. This is what `init` can foresee of them. */
  onceBuilt?: {
    gated: Pick<LeftOut, "written" | "detail">[];
    leftOut: LeftOut[];
    cost: Cost;
    /** In the place of the set's own. */
    corpus?: string | undefined;
  };
}

/** The user's own files. Names are from `root`, with "/" between the parts. */
export interface ProjectFolder {
  readonly root: string;
  readonly files: readonly string[];
  has(file: string): boolean;
  /** Empty for a file that is too large to be a definition, or cannot be read. */
  text(file: string): string;
  /** A JSON or YAML file. Throws a SettingError if it is absent or does not parse. */
  document(file: string): unknown;
  /** The nearest folder that holds all of these files. */
  around(files: readonly string[]): string;
}

/** What a data file holds. */
export interface Shape {
  /** A file, or a glob for a folder of documents. */
  file: string;
  /** The file itself, or the folder of the documents. */
  corpus: string;
  fields: readonly string[];
  rows: number;
  capabilities: Table["capabilities"];
  /** The file is one value of any shape, as in JSON, so its records may lie under a path. */
  freeForm: boolean;
  /** It is one record, and no list of them. */
  isDocument: boolean;
  /** Its records are the values of an object, and the field `$key` is each one's key. */
  keyed?: boolean;
  /** Where scalars stand beside keyed records: the file as one record. */
  whole?: Shape;
  /** Whether any record has this field, which may hold a `*`. */
  has(field: string): boolean;
  /** Every key that the last `*` of a field stands for, each once. With "", those of the records. */
  keysOf(field: string): string[];
  /** It is a folder of parts. */
  isFolder?: boolean;
}

/** What a definition says of the data file that it was written for. */
export interface WantedTable {
  /** Names that the file may be called by. */
  names: string[];
  required: string[];
  optional?: string[];
  records?: string | undefined;
  /** The definition's own file. Of two that fit alike, the one beside it wins. */
  definition?: string;
  /** A folder of documents, one record each, will do. */
  documents?: boolean;
}

/** The data files among the user's files. */
export interface ProjectTables {
  readonly files: readonly string[];
  /** Gives a column as the file spells it, for SQL, which ignores case. */
  spelling(file: string): Promise<(field: string) => string | undefined>;
  /** The file that fits best, with a note on how it was chosen. Throws a SettingError if none fits. */
  fitting(wanted: WantedTable): Promise<Shape & { note: string }>;
}

/** A validator that a configuration names. */
export interface Configured {
  /** As `prepare` is given them. */
  readonly options: Record<string, unknown>;
  readonly context: PresetContext;
  /** The path of its corpus, from the folder's root. */
  readonly corpus: string;
  /** Whether gates will be made of the claims. Otherwise the checks are only counted. */
  readonly derives: boolean;
  /** What the preset's build wrote, and the digest of each table that it made. A claim's `file` is then a table. */
  readonly built?: { description: unknown; digests: ReadonlyMap<string, string> } | undefined;
}

export interface ClaimsContext {
  /** Absent under `init`. With it, `tables` has only the corpus's files, or those that the option `file` names. */
  readonly configured?: Configured;
  readonly folder: ProjectFolder;
  readonly tables: ProjectTables;
  readonly signal: AbortSignal;
  /** The path of the project's Python. */
  findPython(): string;
}

/** Reads one tool's definitions. Under `init` it never runs the tool, or any of the user's code. */
export interface ClaimsReader {
  /** How the names of its definitions end, in lower case: ".json". No other file is opened for it. */
  extensions: readonly string[];
  /** The names of folders that the tool writes. Nothing in them is a definition, or data. */
  generatedFolders?: readonly string[];
  /** Whether such a file looks like a definition. A broken one should, so that it is told of. */
  suspects(file: string, text: string): boolean;
  /** The paths of a configured validator's definitions. The default is each option that names a file with such an extension. */
  definitions?(
    options: Configured["options"],
    context: PresetContext,
  ): string[] | Promise<string[]>;
  /** Gives nothing if the file proves to be no definition. Throw a SettingError if it is one that cannot be used. */
  read(definition: string, context: ClaimsContext): Promise<(ClaimSet | LeftOut)[]>;
}
