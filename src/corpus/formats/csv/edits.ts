import type { Change, FileEdit, NewValue } from "../../change.js";
import type { Table } from "../../table.js";
import { checkChange, recordsAndColumns } from "../changes.js";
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

export function csvEdits(table: Csv, changes: Iterable<Change>): FileEdit[] {
  const { sheet } = table;
  const { file, records } = sheet;
  const patch = new Patch(table, (name) => (name === file.name ? file.bytes : undefined));
  const [dropped, droppedColumns] = [new Set<number>(), new Set<number>()];
  const [added, addedColumns] = [[] as string[], new Map<string, string>()];
  for (const change of changes) {
    checkChange(table, change);
    switch (change.kind) {
      case "set":
        patch.replace(file, ...rewritten(table, change.row, change.field, change.value));
        break;
      case "unset":
        throw unsupported(table.name, "every CSV record has every column, so a key cannot be absent");
      case "drop-record":
        dropped.add(change.row);
        break;
      case "drop-all-records":
        for (let row = 1; row <= table.rows; row++) dropped.add(row);
        break;
      case "append-record":
        added.push(copied(table, change));
        break;
      case "swap-records":
        patch.swap(file, records.at(change.row), records.at(change.other));
        break;
      case "drop-column":
        droppedColumns.add(table.column(change.field).index + 1);
        break;
      case "add-column":
        addedColumns.set(change.field, table.columnAt(sheet.names.length).preview(1, change.value));
        break;
      case "rename-column": {
        if (!sheet.header) throw unsupported(table.name, "it has no header");
        const cell = sheet.scanner.cellsOf(sheet.header).at(table.column(change.field).index + 1);
        patch.replace(file, cell, sheet.written(change.to, cell));
        break;
      }
      default:
        patch.raw(change);
    }
  }
  if (droppedColumns.size + addedColumns.size > 0) {
    if (added.length + dropped.size > 0) throw recordsAndColumns();
    editColumns(patch, sheet, droppedColumns, addedColumns);
  }
  editLines(patch, file, sheet, dropped, added);
  return patch.finish();
}

function rewritten(table: Csv, row: number, field: string, value: NewValue): [Range, string] {
  const column = table.column(field);
  const [cell, text] = [column.cell(row), column.preview(row, value)];
  if (!cell) throw unsupported(table.name, column.cannotHold(row, value) as string);
  const { sheet } = table;
  return [cell, text === column.text(row) ? sheet.file.slice(cell.start, cell.end) : sheet.written(text, cell)];
}

function copied(table: Csv, { row, from, set = {} }: Extract<Change, { kind: "append-record" }>): string {
  const { sheet } = table;
  const cells: string[] = [];
  const source = from === undefined ? table : table.neighbours(from);
  const model = source === table ? row : table.rows;
  const written = (index: number, value: NewValue): string =>
    sheet.written(table.columnAt(index).preview(model, value), model > 0 ? sheet.cell(model, index) : undefined);
  if (source === table) {
    const ranges = sheet.scanner.cellsOf(sheet.records.at(row));
    for (let at = 1; at <= ranges.length; at++) cells.push(sheet.file.slice(ranges.start(at), ranges.end(at)));
  } else {
    const columns = sheet.names.map((name) => columnIn(source, name));
    if (!columns.some(Boolean)) throw unsupported(table.name, `it shares no field with ${source.name}`);
    cells.push(...columns.map((column, index) => written(index, column ? literalOf(column, row) : { json: null })));
  }
  for (const [field, value] of Object.entries(set)) {
    const { index } = table.column(field);
    cells[index] = written(index, value);
  }
  return cells.join(sheet.scanner.delimiter);
}

function editColumns(patch: Patch, sheet: Sheet, dropped: Set<number>, added: Map<string, string>): void {
  const { file, scanner, names, header } = sheet;
  if (dropped.size === names.length) throw unsupported(file.name, "a CSV file needs at least one column");
  const cells = new Ranges();
  const tailOf = (texts: Iterable<string>, like?: Range): string =>
    [...texts].map((text) => scanner.delimiter + (text && sheet.written(text, like))).join("");
  const edit = (row: Range, tail: string, isRecord: boolean): void => {
    scanner.cellsOf(row, cells);
    const cuts = separatedCuts(
      cells,
      [...dropped].filter((column) => column <= cells.length),
    );
    const left = cuts.reduce((length, { start, end }) => length - (end - start), row.end - row.start);
    // Readers skip a blank line.
    const filler = isRecord && left === 0 && tail === "" ? scanner.quote.repeat(2) : "";
    for (const [index, cut] of cuts.entries()) patch.replace(file, cut, index === 0 ? filler : "");
    if (tail === "") return;
    const padding = scanner.delimiter.repeat(Math.max(0, names.length - cells.length));
    patch.insert(file, cells.end(Math.min(cells.length, names.length)), padding + tail);
  };
  const like = header && scanner.cellsOf(header).at(names.length);
  if (header) edit(header, tailOf(added.keys(), like), true);
  const [values, blanks] = [tailOf(added.values(), like), scanner.delimiter.repeat(added.size)];
  for (let row = 1; row <= sheet.records.length; row++) edit(sheet.records.at(row), values, true);
  for (let row = 1; row <= sheet.fillers.length; row++) edit(sheet.fillers.at(row), blanks, false);
}
