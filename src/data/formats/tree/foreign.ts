// Copies a record from another table into one whose records nest.
import type { Column, Table } from "../../table.js";
import { unsupported } from "../faults.js";
import { columnIn, literalOf } from "../values.js";
import { fromLiteral, type Value } from "./value.js";

/** A table whose records may nest. */
export interface Nested extends Table {
  recordValue(row: number): Value;
  column(field: string): Column & { keys: readonly string[] };
}

/** `record` with `value` at the end of `keys`. */
export function withValue(record: Value | undefined, keys: readonly string[], value: Value): Value {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  if (record?.type === "list" && Number(key) < record.items.length) {
    return {
      type: "list",
      items: record.items.with(Number(key), withValue(record.items[Number(key)], rest, value)),
    };
  }
  const entries = new Map(record?.type === "object" ? record.entries : []);
  return { type: "object", entries: entries.set(key, withValue(entries.get(key), rest, value)) };
}

/** A cell with no type of its own takes the type that its field has in the target. */
function typedLike(model: Column, rows: number, column: Column, row: number): Value {
  let like = 1;
  while (like < rows && !model.hasValue(like)) like++;
  const type = model.type(like);
  const text = column.text(row);
  const number = type === "number" ? column.number(row) : undefined;
  if (number !== undefined) return { type: "number", text: number };
  if (type === "boolean" && /^(true|false)$/i.test(text)) return { type, text: text.toLowerCase() };
  return fromLiteral(literalOf(column, row));
}

/** A record of another table, with the fields that the target has. */
export function foreignRecord(target: Nested, source: Table | Nested, row: number): Value {
  let record: Value | undefined;
  if ("recordValue" in source) {
    record = source.recordValue(row);
    if (record.type !== "object" || target.rows === 0) return record;
    const entries = new Map([...record.entries].filter(([key]) => columnIn(target, key)));
    record = entries.size > 0 ? { type: "object", entries } : undefined;
  } else {
    for (const field of target.rows === 0 ? source.fields() : target.fields()) {
      const column = columnIn(source, field);
      if (!column) continue;
      const model = target.rows === 0 ? undefined : target.column(field);
      const typed = model && source.capabilities.types === "none";
      const value = typed
        ? typedLike(model, target.rows, column, row)
        : fromLiteral(literalOf(column, row));
      record = withValue(record, model?.keys ?? [field], value);
    }
  }
  if (!record) throw unsupported(target.name, `it shares no field with ${source.name}`);
  return record;
}
