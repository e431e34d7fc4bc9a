// Reads several fields as one key.
import type { Column, Table } from "../../src/plugin.js";
import { columnAt } from "./options.js";

/** One field or several, read as one value. */
interface Key {
  columns: Column[];
  /** Whether every part has a value. */
  isWhole(row: number): boolean;
  text(row: number): string;
  shown(row: number): string;
}

export function keyOf(table: Table, fields: readonly string[], option = "field"): Key {
  const columns = [...new Set(fields)].map((field) => columnAt(table, field, option));
  const parts = (row: number) => columns.map((column) => column.text(row));
  const [only] = columns;
  return {
    columns,
    isWhole: (row) => columns.every((column) => column.hasValue(row)),
    text:
      only && columns.length === 1 ? (row) => only.text(row) : (row) => JSON.stringify(parts(row)),
    shown: (row) => parts(row).join(", "),
  };
}
