// Reads the items of a field that holds lists.

import { type Column, SettingError, type Table } from "../../src/plugin.js";
import { cannotHold } from "./cells.js";
import { columnIfAny, name } from "./options.js";
import { firstRow } from "./rows.js";
import { nameOf } from "./shown.js";

export const listField = name.describe("A field that holds a list.");

interface Lists {
  column: Column;
  /** A column for each item of this row's list, or for one field of each. Undefined where it holds no list. */
  itemsAt(row: number, inner?: string): Column[] | undefined;
}

export function listsOf(table: Table, field: string): Lists {
  if (!table.capabilities.nesting) throw cannotHold(table, "its cells hold no lists");
  const column = table.column(field);
  const isList = (row: number): boolean => column.type(row) === "list";
  if (!firstRow(table.rows, isList) && firstRow(table.rows, (row) => column.hasValue(row))) {
    throw new SettingError(
      ["field"],
      `"${field}" in ${nameOf(table)} holds no lists. Name the list itself, and not its items.`,
    );
  }
  const known = new Map<string, Column | undefined>();
  const columnAt = (path: string, row: number): Column | undefined => {
    if (!known.has(path)) known.set(path, columnIfAny(table, path, row));
    return known.get(path);
  };
  return {
    column,
    itemsAt(row, inner) {
      if (!isList(row)) return undefined;
      const items: Column[] = [];
      for (let place = 0; ; place++) {
        const item = columnAt(`${field}.${place}`, row);
        if (!item || item.type(row) === "absent") return items;
        const wanted = inner === undefined ? item : columnAt(`${item.field}.${inner}`, row);
        if (wanted) items.push(wanted);
      }
    },
  };
}

export function allDiffer(items: readonly Column[], row: number): boolean {
  return new Set(items.map((item) => item.text(row))).size === items.length;
}
