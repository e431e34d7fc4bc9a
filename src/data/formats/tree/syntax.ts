// What a format of nested text must provide to be read and edited as a table.
import type { Place, ValueType } from "../../table.js";
import type { Patch } from "../patch.js";
import type { Range, TextFile } from "../text-file.js";
import type { Value } from "./value.js";

export interface Node extends Range {
  type: Exclude<ValueType, "absent">;
  /** Tells lists and objects apart, in a format where two can start at one place. */
  id?: number;
}

/** A member of an object, or an item of a list, whose key is its place from 0. */
export interface Entry<N extends Node = Node> extends Range {
  key: string;
  keyEnd: number;
  value: N;
}

/** What each format knows of its own text. A node is only ever given back to the syntax that made it. */
export interface Syntax<N extends Node = Node> {
  readonly file: TextFile;
  /** The format has no null, so a key that is set to it is taken out. */
  readonly lacksNull?: boolean;
  entries(node: N): Iterable<Entry<N>>;
  child(node: N, key: string): N | undefined;
  value(node: N): Value;
  /** Why `value` cannot take the place of `node`, or, if `inside`, be added to it. */
  cannotHold(node: N, value: Value, inside: boolean): string | undefined;
  replace(patch: Patch, node: N, value: Value): void;
  rename(patch: Patch, node: N, key: string, to: string): void;
  /** Takes entries out of a list or object, and adds members to an object. */
  reshape(
    patch: Patch,
    node: N,
    dropped: ReadonlySet<string>,
    added: ReadonlyMap<string, Value>,
  ): void;
}

/** The part of a syntax that finds nodes. */
export type Finder<N extends Node = Node> = Pick<Syntax<N>, "file" | "entries" | "child">;

/** A node, with the syntax that can read it. */
export interface Held {
  syntax: Syntax;
  node: Node;
}

/** Where a table's records are: in a list or an object, a line each, or a file each. */
export interface Records {
  readonly rows: number;
  /** Rows that between them have every field. Without it, all are looked at. */
  readonly samples?: readonly number[];
  /** Present where the records are the values of an object. */
  readonly keys?: RecordKeys;
  at(row: number): Held;
  place?(row: number): Place;
  /** The text that a copy of the record repeats. Undefined if the copy must be written afresh. */
  extent(row: number): Range | undefined;
  /** The text of a new record, as its extent would hold it. */
  written(value: Value): string;
  swap(patch: Patch, row: number, other: number): void;
  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void;
}

export interface RecordKeys {
  /** A record's key, and where it is written. */
  at(row: number): Range & { key: string };
  /** Where else it is written, as in each TOML header below the record's own. */
  repeats?(row: number): readonly Range[];
  /** Another key, as it would be written in that place. */
  spelled(row: number, key: string): string;
}

export interface NewRecord {
  text: string;
  /** The row that it is a copy of, if its text is that row's. */
  copyOf?: number;
}

export const isContainer = ({ type }: Node): boolean => type === "object" || type === "list";
