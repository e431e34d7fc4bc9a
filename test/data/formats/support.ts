import { openTable } from "../../../src/data/formats/open.js";
import { applied, sourceOf } from "./model.mjs";

/** The table of one file. `after` gives the file's bytes once the changes are made, and `edited` its text. */
export async function open(name, content, reading = {}, neighbours = {}) {
  const files = { ...neighbours, [name]: content };
  const source = sourceOf(files);
  for (const neighbour of Object.keys(neighbours)) await openTable(source, neighbour, {});
  const table = await openTable(source, name, reading);
  const after = (...changes) => Buffer.from(applied(files, table.edits(changes))[name]);
  return { table, after, edited: (...changes) => after(...changes).toString() };
}

export const set = (row, field, value) => ({ kind: "set", row, field, value });
export const drop = (row) => ({ kind: "drop-record", row });
export const append = (row, more = {}) => ({ kind: "append-record", row, ...more });

export const recordsOf = (table) =>
  Array.from({ length: table.rows }, (_, index) => table.record(index + 1));
