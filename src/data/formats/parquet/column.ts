// One field of a Parquet file, as a column of a table.
import type { NewValue } from "../../change.js";
import type { Column, Table, ValueType } from "../../table.js";
import { checkRow } from "../faults.js";
import { plainDecimal } from "../numbers.js";
import { fromLiteral, inside, shownValue, type Value, withItems } from "../tree/value.js";
import { assemble, Misfit, none, shred } from "./dremel.js";
import type { ParquetFile } from "./file.js";
import type { Shape } from "./schema.js";

interface Owner extends Table {
  readonly file: ParquetFile;
  column(field: string): ParquetColumn;
}

export class ParquetColumn implements Column {
  /** The top-level field that holds it. */
  readonly top: Shape;

  constructor(
    readonly field: string,
    readonly keys: readonly string[],
    private readonly shape: Shape,
    private readonly table: Owner,
  ) {
    this.top = table.file.fields.get(keys[0] as string) as Shape;
  }

  /** Undefined where what would hold it is null, or too short a list. */
  value(row: number): Value | undefined {
    checkRow(this.table, row);
    return this.keys.slice(1).reduce(inside, this.table.file.value(this.top, row));
  }

  hasValue(row: number): boolean {
    const type = this.type(row);
    return type !== "null" && type !== "absent" && (type !== "text" || this.text(row) !== "");
  }

  type(row: number): ValueType {
    const { top, table } = this;
    if (top.kind !== "leaf") return this.value(row)?.type ?? "absent";
    checkRow(table, row);
    const group = table.file.groupOf(row);
    return table.file.chunk(group, top).definitions[row - 1 - group.first] === top.level
      ? top.cell.type
      : "null";
  }

  text(row: number): string {
    const { top, table } = this;
    if (top.kind !== "leaf") return shownValue(this.value(row) ?? none);
    checkRow(table, row);
    const group = table.file.groupOf(row);
    const bytes = table.file.chunk(group, top).bytesAt(row - 1 - group.first);
    return bytes ? top.cell.read(bytes) : "";
  }

  number(row: number): string | undefined {
    return this.type(row) === "number" ? plainDecimal(this.text(row)) : undefined;
  }

  resolved(value: NewValue): Value {
    return "copyOf" in value
      ? withItems(
          this.table.column(value.copyOf.field).value(value.copyOf.row) ?? none,
          value.items,
        )
      : fromLiteral(value);
  }

  /** A float is rounded to its width, and a decimal is padded to its scale. */
  preview(_row: number, value: NewValue): string {
    const stored = this.#stored(value);
    return shownValue(stored instanceof Misfit ? this.resolved(value) : stored);
  }

  cannotHold(row: number, value: NewValue): string | undefined {
    if (this.type(row) === "absent")
      return `record ${row} has nothing that could hold "${this.field}"`;
    const stored = this.#stored(value);
    return stored instanceof Misfit
      ? `the Parquet column "${this.field}" ${stored.message}`
      : undefined;
  }

  #stored(value: NewValue): Value | Misfit {
    try {
      const slots = shred(this.shape, this.resolved(value));
      return assemble(this.shape, (leaf) => slots.get(leaf) ?? []);
    } catch (error) {
      if (error instanceof Misfit) return error;
      throw error;
    }
  }
}
