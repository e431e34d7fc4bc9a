// The name by which people know a record: its key, or its id.
import { shortened } from "../base/text.js";
import { keyField } from "../data/items/pattern.js";
import type { Table } from "../data/table.js";

const longestName = 80;

/** Gives a row's name, if it has one. */
export function recordNames(table: Table): (row: number) => string | undefined {
  const key = table.key?.map((name) => table.column(name)) ?? [];
  if (key.length > 0) {
    const textOf = (row: number): string => key.map((column) => column.text(row)).join(", ");
    return (row) => (row > table.rows ? undefined : shortened(textOf(row), longestName));
  }
  const field = table.keyed ? keyField : table.fields().find((name) => /^_?id$/i.test(name));
  if (field === undefined) return () => undefined;
  const column = table.column(field);
  return (row) => {
    if (row > table.rows || !column.hasValue(row) || column.type(row) === "list") return undefined;
    return shortened(column.text(row), longestName);
  };
}
