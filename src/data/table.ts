// A table of records as corruptors see it, whatever holds it.
import type { Reading } from "../config/corpus-schema.js";
import type { FormatName } from "../config/formats.js";
import type { Change, FileEdit, Json, NewValue } from "./change.js";

/** In CSV every cell with a value is "text", and an empty one is "null". */
export type ValueType =
  "absent" | "null" | "text" | "number" | "boolean" | "date" | "list" | "object";

export type Engine = "sqlite" | "duckdb" | "postgres";

/** A database that a corpus is, or holds. */
export interface DatabaseInfo {
  readonly engine: Engine;
  /** From the corpus's root. Absent for a database on a server. */
  readonly file?: string;
  /** `name` is the one that reports give it. */
  readonly tables: readonly { schema: string; table: string; name: string }[];
}

/** A record as a validator would name it. */
export interface Place {
  file: string;
  row: number;
}

/** One field of every record. Cells are decoded when asked for, so a million rows are not a million objects. */
export interface Column {
  readonly field: string;
  /** False for an empty, null or absent cell. It decodes nothing. */
  hasValue(row: number): boolean;
  type(row: number): ValueType;
  /** The cell as text: "" without a value, a number as it is spelled, a date in ISO form, a list or object as JSON. */
  text(row: number): string;
  /** The cell's number in plain decimal with a point, however the file spells it. Undefined if it is not one. */
  number(row: number): string | undefined;
  /** What `text` would give after `value` was written to this cell. */
  preview(row: number, value: NewValue): string;
  /** Why the file cannot hold `value` in this cell (a word in a Parquet integer column), if it cannot. */
  cannotHold(row: number, value: NewValue): string | undefined;
}

/** What a table can hold, whatever its format. */
export interface Capabilities {
  /**
   * What has a type. "none": every value is text, and an empty text is no value, as in CSV.
   * "column": a value is stored in its column's type, as in Parquet. "cell": each has its own, as in JSON.
   */
  readonly types: "none" | "column" | "cell";
  /** One record can lack a key that others have. Otherwise every record has every column. */
  readonly absentKeys: boolean;
  /** A value can be a list or an object, so a dot in a field's name may lead into one. */
  readonly nesting: boolean;
  /** Records follow each other on lines of one file, which still parses when it is cut between two. */
  readonly lines: boolean;
  /** Every list and object is written between brackets. */
  readonly brackets: boolean;
  /** `edits` writes far more than the changed cells anew, so it is slow. */
  readonly costlyEdits: boolean;
  /** The format has no null, so a key that is set to it is taken out. */
  readonly lacksNull?: boolean;
}

/** The values in the names of a part's folders, as in year=2024. */
export type Partition = Readonly<Record<string, string | number | null>>;

/** The records of one file, of many parts, or of a folder of documents. Rows count from 1. */
export interface Table {
  /** The file, glob or folder, from the corpus's root. */
  readonly name: string;
  readonly files: readonly string[];
  /** For messages; TSV is "csv". To decide anything, ask `capabilities` or `form`: more formats will come. */
  readonly format: Exclude<FormatName, "tsv"> | Engine;
  readonly capabilities: Capabilities;
  /** One record per file. */
  readonly documents: boolean;
  /** Present where each of `files` holds many records. Rows count through them, in this order. */
  readonly parts?: readonly { table: Table; partition: Partition }[];
  readonly rows: number;
  /** Only a table of a database has this: the columns of its primary key, which may be none. */
  readonly key?: readonly string[];
  /** How a gate names a table of a database. */
  readonly inDatabase?: { file?: string; table: string };
  /** Columns in the file's order; for nested records, the dotted path of each leaf, where a list is a leaf. */
  fields(): readonly string[];
  /**
   * A column, or a dotted path ("messages.0.role"). An unknown one throws a SettingError with the nearest name.
   * With `row`, the path is wanted for that record, so the table may skip the search for one that has it.
   */
  column(field: string, row?: number): Column;
  /** Where the rows are the items that a `*` stands for: the row of the record that holds this one. */
  recordOf?(row: number): number;
  /** The records are the values of an object, and the field `$key` is each one's key. */
  readonly keyed?: boolean;
  /** Where scalars stand beside keyed records: the reading that takes them in, as one record or as records too. */
  withScalars?(): Table;
  record(row: number): Json;
  /** Where a record is. Rows past the last name the records that `append-record` adds, in order. */
  place(row: number): Place;
  /** In a table of parts: where this record would land, if it were the only one added. */
  landing?(change: Extract<Change, { kind: "append-record" }>): Place;
  /** The bytes of a record, without its line end, and of a cell, with its quotes. Undefined without a `form`. */
  span(row: number, field?: string): { file: string; start: number; end: number } | undefined;
  /** How a text file is written, for corruptors that write raw bytes. Undefined if it is not text. */
  readonly form?: TextForm;
  /** Of a CSV file or a sheet: the settings that it was read with, and those that were worked out. */
  readonly reading?: Reading;
  /**
   * The byte edits that make these changes, all at once. Nothing else in the file differs.
   * Throws ConflictingChanges, or a GatespikeError "unsupported-defect" where the format cannot hold a change.
   * A table of a database has no bytes, and always throws.
   */
  edits(changes: Iterable<Change>): FileEdit[];
}

export interface TextForm {
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Between the cells of a row. Only delimited text, such as CSV, has one. */
  delimiter?: string;
  /** Around a quoted CSV cell; "" where quotes are plain text. */
  quote?: string;
  /** Before a quote inside a CSV cell, where quotes are not doubled. */
  escape?: string;
  /** The corpus setting that says how to read 03/04/2020. */
  dateOrder?: "day-first" | "month-first";
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}
