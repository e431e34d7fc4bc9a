// Reads the fields that every rule corpus has.

import { type Column, type Json, SettingError, type Table } from "../../src/plugin.js";
import { nameOf } from "../shared/shown.js";

export const rowsOf = (table: Table): number[] =>
  Array.from({ length: table.rows }, (_, index) => index + 1);

/** The format names these fields, not the gate, so the remedy for an absent one lies in the file. */
export function columnOf(table: Table, field: string): Column {
  try {
    return table.column(field);
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    const remedy = "A rule corpus needs it: see docs/rule-corpus.md.";
    throw new SettingError(["use"], `no record of ${nameOf(table)} has "${field}". ${remedy}`, {
      cause: error,
    });
  }
}

/** The text of one field in every record, in order. */
export function textsOf(table: Table, field: string): string[] {
  const column = columnOf(table, field);
  return rowsOf(table).map((row) => column.text(row));
}

/** Undefined where the field is not a list: the control, not a corruptor, complains of a malformed corpus. */
export function listAt(table: Table, row: number, field: string): Json[] | undefined {
  const column = columnOf(table, field);
  return column.type(row) === "list" ? JSON.parse(column.text(row)) : undefined;
}

/** The first of spell(2), spell(3), … that is not taken. */
export function unused(
  spell: (count: number) => string,
  isTaken: (name: string) => boolean,
): string {
  let count = 2;
  while (isTaken(spell(count))) count++;
  return spell(count);
}
