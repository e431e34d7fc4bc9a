import type { Change, FileEdit, NewValue } from "../../change.js";
import { spliced } from "../../splice.js";

import { checkChange, recordsAndColumns } from "../changes.js";
import { unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import type { Neighbours } from "../values.js";
import { CellEdits } from "./cell-edits.js";
import type { TreeColumn } from "./column.js";
import { foreignRecord, type Nested, withValue } from "./foreign.js";
import type { NewRecord, Records } from "./syntax.js";
import { fromLiteral, type Value } from "./value.js";

export interface Tree extends Nested {
  readonly records: Records;
  readonly neighbours: Neighbours;
  column(field: string): TreeColumn;
  newPatch(): Patch;
}

type ColumnChange = Extract<Change, { kind: "drop-column" | "add-column" | "rename-column" }>;

export function treeEdits(table: Tree, changes: Iterable<Change>): FileEdit[] {
  const { records } = table;
  const patch = table.newPatch();
  const [dropped, added] = [new Set<number>(), [] as NewRecord[]];
  const columnChanges: ColumnChange[] = [];
  const cellChanges: Extract<Change, { kind: "set" | "unset" }>[] = [];
  for (const change of changes) {
    checkChange(table, change);
    switch (change.kind) {
      case "set":
      case "unset":
        cellChanges.push(change);
        break;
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
        if (change.row !== change.other) records.swap(patch, change.row, change.other);
        break;
      case "bytes":
      case "delete-file":
        patch.raw(change);
        break;
      default:
        columnChanges.push(change);
    }
  }
  if (columnChanges.length > 0 && added.length + dropped.size > 0) throw recordsAndColumns();
  const cells = new CellEdits(patch, records);
  cellChanges.sort((a, b) => b.row - a.row);
  const nextRow = (row: number): number => (columnChanges.length > 0 ? row + 1 : (cellChanges.at(-1)?.row ?? Infinity));
  for (let row = nextRow(0); row <= table.rows; row = nextRow(row)) {
    for (let change = cellChanges.at(-1); change?.row === row; change = cellChanges.at(-1)) {
      if (change.kind === "set") cells.set(table.column(change.field), row, change.value);
      else cells.unset(table.column(change.field), row);
      cellChanges.pop();
    }
    for (const change of columnChanges) editColumn(table, cells, row, change);
    cells.finish();
  }
  if (dropped.size + added.length > 0) records.edit(patch, dropped, added);
  return patch.finish();
}

function resolved(table: Tree, value: NewValue): Value {
  return "copyOf" in value ? table.column(value.copyOf.field).value(value.copyOf.row) : fromLiteral(value);
}

function editColumn(table: Tree, cells: CellEdits, row: number, change: ColumnChange): void {
  if (change.kind === "add-column") cells.add(table.records.at(row), change.field, resolved(table, change.value));
  else if (change.kind === "drop-column") cells.unset(table.column(change.field), row);
  else cells.rename(table.column(change.field), row, change.to);
}

function copied(table: Tree, { row, from, set = {} }: Extract<Change, { kind: "append-record" }>): NewRecord {
  const { records } = table;
  const source = from === undefined ? table : table.neighbours(from);
  const extent = source === table ? records.extent(row) : undefined;
  if (!extent) {
    let value = foreignRecord(table, source, row);
    for (const [field, given] of Object.entries(set)) {
      value = withValue(value, table.column(field).keys, resolved(table, given));
    }
    return { text: records.written(value) };
  }
  const { file } = records.at(row).syntax;
  const patch = table.newPatch();
  const cells = new CellEdits(patch, records);
  for (const [field, value] of Object.entries(set)) cells.set(table.column(field), row, value);
  cells.finish();
  const [edit] = patch.finish();
  const splices = edit && "splices" in edit ? edit.splices : [];
  const { start, end } = file.span(extent);
  if (splices.some((splice) => splice.end > end)) throw unsupported(table.name, "a copy cannot be given this key");
  return { text: file.form.decode(spliced(file.bytes.subarray(0, end), splices, start)), copyOf: row };
}
