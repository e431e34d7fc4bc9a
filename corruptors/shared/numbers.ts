// Reads and writes numbers in the type that their cell has.
import type { Column, NewValue, Table } from "../../src/plugin.js";

/** The column, with "19.90" in a typed format read as the number that it stands for. */
export function withQuotedNumbers(table: Table, column: Column): Column {
  if (table.capabilities.types === "none") return column;
  const quoted = (row: number) =>
    column.type(row) === "text" ? /^-?\d+(\.\d+)?$/.exec(column.text(row))?.[0] : undefined;
  return {
    field: column.field,
    hasValue: (row) => column.hasValue(row),
    type: (row) => column.type(row),
    text: (row) => column.text(row),
    number: (row) => column.number(row) ?? quoted(row),
    preview: (row, value) => column.preview(row, value),
    cannotHold: (row, value) => column.cannotHold(row, value),
  };
}

/** Whether the cell is text in a table that could have held a number or a boolean there. */
export function isTypedText(table: Table, column: Column, row: number): boolean {
  return table.capabilities.types !== "none" && column.type(row) === "text";
}

/** Digits in the cell's own type: a number that was quoted stays quoted, and a decimal comma stays a comma. */
export function numberFor(table: Table, column: Column, row: number, digits: string): NewValue {
  return isTypedText(table, column, row) ? { text: digits } : { number: digits };
}

/** The cell's number, for work that does not turn on whether 1,234 is above a thousand. */
export function roughNumber(column: Column, row: number): string | undefined {
  try {
    return column.number(row);
  } catch {
    return column.text(row).replace(/[^\d-]/g, "");
  }
}
