// Compiles a defect's changes into an edit of one table, in terms that every engine can carry out.
import { type Change, ConflictingChanges, type NewValue } from "../../change.js";
import { type ChangeOf, recordsAndColumns } from "../../formats/editor.js";
import { checkRow, unsupported } from "../../formats/faults.js";
import { fromLiteral } from "../../formats/tree/value.js";
import { columnIn, literalOf, type Neighbours } from "../../formats/values.js";
import { asStored, cellOfValue, cellWith, noValue } from "./cells.js";
import type { SqlColumn } from "./column.js";
import { type Cell, type ColumnInfo, identifier, literal, writable } from "./snapshot.js";
import { hasNoBytes, type SqlTable } from "./table.js";

/** Rows that get new values in the same columns. One statement writes all of a row, so no constraint sees half of it. */
export interface Updates {
  columns: ColumnInfo[];
  rows: { row: number; cells: Cell[] }[];
}

export const batchRows = 5000;

export class TableEdit {
  readonly dropped = new Set<number>();
  /** Each has a cell for every column that can be written. */
  readonly added: Cell[][] = [];
  /** Statements that change the table itself. */
  readonly alterations: string[] = [];
  /** The table goes. */
  removed = false;
  /** By column and row. */
  readonly #cells = new Map<ColumnInfo, Map<number, Cell>>();
  /** What was written at each dotted path, by row and path. */
  readonly #inner = new Map<string, string>();

  constructor(readonly table: SqlTable) {}

  static of(table: SqlTable, changes: Iterable<Change>, neighbours: Neighbours): TableEdit {
    const edit = new TableEdit(table);
    for (const change of changes) edit.#take(change, neighbours);
    edit.#settle();
    return edit;
  }

  get changedColumns(): ColumnInfo[] {
    return [...this.#cells.keys()];
  }

  /** The cells and rows that it changes. */
  get size(): number {
    const cells = [...this.#cells.values()].reduce((sum, { size }) => sum + size, 0);
    return cells + this.dropped.size + this.added.length;
  }

  get changesSchema(): boolean {
    return this.removed || this.alterations.length > 0;
  }

  get changesData(): boolean {
    return this.changesSchema || this.size > 0;
  }

  /** In batches. */
  *updates(): Generator<Updates> {
    const all = [...this.#cells];
    const groups = new Map<string, Updates>();
    for (const [first, [, own]] of all.entries()) {
      for (const row of own.keys()) {
        const held = all.filter(([, cells]) => cells.has(row));
        if (held[0] !== all[first]) continue;
        const key = held.map(([{ name }]) => name).join("\0");
        const group = groups.get(key) ?? { columns: held.map(([column]) => column), rows: [] };
        groups.set(key, group);
        group.rows.push({ row, cells: held.map(([, cells]) => cells.get(row) as Cell) });
        if (group.rows.length < batchRows) continue;
        groups.delete(key);
        yield group;
      }
    }
    yield* groups.values();
  }

  #take(change: Change, neighbours: Neighbours): void {
    const { table } = this;
    const alter = (how: string): number =>
      this.alterations.push(`ALTER TABLE ${table.info.sql} ${how}`);
    switch (change.kind) {
      case "set":
        this.#set(change);
        break;
      case "drop-record":
        checkRow(table, change.row);
        this.dropped.add(change.row);
        break;
      case "drop-all-records":
        for (let row = 1; row <= table.rows; row++) this.dropped.add(row);
        break;
      case "append-record":
        this.added.push(this.#copy(change, neighbours));
        break;
      case "drop-column":
        alter(`DROP COLUMN ${this.#whole(change.field)}`);
        break;
      case "rename-column":
        if (change.to !== change.field)
          alter(`RENAME COLUMN ${this.#whole(change.field)} TO ${identifier(change.to)}`);
        break;
      case "retype-column":
        if (table.column(change.field).info.kind !== change.to) alter(this.#retyped(change));
        break;
      case "add-column":
        alter(`ADD COLUMN ${this.#newColumn(change)}`);
        break;
      case "delete-file":
        this.removed = true;
        break;
      default:
        throw unsupported(table.name, reasons[change.kind] ?? `"${change.kind}" is no change`);
    }
  }

  #set({ row, field, value }: ChangeOf<"set">): void {
    const column = this.table.column(field);
    const reason = column.cannotHold(row);
    if (reason) throw unsupported(this.table.name, reason);
    const cells = this.#cells.get(column.info) ?? new Map<number, Cell>();
    this.#cells.set(column.info, cells);
    const earlier = cells.get(row);
    const cell = this.#written(column, row, value, earlier);
    let clashes = earlier !== undefined && !isSame(earlier, cell);
    if (column.keys.length > 0) {
      const text = column.preview(row, value);
      clashes = (this.#inner.get(`${row}.${field}`) ?? text) !== text;
      this.#inner.set(`${row}.${field}`, text);
    }
    if (clashes) throw new ConflictingChanges(`two values for "${field}" in record ${row}`);
    cells.set(row, cell);
  }

  /** The whole cell, with this value in it. */
  #written(column: SqlColumn, row: number, value: NewValue, earlier: Cell | undefined): Cell {
    const { info, keys } = column;
    const donor = "copyOf" in value && !value.items ? value.copyOf : undefined;
    if (keys.length === 0 && donor?.field === info.name) return column.original(donor.row);
    if (keys.length === 0) return asStored(info, cellOfValue(column.resolved(value)));
    const whole = earlier ?? this.table.column(info.name).original(row);
    return cellWith(whole, keys, column.resolved(value));
  }

  #copy({ row, from, set = {} }: ChangeOf<"append-record">, neighbours: Neighbours): Cell[] {
    const { table } = this;
    const source = from === undefined ? undefined : neighbours(from);
    // An empty table has no record to start from.
    const isBlank = !source && table.rows === 0;
    if (!isBlank) checkRow(source ?? table, row);
    const columns = writable(table.info);
    if (source && !columns.some(({ name }) => columnIn(source, name)))
      throw unsupported(table.name, `it shares no field with ${source.name}`);
    const cells = columns.map((info) => {
      if (isBlank) return noValue;
      if (!source) return table.column(info.name).original(row);
      const column = columnIn(source, info.name);
      return column ? asStored(info, cellOfValue(fromLiteral(literalOf(column, row)))) : noValue;
    });
    for (const [field, value] of Object.entries(set)) {
      const column = table.column(field);
      const at = columns.indexOf(column.info);
      if (at >= 0) cells[at] = this.#written(column, row, value, cells[at]);
    }
    return cells;
  }

  #whole(field: string): string {
    if (this.table.column(field).keys.length === 0) return identifier(field);
    const reason = `"${field}" lies inside a column; only a whole one is dropped or renamed`;
    throw unsupported(this.table.name, reason);
  }

  #retyped({ field, to }: ChangeOf<"retype-column">): string {
    if (this.table.format === "sqlite")
      throw unsupported(this.table.name, "SQLite cannot give a column another type");
    const column = this.#whole(field);
    const text = `CAST(${column} AS TEXT)`;
    return `ALTER COLUMN ${column} TYPE ${to} USING ${to === "text" ? text : `length(${text})`}`;
  }

  #newColumn({ field, value }: ChangeOf<"add-column">): string {
    if (columnIn(this.table, field))
      throw unsupported(this.table.name, `it has a field "${field}" already`);
    const { type, text } =
      "copyOf" in value
        ? this.table.column(value.copyOf.field).cell(value.copyOf.row)
        : cellOfValue(fromLiteral(value));
    const sqlType = type === "number" ? "DOUBLE PRECISION" : "TEXT";
    return `${identifier(field)} ${sqlType} DEFAULT ${type === "null" ? "NULL" : literal(text)}`;
  }

  #settle(): void {
    for (const [info, cells] of this.#cells) {
      const column = this.table.column(info.name);
      for (const [row, cell] of cells) {
        if (this.dropped.has(row)) throw new ConflictingChanges(`two changes touch record ${row}`);
        if (isSame(cell, column.cell(row))) cells.delete(row);
      }
      if (cells.size === 0) this.#cells.delete(info);
    }
    if (this.changesSchema && this.size > 0) throw recordsAndColumns();
  }
}

const reasons: Partial<Record<Change["kind"], string>> = {
  unset: "every row of a table has every column, so a key cannot be absent",
  "swap-records": "the rows of a table have no order but that of their key",
  bytes: hasNoBytes,
};

function isSame(one: Cell, other: Cell): boolean {
  return one.type === other.type && one.text === other.text;
}
