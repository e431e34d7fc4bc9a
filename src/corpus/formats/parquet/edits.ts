import { type Change, ConflictingChanges, type FileEdit, type NewValue } from "../../change.js";
import { checkChange, recordsAndColumns } from "../changes.js";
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

type Assignment = Extract<Change, { kind: "set" }>;

export function parquetEdits(table: Parquet, changes: Iterable<Change>): FileEdit[] {
  const { file } = table;
  const patch = new Patch(table, (name) => (name === file.name ? file.bytes : undefined));
  const rewrite = new Rewrite(file);
  const schema: SchemaEdit = { dropped: new Set(), renamed: new Map(), added: new Map() };
  const assignments = new Map<number, Assignment[]>();
  /** The row whose record a row now holds; 0 for none. */
  const moved = new Map<number, number>();
  const move = (row: number, from: number): void => {
    if ((moved.get(row) ?? from) !== from) throw new ConflictingChanges(`two changes touch record ${row}`);
    moved.set(row, from);
  };
  for (const change of changes) {
    checkChange(table, change);
    switch (change.kind) {
      case "set":
        assignments.set(change.row, [...(assignments.get(change.row) ?? []), change]);
        break;
      case "unset":
        throw unsupported(table.name, "every Parquet record has every column, so a key cannot be absent");
      case "drop-record":
        move(change.row, 0);
        break;
      case "drop-all-records":
        for (let row = 1; row <= table.rows; row++) move(row, 0);
        break;
      case "append-record":
        rewrite.append(copied(table, change));
        break;
      case "swap-records":
        move(change.row, change.other);
        move(change.other, change.row);
        break;
      case "drop-column":
        schema.dropped.add(topLevel(table, change.field));
        break;
      case "rename-column":
        if (change.to !== change.field) schema.renamed.set(topLevel(table, change.field), change.to);
        break;
      case "add-column":
        schema.added.set(change.field, resolved(table, change.value));
        break;
      default:
        patch.raw(change);
    }
  }
  for (const [row, from] of moved) {
    if (assignments.has(row)) throw new ConflictingChanges(`two changes touch record ${row}`);
    if (from === 0) rewrite.drop(row);
    else for (const field of file.fields.values()) rewrite.set(field, row, file.value(field, from));
  }
  for (const [row, ofRow] of assignments) assign(table, rewrite, row, ofRow);
  const reshaped = schema.dropped.size + schema.renamed.size + schema.added.size > 0;
  if (reshaped && !rewrite.isEmpty) throw recordsAndColumns();
  for (const splice of reshaped ? editSchema(file, schema) : rewrite.splices()) patch.splice(file.name, splice);
  return patch.finish();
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

function assign(table: Parquet, rewrite: Rewrite, row: number, assignments: readonly Assignment[]): void {
  const values = new Map<Shape, Value>();
  const written = new Map<string, string>();
  for (const { field, value } of assignments) {
    const column = table.column(field);
    const reason = column.cannotHold(row, value);
    if (reason) throw unsupported(table.name, reason);
    const [{ top, keys }, given] = [column, column.resolved(value)];
    const path = `${keys.join("\0")}\0`;
    for (const [other, text] of written) {
      const clash = other === path ? text !== compact(given) : other.startsWith(path) || path.startsWith(other);
      if (clash) throw new ConflictingChanges(`two values for "${field}" in record ${row}`);
    }
    written.set(path, compact(given));
    values.set(top, withValue(values.get(top) ?? table.file.value(top, row), keys.slice(1), given));
  }
  for (const [top, value] of values) rewrite.set(top, row, value);
}

function copied(
  table: Parquet,
  { row, from, set = {} }: Extract<Change, { kind: "append-record" }>,
): (name: string) => Value {
  let record = from === undefined ? table.recordValue(row) : foreignRecord(table, table.neighbours(from), row);
  for (const [field, value] of Object.entries(set))
    record = withValue(record, table.column(field).keys, resolved(table, value));
  return (name) => (record.type === "object" && record.entries.get(name)) || none;
}
