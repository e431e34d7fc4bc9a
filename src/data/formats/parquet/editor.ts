// Makes changes to a Parquet file as edits of its bytes.
import { ConflictingChanges, type NewValue } from "../../change.js";
import { type ChangeOf, type Editor, recordsAndColumns } from "../editor.js";
import { unsupported } from "../faults.js";
import { Patch } from "../patch.js";
import { foreignRecord, type Nested, withValue } from "../tree/foreign.js";
import { compact, fromLiteral, type Value } from "../tree/value.js";
import type { Neighbours } from "../values.js";
import type { ParquetColumn } from "./column.js";
import { none } from "./dremel.js";
import type { ParquetFile } from "./file.js";
import { Rewrite } from "./rewrite.js";
import type { Shape } from "./schema.js";
import { editSchema, type SchemaEdit } from "./schema-edit.js";

export interface Parquet extends Nested {
  readonly file: ParquetFile;
  readonly neighbours: Neighbours;
  column(field: string): ParquetColumn;
}

type Assignment = ChangeOf<"set">;

/** In the place of the row whose record moves in: the row is dropped. */
const noRow = 0;

export class ParquetEditor implements Editor {
  readonly patch: Patch;
  readonly #rewrite: Rewrite;
  readonly #schema: SchemaEdit = { dropped: new Set(), renamed: new Map(), added: new Map() };
  readonly #assignments = new Map<number, Assignment[]>();
  /** The row whose record a row now holds. */
  readonly #moved = new Map<number, number>();

  constructor(private readonly table: Parquet) {
    const { file } = table;
    this.patch = new Patch(table, (name) => (name === file.name ? file.bytes : undefined));
    this.#rewrite = new Rewrite(file);
  }

  set(change: Assignment): void {
    const earlier = this.#assignments.get(change.row) ?? [];
    this.#assignments.set(change.row, [...earlier, change]);
  }

  unset(): void {
    throw unsupported(
      this.table.name,
      "every Parquet record has every column, so a key cannot be absent",
    );
  }

  dropRecord(row: number): void {
    this.#move(row, noRow);
  }

  appendRecord(change: ChangeOf<"append-record">): void {
    this.#rewrite.append(copied(this.table, change));
  }

  swapRecords(row: number, other: number): void {
    this.#move(row, other);
    this.#move(other, row);
  }

  dropColumn(field: string): void {
    this.#schema.dropped.add(topLevel(this.table, field));
  }

  addColumn(field: string, value: NewValue): void {
    this.#schema.added.set(field, resolved(this.table, value));
  }

  renameColumn(field: string, to: string): void {
    if (to !== field) this.#schema.renamed.set(topLevel(this.table, field), to);
  }

  finish(): void {
    const { file } = this.table;
    const rewrite = this.#rewrite;
    for (const [row, from] of this.#moved) {
      if (this.#assignments.has(row)) throw touchedTwice(row);
      if (from === noRow) rewrite.drop(row);
      else
        for (const field of file.fields.values()) rewrite.set(field, row, file.value(field, from));
    }
    for (const [row, assignments] of this.#assignments)
      assign(this.table, rewrite, row, assignments);
    const { dropped, renamed, added } = this.#schema;
    const columnsChange = dropped.size + renamed.size + added.size > 0;
    if (columnsChange && !rewrite.isEmpty) throw recordsAndColumns();
    const splices = columnsChange ? editSchema(file, this.#schema) : rewrite.splices();
    for (const splice of splices) this.patch.splice(file.name, splice);
  }

  #move(row: number, from: number): void {
    const earlier = this.#moved.get(row);
    if (earlier !== undefined && earlier !== from) throw touchedTwice(row);
    this.#moved.set(row, from);
  }
}

function touchedTwice(row: number): ConflictingChanges {
  return new ConflictingChanges(`two changes touch record ${row}`);
}

function resolved(table: Parquet, value: NewValue): Value {
  return "copyOf" in value ? table.column(value.copyOf.field).resolved(value) : fromLiteral(value);
}

function topLevel(table: Parquet, field: string): string {
  if (table.column(field).keys.length === 1) return field;
  throw unsupported(
    table.name,
    `"${field}" lies inside another Parquet column; only a whole one is dropped or renamed`,
  );
}

function assign(
  table: Parquet,
  rewrite: Rewrite,
  row: number,
  assignments: readonly Assignment[],
): void {
  const values = new Map<Shape, Value>();
  const written = new Map<string, string>();
  for (const { field, value } of assignments) {
    const column = table.column(field);
    const reason = column.cannotHold(row, value);
    if (reason) throw unsupported(table.name, reason);
    const { top, keys } = column;
    const given = column.resolved(value);
    const path = `${keys.join("\0")}\0`;
    for (const [other, text] of written) {
      const clash =
        other === path ? text !== compact(given) : other.startsWith(path) || path.startsWith(other);
      if (clash) throw new ConflictingChanges(`two values for "${field}" in record ${row}`);
    }
    written.set(path, compact(given));
    values.set(top, withValue(values.get(top) ?? table.file.value(top, row), keys.slice(1), given));
  }
  for (const [top, value] of values) rewrite.set(top, row, value);
}

function copied(
  table: Parquet,
  { row, from, set = {} }: ChangeOf<"append-record">,
): (name: string) => Value {
  let record =
    from === undefined ? table.recordValue(row) : foreignRecord(table, table.neighbours(from), row);
  for (const [field, value] of Object.entries(set))
    record = withValue(record, table.column(field).keys, resolved(table, value));
  return (name) => (record.type === "object" && record.entries.get(name)) || none;
}
