// One column of a sheet: reads its cells, and makes the cell for a new value.
import type { NewValue } from "../../change.js";
import type { Column, ValueType } from "../../table.js";
import { checkRow } from "../faults.js";
import { plainDecimal } from "../numbers.js";
import { type Cell, cellLike, cellWith, unwritable, valueIn } from "./cells.js";
import type { Layout } from "./layout.js";
import type { Workbook } from "./workbook.js";

export interface Sheet {
  readonly name: string;
  readonly rows: number;
  readonly layout: Layout;
  column(field: string): XlsxColumn;
}

/** The cell that would hold `value` in the place of `old`. */
export function cellFor(table: Sheet, old: Cell | undefined, value: NewValue): Cell {
  const { book } = table.layout.grid;
  if (!("copyOf" in value)) return cellWith(value, old, book);
  return cellLike(table.column(value.copyOf.field).cell(value.copyOf.row), old, book);
}

export class XlsxColumn implements Column {
  readonly #book: Workbook;

  /** `index` is the sheet's column, from 0. */
  constructor(
    readonly field: string,
    readonly index: number,
    private readonly table: Sheet,
  ) {
    this.#book = table.layout.grid.book;
  }

  cell(row: number): Cell | undefined {
    checkRow(this.table, row);
    return this.table.layout.records[row - 1]?.cells[this.index];
  }

  hasValue(row: number): boolean {
    return this.type(row) !== "null";
  }

  type(row: number): ValueType {
    return valueIn(this.cell(row), this.#book).type;
  }

  text(row: number): string {
    return valueIn(this.cell(row), this.#book).text;
  }

  number(row: number): string | undefined {
    return this.type(row) === "number" ? plainDecimal(this.text(row)) : undefined;
  }

  preview(row: number, value: NewValue): string {
    return valueIn(cellFor(this.table, this.cell(row), value), this.#book).text;
  }

  cannotHold(row: number, value: NewValue): string | undefined {
    const old = this.cell(row);
    if (old?.formula) return `"${this.field}" is worked out by a formula in record ${row}`;
    return "copyOf" in value ? undefined : unwritable(cellFor(this.table, old, value));
  }
}
