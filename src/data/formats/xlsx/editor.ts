// Makes changes to a sheet's cells and rows. The workbook's other parts stay as they are.
import { ConflictingChanges, type NewValue } from "../../change.js";
import type { Table } from "../../table.js";
import { type ChangeOf, type Editor, recordsAndColumns } from "../editor.js";
import { unsupported } from "../faults.js";
import { Patch } from "../patch.js";
import { columnIn, literalOf, type Neighbours } from "../values.js";
import { pack } from "./archive.js";
import { type Cell, unwritable, valueIn } from "./cells.js";
import { cellFor, type Sheet, type XlsxColumn } from "./column.js";
import { type Cells, columnLimit, type Row, rowLimit } from "./grid.js";
import type { Layout } from "./layout.js";
import { type PlacedRow, sheetXml } from "./write.js";

type Xlsx = Sheet & Table & { bytes: Buffer; neighbours: Neighbours };

export class XlsxEditor implements Editor {
  readonly patch: Patch;
  readonly #layout: Layout;
  /** The cells of each row that has changed. */
  readonly #changed = new Map<Row, Cells>();
  readonly #swapped = new Map<Row, Row>();
  readonly #droppedRows = new Set<Row>();
  readonly #addedRows: Cells[] = [];
  readonly #droppedColumns = new Set<number>();
  #addedColumns = 0;

  constructor(private readonly table: Xlsx) {
    this.patch = new Patch(table, (name) => (name === table.name ? table.bytes : undefined));
    this.#layout = table.layout;
  }

  set({ row, field, value }: ChangeOf<"set">): void {
    const column: XlsxColumn = this.table.column(field);
    const reason = column.cannotHold(row, value);
    if (reason) throw unsupported(this.table.name, reason);
    this.#put(this.#record(row), column.index, cellFor(this.table, column.cell(row), value));
  }

  unset(): void {
    throw unsupported(
      this.table.name,
      "every row of a sheet has every column, so a key cannot be absent",
    );
  }

  dropRecord(row: number): void {
    this.#droppedRows.add(this.#record(row));
  }

  appendRecord({ row, from, set = {} }: ChangeOf<"append-record">): void {
    const source = from === undefined ? this.table : this.table.neighbours(from);
    const cells =
      source === this.table ? this.#fieldsOf(this.#record(row)) : this.#foreign(source, row);
    for (const [field, value] of Object.entries(set)) {
      const { index }: XlsxColumn = this.table.column(field);
      cells[index] = this.#filled(cells[index], value);
    }
    this.#addedRows.push(cells);
  }

  swapRecords(row: number, other: number): void {
    if (row === other) return;
    const one = this.#record(row);
    const two = this.#record(other);
    if ((this.#swapped.get(one) ?? two) !== two || (this.#swapped.get(two) ?? one) !== one)
      throw new ConflictingChanges("a record changes places twice");
    this.#swapped.set(one, two).set(two, one);
  }

  dropColumn(field: string): void {
    const { index }: XlsxColumn = this.table.column(field);
    this.#droppedColumns.add(index);
    if (this.#droppedColumns.size === this.#layout.names.length)
      throw unsupported(this.table.name, "a sheet needs at least one column");
  }

  addColumn(field: string, value: NewValue): void {
    const { header, records, left, names, grid } = this.#layout;
    const index = left + names.length + this.#addedColumns++;
    const rows = header ? [header, ...records] : records;
    const isTaken = ({ cells }: Row): boolean => valueIn(cells[index], grid.book).type !== "null";
    if (index >= columnLimit || rows.some(isTaken))
      throw unsupported(this.table.name, "the column after the last is not free");
    if (header) this.#put(header, index, this.#name(field, header.cells[index - 1]));
    for (const record of records) this.#put(record, index, this.#filled(undefined, value));
  }

  renameColumn(field: string, to: string): void {
    const { header } = this.#layout;
    if (!header) throw unsupported(this.table.name, "it has no header");
    const { index }: XlsxColumn = this.table.column(field);
    this.#put(header, index, this.#name(to, header.cells[index]));
  }

  finish(): void {
    const recordsChange = this.#addedRows.length + this.#droppedRows.size > 0;
    if (recordsChange && this.#droppedColumns.size + this.#addedColumns > 0)
      throw recordsAndColumns();
    const { grid } = this.#layout;
    const rows = this.#placedRows();
    if ((rows.at(-1)?.number ?? 0) > rowLimit)
      throw unsupported(this.table.name, "the sheet is full");
    const xml = sheetXml(grid, rows);
    if (xml === grid.xml) return;
    const bytes = pack({ ...grid.book.parts, [grid.entry.part]: Buffer.from(xml) });
    this.patch.splice(this.table.name, { start: 0, end: this.table.bytes.length, bytes });
  }

  /** The rows close up over a dropped one, since readers take an empty row for a record of nulls. */
  #placedRows(): PlacedRow[] {
    const { grid, header, records } = this.#layout;
    const last = records.at(-1) ?? header;
    const placed: PlacedRow[] = [];
    let shift = 0;
    for (const row of grid.rows) {
      if (this.#droppedRows.has(row)) shift--;
      else placed.push({ like: row, number: row.number + shift, cells: this.#cellsFor(row) });
      if (row !== last) continue;
      for (const cells of this.#addedRows) {
        shift++;
        placed.push({ like: row, number: row.number + shift, cells });
      }
    }
    return placed;
  }

  #cellsFor(row: Row): Cells {
    const source = this.#swapped.get(row) ?? row;
    const cells = this.#changed.get(source) ?? source.cells;
    const isTitle = row.number < (this.#layout.header?.number ?? 0);
    if (this.#droppedColumns.size === 0 || isTitle) return cells;
    return Array.from(cells).filter((_, index) => !this.#droppedColumns.has(index));
  }

  #put(row: Row, index: number, cell: Cell): void {
    const { book } = this.#layout.grid;
    const same = (one: Cell | undefined): boolean =>
      JSON.stringify(valueIn(one, book)) === JSON.stringify(valueIn(cell, book));
    const cells = this.#changed.get(row) ?? [...row.cells];
    if (cells[index] !== row.cells[index] && !same(cells[index]))
      throw new ConflictingChanges(`two values for one cell of row ${row.number}`);
    // A copy counts as a change above, and is still written as the original was.
    const old = row.cells[index];
    cells[index] = same(old) && old ? { ...old } : cell;
    this.#changed.set(row, cells);
  }

  #filled(old: Cell | undefined, value: NewValue): Cell {
    const cell = cellFor(this.table, old, value);
    const reason = "copyOf" in value ? undefined : unwritable(cell);
    if (reason) throw unsupported(this.table.name, reason);
    return cell;
  }

  #name(text: string, like: Cell | undefined): Cell {
    return { ...this.#filled(undefined, { text }), style: like?.style };
  }

  /** A row without the notes beside the table. */
  #fieldsOf({ cells }: Row): Cells {
    const { left, names } = this.#layout;
    return cells.slice(0, left + names.length).fill(undefined, 0, left);
  }

  /** A record of another table, in the styles of the last one here. */
  #foreign(source: Table, row: number): Cells {
    const { left, names, records, grid } = this.#layout;
    const cells: Cells = [];
    for (const [index, name] of names.entries()) {
      const column = columnIn(source, name);
      if (!column?.hasValue(row)) continue;
      const like = records.at(-1)?.cells[left + index];
      // In CSV a number is text like any other.
      const isNumber =
        source.capabilities.types === "none" && valueIn(like, grid.book).type === "number";
      const number = isNumber ? column.number(row) : undefined;
      cells[left + index] = this.#filled(
        like,
        number === undefined ? literalOf(column, row) : { number },
      );
    }
    if (cells.length === 0)
      throw unsupported(this.table.name, `it shares no field with ${source.name}`);
    return cells;
  }

  #record(row: number): Row {
    return this.#layout.records[row - 1] as Row;
  }
}
