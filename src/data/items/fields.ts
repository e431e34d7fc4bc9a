// Lists the fields that lie inside a table's lists and keyed objects.
import type { Json } from "../change.js";
import type { Table } from "../table.js";
import { entriesOf, hasStar } from "./pattern.js";

type JsonObject = { [key: string]: Json };

const sampledRecords = 1000;
const mostFields = 1000;
const listed = new WeakMap<Table, string[]>();

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Its values are records of their own: objects, with a key in common. */
function isKeyed(object: JsonObject): boolean {
  const values = Object.values(object);
  if (values.length < 2 || !values.every(isObject)) return false;
  return Object.keys(values[0] ?? {}).some((key) => values.every((one) => Object.hasOwn(one, key)));
}

/** Every record, or an even spread of them. */
function* sampleOf(table: Table): Generator<Json> {
  const count = Math.min(table.rows, sampledRecords);
  for (let at = 0; at < count; at++) yield table.record(1 + Math.floor((at * table.rows) / count));
}

function listFields(table: Table): string[] {
  const fields = new Set<string>();
  const keyed = new Set<string>();
  const visit = (value: Json, field: string): void => {
    if (fields.size >= mostFields) return;
    if (!isObject(value) && hasStar(field)) fields.add(field);
    if (field !== "" && isObject(value) && isKeyed(value)) keyed.add(field);
    const takesStar = Array.isArray(value) || keyed.has(field);
    for (const [step, item] of entriesOf(value)) {
      const part = takesStar ? "*" : String(step);
      visit(item, field === "" ? part : `${field}.${part}`);
    }
  };
  // An object with one key shows that it is keyed only in another record, so a second pass names it rightly.
  for (const record of sampleOf(table)) visit(record, "");
  if (keyed.size > 0) {
    fields.clear();
    for (const record of sampleOf(table)) visit(record, "");
  }
  return [...fields];
}

/** The fields with a `*` that lead to a value or a list, such as "turns.*.text", in up to 1,000 records. */
export function nestedFields(table: Table): readonly string[] {
  if (!table.capabilities.nesting) return [];
  const own = new Set(table.fields());
  const fields = listed.get(table) ?? listFields(table).filter((field) => !own.has(field));
  listed.set(table, fields);
  return fields;
}
