import type { Change, FileEdit, Json, NewValue } from "./change.js";

export type FormatName = "csv" | "jsonl" | "json" | "yaml" | "parquet" | "markdown";

/** In CSV every cell with a value is "text", and an empty one is "null". */
export type ValueType = "absent" | "null" | "text" | "number" | "boolean" | "date" | "list" | "object";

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

/** The records of one file, or of a folder of documents. Rows count from 1. */
export interface Table {
  /** The file, or the glob of documents, from the corpus's root. */
  readonly name: string;
  readonly files: readonly string[];
  /** TSV is "csv". */
  readonly format: FormatName;
  /** One record per file. */
  readonly documents: boolean;
  readonly rows: number;
  /** Columns in the file's order; for nested records, the dotted path of each leaf, where a list is a leaf. */
  fields(): readonly string[];
  /** A column, or a dotted path ("messages.0.role"). An unknown one throws a SettingError with the nearest name. */
  column(field: string): Column;
  record(row: number): Json;
  /** Where a record is. Rows past the last name the records that `append-record` adds, in order. */
  place(row: number): Place;
  /** The bytes of a record, without its line end, and of a cell, with its quotes. Undefined in Parquet. */
  span(row: number, field?: string): { file: string; start: number; end: number } | undefined;
  /** How a text file is written, for corruptors that write raw bytes. Undefined in Parquet. */
  readonly form?: TextForm;
  /**
   * The byte edits that make these changes, all at once. Nothing else in the file differs.
   * Throws ConflictingChanges, or a GatespikeError "unsupported-defect" where the format cannot hold a change.
   */
  edits(changes: Iterable<Change>): FileEdit[];
}

export interface TextForm {
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Between the cells of a CSV file. */
  delimiter?: string;
  /** Around a quoted CSV cell; "" where quotes are plain text. */
  quote?: string;
  /** The corpus setting that says how to read 03/04/2020. */
  dateOrder?: "day-first" | "month-first";
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}
