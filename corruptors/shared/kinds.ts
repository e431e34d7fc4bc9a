// Tells the cells that hold a number, a date or a boolean from plain text.
import type { Column, Table } from "../../src/plugin.js";
import { isDate } from "./date-spelling.js";
import { roughNumber } from "./numbers.js";
import { byText, firstRow, once } from "./rows.js";

/** Tells the cells that hold a number, a date or a boolean, also where the format calls them all text. */
export function typedCells(table: Table, column: Column): (row: number) => boolean {
  // NO and F are booleans only among their own kind: elsewhere they are Norway and a grade.
  const allFlags = once(() =>
    [/^(yes|no)?$/i, /^[yn]?$/i, /^[tf]?$/i].some(
      (flag) => !firstRow(table.rows, (row) => !flag.test(column.text(row))),
    ),
  );
  const spellsOne = byText(column, (row) => {
    const text = column.text(row);
    return (
      roughNumber(column, row) !== undefined ||
      isDate(text) ||
      /^(true|false)$/i.test(text) ||
      allFlags()
    );
  });
  return (row) => {
    if (!column.hasValue(row)) return false;
    const type = column.type(row);
    return type === "text"
      ? spellsOne(row)
      : type === "number" || type === "date" || type === "boolean";
  };
}
