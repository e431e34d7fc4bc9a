// One column of a CSV file: reads its cells, and spells a value to be written.
import type { NewValue } from "../../change.js";
import { perRow } from "../../per-row.js";
import type { Column, Table, ValueType } from "../../table.js";
import { checkRow } from "../faults.js";
import type { Range } from "../text-file.js";
import { textOf } from "../values.js";
import type { Decimals } from "./decimals.js";
import type { Sheet } from "./sheet.js";

export class CsvColumn implements Column {
  #row = -1;
  #cell: Range | undefined;
  readonly #cellOf: (row: number) => Range | undefined;
  readonly #numberOf: (row: number) => string | undefined;
  readonly #textOf: (row: number) => string;

  constructor(
    readonly field: string,
    readonly index: number,
    private readonly table: Table,
    private readonly sheet: Sheet,
    private readonly decimals: Decimals,
    remembers = false,
  ) {
    const cellOf = (row: number): Range | undefined => sheet.cell(row, index);
    const textOf = (row: number): string => {
      const cell = this.cell(row);
      return cell ? sheet.textAt(cell) : "";
    };
    const numberOf = (row: number): string | undefined => decimals.number(row, index);
    this.#numberOf = remembers ? perRow(table.rows, numberOf) : numberOf;
    this.#cellOf = remembers ? perRow(table.rows, cellOf) : cellOf;
    this.#textOf = remembers ? perRow(table.rows, textOf) : textOf;
  }

  cell(row: number): Range | undefined {
    if (row === this.#row) return this.#cell;
    checkRow(this.table, row);
    this.#row = row;
    this.#cell = this.#cellOf(row);
    return this.#cell;
  }

  hasValue(row: number): boolean {
    const cell = this.cell(row);
    return (
      cell !== undefined &&
      cell.end - cell.start > (this.sheet.scanner.isQuoted(cell.start) ? 2 : 0)
    );
  }

  type(row: number): ValueType {
    return this.hasValue(row) ? "text" : this.cell(row) ? "null" : "absent";
  }

  text(row: number): string {
    checkRow(this.table, row);
    return this.#textOf(row);
  }

  number(row: number): string | undefined {
    checkRow(this.table, row);
    return this.#numberOf(row);
  }

  preview(_row: number, value: NewValue): string {
    if ("text" in value) return value.text;
    if ("copyOf" in value) return this.table.column(value.copyOf.field).text(value.copyOf.row);
    if ("number" in value) return this.decimals.spell(value.number, this.index);
    return typeof value.json === "number"
      ? this.decimals.spell(String(value.json), this.index)
      : textOf(value.json);
  }

  cannotHold(row: number, value: NewValue): string | undefined {
    if (!this.cell(row)) return `record ${row} ends before the column "${this.field}"`;
    return this.sheet.cannotWrite(this.preview(row, value));
  }
}
