// What a survey knows of a table, and what a corruptor proposes from that. These types are public.
import type { Column, Table } from "./table.js";

/** What one field holds in the accepted data. */
export interface FieldProfile {
  /** As a gate would name it: "total", "turns.*.text" or "$key". */
  readonly field: string;
  /** Its rows are the records, or the items that a `*` stands for. */
  readonly table: Table;
  readonly column: Column;
  /** The rows that could hold a value: those that have the object which the field lies in. */
  readonly places: number;
  /** The rows that do hold one. */
  readonly filled: number;
  /** No value comes twice. */
  readonly unique: boolean;
  /** How often each value comes, if there are at most 1,000 different ones. */
  readonly values: ReadonlyMap<string, number> | undefined;
  /** Present when every value is a number. */
  readonly range: { min: number; max: number; whole: boolean } | undefined;
  /** Whether every value passes. A value that comes twice may be asked about once. */
  every(test: (text: string, row: number) => boolean): boolean;
  /** Whether a unique field holds this value. Of any other field it is false. */
  hasKey(text: string): boolean;
}

export interface Profile {
  readonly table: Table;
  readonly fields: readonly FieldProfile[];
  /** Every table of the corpus that is surveyed, this one too. */
  readonly tables: readonly Profile[];
}

/** A rule that the data keeps, and that the corruptor breaks. */
export interface Proposal {
  /** A clause that is true of the data: "total is never negative in 200 records". */
  rule: string;
  /** Absent for a rule of the whole table. */
  field?: string;
  /** The corruptor's options. The default is `{ field }`. */
  options?: Record<string, unknown>;
  /** From 0 to 1: how surely the rule is meant. Without it, the cell is tried only as a near miss. */
  strength?: number;
  /** The names of corruptors. Where one is caught on this field, its check should catch this too. */
  nearMissOf?: readonly string[];
}
