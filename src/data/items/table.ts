// The matches of a field with `*`, as the rows of a table. Any corruptor of values can work on it unchanged.
import { SettingError } from "../../base/errors.js";
import type { Change, FileEdit, Json, NewValue } from "../change.js";
import { checkRow, UnknownField } from "../formats/faults.js";
import type { Capabilities, Column, Place, Table } from "../table.js";
import { type Cell, ItemColumn, stepColumn } from "./column.js";
import { nestedFields } from "./fields.js";
import { type ItemIndex, indexItems } from "./item-index.js";
import { filled, hasStar, isWithin, itemsPart, keyField, matchesIn, type Step } from "./pattern.js";

function columnIfAny(table: Table, field: string, row?: number): Column | undefined {
  try {
    return table.column(field, row);
  } catch (error) {
    if (error instanceof SettingError) return undefined;
    throw error;
  }
}

/** A field with the same `*` is of the row's own item, and one without is of its record. */
export class ItemTable implements Table {
  readonly name: string;
  readonly files: readonly string[];
  readonly format: Table["format"];
  readonly capabilities: Capabilities;
  readonly documents: boolean;
  readonly form?: NonNullable<Table["form"]>;
  readonly parts?: NonNullable<Table["parts"]>;
  readonly rows: number;
  readonly #index: ItemIndex;
  readonly #columns = new Map<string, Column>();

  /** `pattern` ends in a `*`. */
  constructor(
    readonly source: Table,
    readonly pattern: string,
  ) {
    this.name = source.name;
    this.files = source.files;
    this.format = source.format;
    this.capabilities = source.capabilities;
    this.documents = source.documents;
    if (source.form) this.form = source.form;
    if (source.parts) this.parts = source.parts;
    this.#index = indexItems(source, pattern);
    this.rows = this.#index.records.length;
  }

  /** The row, in `source`, of the record that holds an item. */
  recordOf(item: number): number {
    checkRow(this, item);
    return this.#index.records[item - 1] as number;
  }

  /** What each `*` stands for at this item. */
  stepsOf(item: number): readonly Step[] {
    return this.#index.steps[this.#index.paths[item - 1] as number] ?? [];
  }

  /** Whether no later item lies in the same list or object. */
  isLast(item: number): boolean {
    if (item === this.rows || this.recordOf(item + 1) !== this.recordOf(item)) return true;
    const next = this.stepsOf(item + 1);
    return this.stepsOf(item)
      .slice(0, -1)
      .some((step, at) => step !== next[at]);
  }

  /** Whether a field has one cell for each item. */
  reaches(field: string): boolean {
    return isWithin(this.pattern, itemsPart(field));
  }

  /** A field's own path at this item: "turns.2.text". */
  pathOf(item: number, field: string): string {
    return this.reaches(field) ? filled(field, this.stepsOf(item)) : field;
  }

  fields(): readonly string[] {
    const container = this.pattern.slice(0, this.pattern.indexOf("*"));
    const ofRecord = this.source.fields().filter((field) => !`${field}.`.startsWith(container));
    return [...nestedFields(this.source).filter((field) => this.reaches(field)), ...ofRecord];
  }

  column(field: string): Column {
    const column = this.#columns.get(field) ?? this.#open(field);
    this.#columns.set(field, column);
    return column;
  }

  /** The item itself. */
  record(item: number): Json {
    const record = this.source.record(this.recordOf(item));
    const steps = this.stepsOf(item);
    const matches = matchesIn(record, this.pattern.split("."));
    return matches.find((one) => one.steps.every((step, at) => step === steps[at]))?.value ?? null;
  }

  place(item: number): Place {
    return this.source.place(this.recordOf(item));
  }

  span(item: number, field = this.pattern): ReturnType<Table["span"]> {
    if (this.column(field).type(item) === "absent") return undefined;
    return this.source.span(this.recordOf(item), this.pathOf(item, field));
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return this.source.edits([...changes].flatMap((change) => this.concrete(change)));
  }

  /** A change of items, as changes of `source`. */
  concrete(change: Change): Change[] {
    if (change.kind === "bytes") return [change];
    if (change.kind === "unset") return [{ ...change, ...this.#cellAt(change) }];
    if (change.kind === "set")
      return [{ ...change, ...this.#cellAt(change), value: this.#concreteValue(change.value) }];
    if (change.kind === "drop-column") return this.#unsetAll(change.field);
    throw new SettingError(
      ["field"],
      `"${this.pattern}" names items, and this corruptor changes whole records or columns. Name a field without \`*\`.`,
    );
  }

  #unsetAll(field: string): Change[] {
    const column = this.column(field);
    return Array.from({ length: this.rows }, (_, at) => at + 1)
      .filter((row) => column.type(row) !== "absent")
      .flatMap((row) => this.concrete({ kind: "unset", row, field }));
  }

  #cellAt({ row, field }: { row: number; field: string }): { row: number; field: string } {
    // Reading it checks the field's name, and makes its path known to `source`.
    this.column(field).type(row);
    return { row: this.recordOf(row), field: this.pathOf(row, field) };
  }

  #concreteValue(value: NewValue): NewValue {
    return "copyOf" in value ? { ...value, copyOf: this.#cellAt(value.copyOf) } : value;
  }

  #open(field: string): Column {
    const concrete = (value: NewValue): NewValue => this.#concreteValue(value);
    if (!hasStar(field) || !this.reaches(field)) {
      const column = this.source.column(field);
      return new ItemColumn(field, (item) => ({ column, row: this.recordOf(item) }), concrete);
    }
    if (field === `${itemsPart(field)}.${keyField}`) {
      const depth = field.split(".").filter((part) => part === "*").length;
      return stepColumn(field, (item) => String(this.stepsOf(item)[depth - 1]));
    }
    const column = new ItemColumn(field, this.#cellsOf(field), concrete);
    for (let item = 1; item <= this.rows; item++) if (column.type(item) !== "absent") return column;
    if (this.source.rows === 0) return column;
    throw new UnknownField(this.name, field, [
      ...nestedFields(this.source),
      ...this.source.fields(),
    ]);
  }

  #cellsOf(field: string): (item: number) => Cell {
    const byPath = new Map<number, Column | undefined>();
    return (item) => {
      const row = this.recordOf(item);
      const path = this.#index.paths[item - 1] as number;
      if (!byPath.has(path))
        byPath.set(path, columnIfAny(this.source, this.pathOf(item, field), row));
      return { column: byPath.get(path), row };
    };
  }
}

const opened = new WeakMap<Table, Map<string, ItemTable>>();

/** The table whose rows are the matches of `pattern`. Gates share it, since finding them reads every record. */
export function itemTable(source: Table, pattern: string): ItemTable {
  const tables = opened.get(source) ?? new Map<string, ItemTable>();
  const table = tables.get(pattern) ?? new ItemTable(source, pattern);
  opened.set(source, tables.set(pattern, table));
  return table;
}

/** The table of records that a table of items was made from; any other table is its own. */
export function recordsOf(table: Table): Table {
  return table instanceof ItemTable ? table.source : table;
}

/**
 * The table with a row for each value of these fields: the items that their `*` stands for, or else all the records.
 * A key that is really named `*` wins.
 */
export function itemsOf(table: Table, ...fields: readonly string[]): Table {
  const source = recordsOf(table);
  if (!source.capabilities.nesting) return source;
  const [deepest, ...others] = fields
    .filter((field) => hasStar(field) && !columnIfAny(source, field))
    .map(itemsPart)
    .sort((a, b) => b.length - a.length);
  if (deepest === undefined) return source;
  const apart = others.find((other) => !isWithin(deepest, other));
  if (apart === undefined) return itemTable(source, deepest);
  throw new SettingError(
    ["field"],
    `"${deepest}" and "${apart}" are items of different lists, so they cannot be paired. Name one item of either, such as "${filled(apart, [0])}".`,
  );
}
