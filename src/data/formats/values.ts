// Reads cells as values that any table can be given.
import type { Json, NewValue } from "../change.js";
import type { Column, Table } from "../table.js";
import type { Value } from "./tree/value.js";

/** A value that does not depend on another cell. */
export type Literal = Exclude<NewValue, { copyOf: unknown }> & {
  /** The value as another part of the same table stores it, for a format that has types. */
  exact?: Value;
};

/** Finds the table that a record is copied from. */
export type Neighbours = (file: string) => Table;

/** A JSON value as a cell's text. */
export function textOf(json: Json): string {
  return json === null ? "" : typeof json === "object" ? JSON.stringify(json) : String(json);
}

/** What a cell holds, with its type. */
export function literalOf(column: Column, row: number): Literal {
  const type = column.type(row);
  const text = column.text(row);
  if (type === "absent" || type === "null") return { json: null };
  if (type === "number") return { number: column.number(row) ?? text };
  return type === "text" || type === "date" ? { text } : { json: JSON.parse(text) as Json };
}

/** The column of that name, if the table has one. */
export function columnIn(table: Table, field: string): Column | undefined {
  const has = table.fields().some((name) => name === field || name.startsWith(`${field}.`));
  return has ? table.column(field) : undefined;
}
