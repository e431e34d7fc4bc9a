// Makes changes to nested text, such as JSON or YAML, as edits of its bytes.
import { isDeepStrictEqual } from "node:util";
import { spliced } from "../../backends/files/splice.js";
import { ConflictingChanges, type NewValue } from "../../change.js";
import { type ChangeOf, type Editor, recordsAndColumns } from "../editor.js";
import { unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import type { Neighbours } from "../values.js";
import { CellEdits } from "./cell-edits.js";
import type { TreeColumn } from "./column.js";
import { foreignRecord, type Nested, withValue } from "./foreign.js";
import type { NewRecord, Records } from "./syntax.js";
import { fromLiteral, type Value, withItems } from "./value.js";

export interface Tree extends Nested {
  readonly records: Records;
  readonly neighbours: Neighbours;
  column(field: string): TreeColumn;
  newPatch(): Patch;
}

type CellChange = ChangeOf<"set" | "unset">;

export class TreeEditor implements Editor {
  readonly patch: Patch;
  readonly #cells: CellEdits;
  readonly #cellChanges: CellChange[] = [];
  /** A change of a column is an edit of every record. */
  readonly #columnEdits: ((row: number) => void)[] = [];
  readonly #droppedRows = new Set<number>();
  readonly #addedRecords: NewRecord[] = [];

  constructor(private readonly table: Tree) {
    this.patch = table.newPatch();
    this.#cells = new CellEdits(this.patch, table.records);
  }

  set(change: ChangeOf<"set">): void {
    this.#cellChanges.push(change);
  }

  unset(change: ChangeOf<"unset">): void {
    this.#cellChanges.push(change);
  }

  dropRecord(row: number): void {
    this.#droppedRows.add(row);
  }

  appendRecord(change: ChangeOf<"append-record">): void {
    this.#addedRecords.push(copied(this.table, change));
  }

  swapRecords(row: number, other: number): void {
    if (row !== other) this.table.records.swap(this.patch, row, other);
  }

  dropColumn(field: string): void {
    this.#columnEdits.push((row) => this.#cells.unset(this.table.column(field), row));
  }

  addColumn(field: string, value: NewValue): void {
    const { table } = this;
    this.#columnEdits.push((row) =>
      this.#cells.add(table.records.at(row), field, resolved(table, value)),
    );
  }

  renameColumn(field: string, to: string): void {
    this.#columnEdits.push((row) => this.#cells.rename(this.table.column(field), row, to));
  }

  finish(): void {
    const recordsChange = this.#droppedRows.size + this.#addedRecords.length > 0;
    if (recordsChange && this.#columnEdits.length > 0) throw recordsAndColumns();
    this.#editInsideRecords();
    if (recordsChange) this.table.records.edit(this.patch, this.#droppedRows, this.#addedRecords);
  }

  /** One record at a time, in order, so that only one is held parsed. */
  #editInsideRecords(): void {
    // The first row comes last, where it is cheap to take off.
    const waiting = this.#cellChanges.sort((a, b) => b.row - a.row);
    const editsEveryRow = this.#columnEdits.length > 0;
    const rowAfter = (row: number): number =>
      editsEveryRow ? row + 1 : (waiting.at(-1)?.row ?? Infinity);
    for (let row = rowAfter(0); row <= this.table.rows; row = rowAfter(row)) {
      const changes: CellChange[] = [];
      while (waiting.at(-1)?.row === row) changes.push(waiting.pop() as CellChange);
      for (const change of oneForEachField(changes)) this.#editCell(change);
      for (const edit of this.#columnEdits) edit(row);
      this.#cells.finish();
    }
  }

  #editCell(change: CellChange): void {
    const column = this.table.column(change.field);
    if (change.kind === "set") this.#cells.set(column, change.row, change.value);
    else this.#cells.unset(column, change.row);
  }
}

/** Two changes of one cell need not touch the same bytes, as when one takes the key away. */
function oneForEachField(changes: readonly CellChange[]): Iterable<CellChange> {
  if (changes.length < 2) return changes;
  const byField = new Map<string, CellChange>();
  for (const change of changes) {
    const earlier = byField.get(change.field);
    if (earlier && !isDeepStrictEqual(earlier, change))
      throw new ConflictingChanges(`two changes rewrite "${change.field}"`);
    byField.set(change.field, change);
  }
  return byField.values();
}

function resolved(table: Tree, value: NewValue): Value {
  if (!("copyOf" in value)) return fromLiteral(value);
  return withItems(table.column(value.copyOf.field).value(value.copyOf.row), value.items);
}

function copied(table: Tree, { row, from, set = {} }: ChangeOf<"append-record">): NewRecord {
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
  if (splices.some((splice) => splice.start < start || splice.end > end))
    throw unsupported(table.name, "a copy cannot be given this key");
  return {
    text: file.form.decode(spliced(file.bytes.subarray(0, end), splices, start)),
    copyOf: row,
  };
}
