// One column of a database's table, or a dotted path into its JSON, lists or structs.
import type { NewValue } from "../../change.js";
import { checkRow } from "../../formats/faults.js";
import { plainDecimal } from "../../formats/numbers.js";
import { fromLiteral, inside, type Value, withItems } from "../../formats/tree/value.js";
import type { Column, ValueType } from "../../table.js";
import type { CellStore } from "./cell-store.js";
import { asStored, cellOfValue, valueOfCell } from "./cells.js";
import type { Cell, ColumnInfo } from "./snapshot.js";

interface Owner {
  readonly name: string;
  readonly rows: number;
  column(field: string): SqlColumn;
}

const absent: Cell = { type: "absent", text: "" };

export class SqlColumn implements Column {
  constructor(
    readonly field: string,
    readonly info: ColumnInfo,
    /** The path inside the cell. None for the cell itself. */
    readonly keys: readonly string[],
    private readonly store: CellStore,
    private readonly table: Owner,
  ) {}

  cell(row: number): Cell {
    checkRow(this.table, row);
    const whole = { type: this.store.type(row - 1), text: this.store.text(row - 1) };
    if (this.keys.length === 0) return whole;
    const value = this.keys.reduce(inside, valueOfCell(whole));
    return value ? cellOfValue(value) : absent;
  }

  /** A whole cell, as a copy of it must be written. */
  original(row: number): Cell {
    return { ...this.cell(row), spelling: this.store.spelling(row - 1) };
  }

  hasValue(row: number): boolean {
    checkRow(this.table, row);
    return this.keys.length === 0 ? !this.store.isEmpty(row - 1) : this.cell(row).text !== "";
  }

  type(row: number): ValueType {
    checkRow(this.table, row);
    return this.keys.length === 0 ? this.store.type(row - 1) : this.cell(row).type;
  }

  text(row: number): string {
    return this.cell(row).text;
  }

  number(row: number): string | undefined {
    return this.type(row) === "number" ? plainDecimal(this.text(row)) : undefined;
  }

  resolved(value: NewValue): Value {
    if (!("copyOf" in value)) return fromLiteral(value);
    const { field, row } = value.copyOf;
    return withItems(valueOfCell(this.table.column(field).cell(row)), value.items);
  }

  preview(_row: number, value: NewValue): string {
    return asStored(this.info, cellOfValue(this.resolved(value))).text;
  }

  /** Whether its type takes a value is for the database to say: a defect that it refuses is prevented. */
  cannotHold(row: number): string | undefined {
    if (this.info.generated) return `the database computes "${this.info.name}" from other columns`;
    if (this.type(row) !== "absent") return undefined;
    return `record ${row} has nothing that could hold "${this.field}"`;
  }
}
