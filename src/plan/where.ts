import { SettingError } from "../base/errors.js";
import type { CorruptorConfig } from "../config/schema.js";
import type { Column, Table } from "../corpus/table.js";

type Where = NonNullable<CorruptorConfig["where"]>;
type Scalar = string | number | boolean | null;

function holds(column: Column, row: number, value: Scalar): boolean {
  if (value === null || value === "") return !column.hasValue(row);
  if (typeof value === "number") return Number(column.number(row) ?? Number.NaN) === value;
  // YAML reads `true` as a boolean, where a spreadsheet wrote TRUE.
  if (typeof value === "boolean") return column.text(row).toLowerCase() === String(value);
  return column.text(row) === value;
}

/** Whether a record has, in every field that `where` names, one of the values given. */
export function narrowing(table: Table, where: Where): (row: number) => boolean {
  const conditions = Object.entries(where).map(([field, values]) => {
    try {
      return { column: table.column(field), values: [values].flat() };
    } catch (error) {
      throw error instanceof SettingError ? new SettingError(["where", field], error.message) : error;
    }
  });
  return (row) => conditions.every(({ column, values }) => values.some((value) => holds(column, row, value)));
}
