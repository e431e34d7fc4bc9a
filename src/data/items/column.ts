// One field of every item, read through the column of each item's own path.
import type { NewValue } from "../change.js";
import type { Column, ValueType } from "../table.js";

/** A cell of the table of records. It has no column where no record has its path. */
export interface Cell {
  column: Column | undefined;
  row: number;
}

export class ItemColumn implements Column {
  constructor(
    readonly field: string,
    private readonly cellOf: (item: number) => Cell,
    /** Makes a value that copies from an item one that copies from its record. */
    private readonly concrete: (value: NewValue) => NewValue,
  ) {}

  hasValue(item: number): boolean {
    const { column, row } = this.cellOf(item);
    return column?.hasValue(row) ?? false;
  }

  type(item: number): ValueType {
    const { column, row } = this.cellOf(item);
    return column?.type(row) ?? "absent";
  }

  text(item: number): string {
    const { column, row } = this.cellOf(item);
    return column?.text(row) ?? "";
  }

  number(item: number): string | undefined {
    const { column, row } = this.cellOf(item);
    return column?.number(row);
  }

  preview(item: number, value: NewValue): string {
    const { column, row } = this.cellOf(item);
    return column?.preview(row, this.concrete(value)) ?? "";
  }

  cannotHold(item: number, value: NewValue): string | undefined {
    const { column, row } = this.cellOf(item);
    if (!column) return `record ${row} has nothing that could hold "${this.field}"`;
    return column.cannotHold(row, this.concrete(value));
  }
}

/** The key of each item, or its place in its list. It is there to be read, by `where` or `references`. */
export function stepColumn(field: string, textOf: (item: number) => string): Column {
  return {
    field,
    hasValue: (item) => textOf(item) !== "",
    type: () => "text",
    text: textOf,
    number: (item) => (/^\d+$/.test(textOf(item)) ? textOf(item) : undefined),
    preview: textOf,
    cannotHold: () => "only a record's own key can be changed, and not that of an item",
  };
}
