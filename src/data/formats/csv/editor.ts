// Makes changes to a CSV file as edits of its bytes.
import { ConflictingChanges, type NewValue } from "../../change.js";
import type { Table } from "../../table.js";
import { type ChangeOf, type Editor, recordsAndColumns } from "../editor.js";
import { unsupported } from "../faults.js";
import { editLines } from "../lines.js";
import { Patch } from "../patch.js";
import { Ranges, separatedCuts } from "../ranges.js";
import type { Range } from "../text-file.js";
import { columnIn, literalOf, type Neighbours } from "../values.js";
import type { CsvColumn } from "./column.js";
import type { Sheet } from "./sheet.js";

interface Csv extends Table {
  readonly sheet: Sheet;
  readonly neighbours: Neighbours;
  column(field: string): CsvColumn;
  /** Any column by its place, even one past the last. */
  columnAt(index: number): CsvColumn;
}

export class CsvEditor implements Editor {
  readonly patch: Patch;
  readonly #sheet: Sheet;
  readonly #droppedRows = new Set<number>();
  /** The text for each empty cell that is set, by where it lies. */
  readonly #filled = new Map<number, string>();
  readonly #addedLines: string[] = [];
  /** By their places, from 1. */
  readonly #droppedColumns = new Set<number>();
  /** The text of every cell, by the column's name. */
  readonly #addedColumns = new Map<string, string>();

  constructor(private readonly table: Csv) {
    const { file } = table.sheet;
    this.patch = new Patch(table, (name) => (name === file.name ? file.bytes : undefined));
    this.#sheet = table.sheet;
  }

  set({ row, field, value }: ChangeOf<"set">): void {
    const { file } = this.#sheet;
    const column = this.table.column(field);
    const cell = column.cell(row);
    const text = column.preview(row, value);
    if (!cell) throw unsupported(this.table.name, column.cannotHold(row, value) as string);
    const isSame = text === column.text(row);
    // polars reads "" as text, so a null does not keep its cell's quotes.
    const like = "json" in value && value.json === null ? undefined : cell;
    const written = isSame ? file.slice(cell.start, cell.end) : this.#sheet.written(text, like);
    if (cell.start < cell.end || this.#isFirstFilling(cell, written))
      this.patch.replace(file, cell, written);
  }

  /** To a patch, two texts for an empty cell are two insertions, and no conflict. */
  #isFirstFilling({ start }: Range, text: string): boolean {
    const earlier = this.#filled.get(start);
    if (earlier !== undefined && earlier !== text)
      throw new ConflictingChanges("two changes fill the same cell");
    this.#filled.set(start, text);
    return earlier === undefined;
  }

  unset(): void {
    throw unsupported(
      this.table.name,
      "every CSV record has every column, so a key cannot be absent",
    );
  }

  dropRecord(row: number): void {
    this.#droppedRows.add(row);
  }

  appendRecord(change: ChangeOf<"append-record">): void {
    this.#addedLines.push(copied(this.table, change));
  }

  swapRecords(row: number, other: number): void {
    const { file, records } = this.#sheet;
    this.patch.swap(file, records.at(row), records.at(other));
  }

  dropColumn(field: string): void {
    this.#droppedColumns.add(this.table.column(field).index + 1);
  }

  addColumn(field: string, value: NewValue): void {
    const column = this.table.columnAt(this.#sheet.names.length);
    this.#addedColumns.set(field, column.preview(1, value));
  }

  renameColumn(field: string, to: string): void {
    const { file, header, scanner } = this.#sheet;
    if (!header) throw unsupported(this.table.name, "it has no header");
    const cell = scanner.cellsOf(header).at(this.table.column(field).index + 1);
    this.patch.replace(file, cell, this.#sheet.written(to, cell));
  }

  finish(): void {
    const sheet = this.#sheet;
    if (this.#droppedColumns.size + this.#addedColumns.size > 0) {
      if (this.#addedLines.length + this.#droppedRows.size > 0) throw recordsAndColumns();
      editColumns(this.patch, sheet, this.#droppedColumns, this.#addedColumns);
    }
    editLines(this.patch, sheet.file, sheet, this.#droppedRows, this.#addedLines);
  }
}

function copied(table: Csv, { row, from, set = {} }: ChangeOf<"append-record">): string {
  const { sheet } = table;
  const cells: string[] = [];
  const source = from === undefined ? table : table.neighbours(from);
  const model = source === table ? row : table.rows;
  const written = (index: number, value: NewValue): string =>
    sheet.written(
      table.columnAt(index).preview(model, value),
      model > 0 ? sheet.cell(model, index) : undefined,
    );
  if (source === table) {
    const ranges = sheet.scanner.cellsOf(sheet.records.at(row));
    for (let at = 1; at <= ranges.length; at++)
      cells.push(sheet.file.slice(ranges.start(at), ranges.end(at)));
  } else {
    const columns = sheet.names.map((name) => columnIn(source, name));
    if (!columns.some(Boolean))
      throw unsupported(table.name, `it shares no field with ${source.name}`);
    cells.push(
      ...columns.map((column, index) =>
        written(index, column ? literalOf(column, row) : { json: null }),
      ),
    );
  }
  for (const [field, value] of Object.entries(set)) {
    const { index } = table.column(field);
    cells[index] = written(index, value);
  }
  return cells.join(sheet.scanner.delimiter);
}

function editColumns(
  patch: Patch,
  sheet: Sheet,
  dropped: Set<number>,
  added: Map<string, string>,
): void {
  const { file, scanner, names, header } = sheet;
  if (dropped.size === names.length)
    throw unsupported(file.name, "a CSV file needs at least one column");
  const { comment } = file.reading;
  const first = names.findIndex((_, index) => !dropped.has(index + 1)) + 1;
  const cells = new Ranges();
  const tailOf = (texts: Iterable<string>, like?: Range): string =>
    [...texts].map((text) => scanner.delimiter + (text && sheet.written(text, like))).join("");
  const edit = (row: Range, tail: string, isRecord: boolean): void => {
    scanner.cellsOf(row, cells);
    const cuts = separatedCuts(
      cells,
      [...dropped].filter((column) => column <= cells.length),
    );
    const left = cuts.reduce(
      (length, { start, end }) => length - (end - start),
      row.end - row.start,
    );
    // Readers skip a blank line.
    const filler = isRecord && left === 0 && tail === "" ? scanner.quote.repeat(2) : "";
    for (const [index, cut] of cuts.entries()) patch.replace(file, cut, index === 0 ? filler : "");
    // The cell that now comes first must not make a comment of its row.
    if (comment && first > 1 && first <= cells.length && file.holds(cells.start(first), comment))
      patch.replace(file, cells.at(first), sheet.written(sheet.textAt(cells.at(first))));
    if (tail === "") return;
    const padding = scanner.delimiter.repeat(Math.max(0, names.length - cells.length));
    patch.insert(file, cells.end(Math.min(cells.length, names.length)), padding + tail);
  };
  const like = header && scanner.cellsOf(header).at(names.length);
  if (header) edit(header, tailOf(added.keys(), like), true);
  const values = tailOf(added.values(), like);
  const blanks = scanner.delimiter.repeat(added.size);
  for (let row = 1; row <= sheet.records.length; row++) edit(sheet.records.at(row), values, true);
  for (let row = 1; row <= sheet.fillers.length; row++) edit(sheet.fillers.at(row), blanks, false);
}
