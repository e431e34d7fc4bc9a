// The changes that make up a defect, and the byte edits that a file's format turns them into.
import { type Caused, GatespikeError } from "../base/errors.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A value to write. Each format spells it in the file's own way. */
export type NewValue =
  /** Text: a string in a typed format. */
  | { text: string }
  /** A number, given in plain decimal with a point (or "NaN"), so that no digit is lost. */
  | { number: string }
  /** Any JSON value. `null` is an empty cell in CSV. */
  | { json: Json }
  /**
   * Exactly what a cell of the same table holds now, with its type. Of a list, `items` makes another:
   * each is the place of one of its own items, from 0, or a new value.
   */
  | { copyOf: { row: number; field: string }; items?: readonly NewItem[] };

export type NewItem = number | { text: string } | { number: string } | { json: Json };

/** What a corruptor asks of a table. Rows count records from 1, as they stand in the accepted corpus. */
export type Change =
  | { kind: "set"; row: number; field: string; value: NewValue }
  /** Takes the key out of its record. */
  | { kind: "unset"; row: number; field: string }
  | { kind: "drop-record"; row: number }
  /** A copy of a record goes after the last one, so that no other record's number changes. */
  | { kind: "append-record"; row: number; from?: string; set?: Record<string, NewValue> }
  | { kind: "swap-records"; row: number; other: number }
  | { kind: "drop-column"; field: string }
  | { kind: "add-column"; field: string; value: NewValue }
  | { kind: "rename-column"; field: string; to: string }
  /** Only in a database. As text, each value keeps its spelling; as an integer, it is its length. */
  | { kind: "retype-column"; field: string; to: "text" | "integer" }
  /** Leaves the header, or an empty list. */
  | { kind: "drop-all-records" }
  /** Raw bytes, for a defect that breaks the format. `file` is needed only where the table has many. */
  | { kind: "bytes"; file?: string; start: number; end: number; bytes: Uint8Array }
  | { kind: "delete-file"; file?: string };

/** Puts `bytes` in the place of the range from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  bytes: Uint8Array;
}

/** What a sandbox does to one file. Splices are in order and do not overlap. A file that is absent starts empty. */
export type FileEdit =
  | {
      file: string;
      splices: Splice[];
      /** The file is written anew for an edit that changes it, and each use of `splices` does that work. */
      rewritten?: true;
    }
  | { file: string; deleted: true };

/** Changes that cannot stand together, such as two values for one cell. */
export class ConflictingChanges extends Error {}

/** The database refused an edit, so no validator can be shown it. */
export class Prevented extends GatespikeError {
  constructor(
    /** Its name, or what it is where it has none. Never a cell's value. */
    readonly constraint: string,
    options?: Caused,
  ) {
    super("prevented", `The database refuses this defect, by ${constraint}.`, options);
  }
}
