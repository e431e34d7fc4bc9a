// What a data file holds, as the readers of claims see it.
import { SettingError } from "../base/errors.js";
import { type FormatName, formats } from "../config/formats.js";
import { keyField } from "../data/items/pattern.js";
import { itemsOf } from "../data/items/table.js";
import type { Table } from "../data/table.js";
import type { Shape } from "../validators/presets/claims.js";

export function hasField(table: Table, field: string): boolean {
  try {
    itemsOf(table, field).column(field);
    return true;
  } catch (error) {
    if (error instanceof SettingError) return false;
    throw error;
  }
}

function keysOf(table: Table, items: string): string[] {
  const field = items === "" ? keyField : `${items}.${keyField}`;
  if (!hasField(table, field)) return [];
  const rows = itemsOf(table, field);
  const column = rows.column(field);
  return [...new Set(Array.from({ length: rows.rows }, (_, at) => column.text(at + 1)))];
}

export function shapeOf(table: Table, file: string, corpus: string): Shape {
  const whole = table.withScalars?.();
  return {
    file,
    corpus,
    fields: table.fields(),
    rows: table.rows,
    capabilities: table.capabilities,
    freeForm: !table.key && formats[table.format as FormatName].freeForm === true,
    isDocument: table.documents,
    ...(table.keyed && { keyed: true }),
    ...(whole?.documents && { whole: shapeOf(whole, file, corpus) }),
    has: (field) => hasField(table, field),
    keysOf: (field) => keysOf(table, field),
  };
}
