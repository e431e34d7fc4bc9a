import type { Json, Table } from "../../src/plugin.js";

export const rowsOf = (table: Table): number[] => Array.from({ length: table.rows }, (_, index) => index + 1);

/** The text of one field in every record, in order. */
export function textsOf(table: Table, field: string): string[] {
  const column = table.column(field);
  return rowsOf(table).map((row) => column.text(row));
}

/** Undefined where the field is not a list: the control, not a corruptor, complains of a malformed corpus. */
export function listAt(table: Table, row: number, field: string): Json[] | undefined {
  const column = table.column(field);
  return column.type(row) === "list" ? JSON.parse(column.text(row)) : undefined;
}

/** The first of spell(2), spell(3), … that is not taken. */
export function unused(spell: (count: number) => string, isTaken: (name: string) => boolean): string {
  let count = 2;
  while (isTaken(spell(count))) count++;
  return spell(count);
}
