// One field through all the parts of a table.
import { SettingError } from "../../../base/errors.js";
import { tableWords } from "../../../base/text.js";
import type { NewItem, NewValue } from "../../change.js";
import type { Column, ValueType } from "../../table.js";
import { type Value, withItems } from "../tree/value.js";
import { type Literal, literalOf, textOf } from "../values.js";
import type { Part } from "./part.js";

export interface Parted {
  partOf(row: number): Part;
  column(field: string): PartsColumn;
}

function previewOf(value: NewValue): string {
  if ("text" in value) return value.text;
  if ("number" in value) return value.number;
  return "json" in value ? textOf(value.json) : "";
}

/** A field that no record of this part has. */
function absentColumn(field: string, { table }: Part): Column {
  return {
    field,
    hasValue: () => false,
    type: () => "absent",
    text: () => "",
    number: () => undefined,
    preview: (_row, value) => previewOf(value),
    cannotHold: () => `no record of ${tableWords(table.name)} has "${field}"`,
  };
}

export function partitionIsFixed(field: string): string {
  return `"${field}" is a partition, which is the name of a folder and not a cell`;
}

/** A field whose value is in the name of the part's folder. */
function partitionColumn(field: string, { table, partition }: Part): Column {
  const value = partition[field] ?? null;
  const isNumber = typeof value === "number";
  const typeOfValue = isNumber && table.capabilities.types !== "none" ? "number" : "text";
  return {
    field,
    hasValue: () => value !== null,
    type: () => (value === null ? "null" : typeOfValue),
    text: () => textOf(value),
    number: () => (isNumber ? String(value) : undefined),
    preview: (_row, given) => previewOf(given),
    cannotHold: () => partitionIsFixed(field),
  };
}

/** Undefined where the part has no such field. `row` is a record that it is wanted for. */
export function ownColumn(field: string, part: Part, row?: number): Column | undefined {
  if (Object.hasOwn(part.partition, field)) return partitionColumn(field, part);
  // An empty list of records would take any name for a field.
  if (part.table.rows === 0 && part.table.capabilities.absentKeys) return undefined;
  try {
    return part.table.column(field, row === undefined ? undefined : row - part.offset);
  } catch (error) {
    if (error instanceof SettingError) return undefined;
    throw error;
  }
}

export class PartsColumn implements Column {
  readonly #columns = new Map<Part, Column>();

  constructor(
    readonly field: string,
    private readonly table: Parted,
    /** It is asked only about records that its path was made for, so no part need search for one. */
    private readonly isForRow: boolean,
  ) {}

  hasValue(row: number): boolean {
    const part = this.table.partOf(row);
    return this.#in(part, row).hasValue(row - part.offset);
  }

  type(row: number): ValueType {
    const part = this.table.partOf(row);
    return this.#in(part, row).type(row - part.offset);
  }

  text(row: number): string {
    const part = this.table.partOf(row);
    return this.#in(part, row).text(row - part.offset);
  }

  number(row: number): string | undefined {
    const part = this.table.partOf(row);
    return this.#in(part, row).number(row - part.offset);
  }

  preview(row: number, value: NewValue): string {
    const part = this.table.partOf(row);
    return this.#in(part, row).preview(row - part.offset, valueFor(this.table, part, value));
  }

  cannotHold(row: number, value: NewValue): string | undefined {
    const part = this.table.partOf(row);
    return this.#in(part, row).cannotHold(row - part.offset, valueFor(this.table, part, value));
  }

  /** What a cell holds, in a form that another part can be given without loss. */
  literal(row: number, items?: readonly NewItem[]): Literal {
    const part = this.table.partOf(row);
    const column: Column & { value?(row: number): Value | undefined } = this.#in(part, row);
    const held = column.value?.(row - part.offset);
    return { ...literalOf(column, row - part.offset), exact: held && withItems(held, items) };
  }

  #in(part: Part, row: number): Column {
    const known = this.#columns.get(part);
    if (known) return known;
    const column =
      ownColumn(this.field, part, this.isForRow ? row : undefined) ??
      absentColumn(this.field, part);
    this.#columns.set(part, column);
    return column;
  }
}

/** A value as one part must be given it, since a part knows only its own records. */
export function valueFor(table: Parted, part: Part, value: NewValue): NewValue {
  if (!("copyOf" in value)) return value;
  const { row, field } = value.copyOf;
  const column = table.column(field);
  const isOwn =
    table.partOf(row) === part &&
    !Object.hasOwn(part.partition, field) &&
    column.type(row) !== "absent";
  if (isOwn) return { ...value, copyOf: { row: row - part.offset, field } };
  return column.literal(row, value.items);
}
