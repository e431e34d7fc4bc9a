// What each change means for plain records, to hold a table's byte edits against.
import assert from "node:assert/strict";
import fc from "fast-check";

export const sourceOf = (files) => ({
  root: process.cwd(),
  files: Object.keys(files).sort(),
  bytes: (name) => Buffer.from(files[name]),
});

/** The files after the edits. */
export function applied(files, edits) {
  const now = { ...files };
  for (const { file, splices, deleted } of edits) {
    const original = Buffer.from(files[file] ?? "");
    const parts = [];
    let at = 0;
    for (const { start, end, bytes } of splices ?? []) {
      assert(
        at <= start && start <= end && end <= original.length,
        "splices are in order, and inside the file",
      );
      parts.push(original.subarray(at, start), bytes);
      at = end;
    }
    now[file] = Buffer.concat([...parts, original.subarray(at)]);
    if (deleted) delete now[file];
  }
  return now;
}

export const kinds = [
  "set",
  "unset",
  "drop-record",
  "append-record",
  "swap-records",
  "drop-column",
  "add-column",
  "rename-column",
  "drop-all-records",
];

export function changeOf(kind, records, values) {
  const row = fc.integer({ min: 1, max: records.length });
  const field = fc.constantFrom(...new Set(records.flatMap(Object.keys)));
  const value = fc.oneof(
    values.map((json) => ({ json })),
    fc.record({ copyOf: fc.record({ row, field }) }),
  );
  const parts = {
    set: { row, field, value },
    unset: { row, field },
    "drop-record": { row },
    "append-record": {
      row,
      set: fc.array(fc.tuple(field, value), { maxLength: 2 }).map(Object.fromEntries),
    },
    "swap-records": { row, other: row },
    "drop-column": { field },
    "add-column": { field: fc.constant("new one"), value },
    "rename-column": { field, to: fc.constant("other, name") },
  };
  return fc.record({ kind: fc.constant(kind), ...parts[kind] });
}

export function expected(records, changes) {
  const given = ({ json, copyOf }) =>
    copyOf ? (new Map(Object.entries(records[copyOf.row - 1])).get(copyOf.field) ?? null) : json;
  const maps = records.map((record) => new Map(Object.entries(record)));
  const order = [...maps];
  const added = [];
  const late = (change) => Number(change.kind.endsWith("column") || change.kind === "unset");
  for (const { kind, row, other, field, value, to, set } of changes.toSorted(
    (a, b) => late(a) - late(b),
  )) {
    if (kind === "set") maps[row - 1].set(field, given(value));
    if (kind === "unset") maps[row - 1].delete(field);
    if (kind === "drop-record") order[row - 1] = undefined;
    if (kind === "drop-all-records") order.fill(undefined);
    if (kind === "swap-records" && row !== other)
      [order[row - 1], order[other - 1]] = [maps[other - 1], maps[row - 1]];
    if (kind === "append-record") {
      added.push([
        ...Object.entries(records[row - 1]),
        ...Object.entries(set).map(([key, to]) => [key, given(to)]),
      ]);
    }
    for (const map of maps) {
      if (kind === "add-column") map.set(field, given(value));
      if (kind === "rename-column" && map.has(field)) map.set(to, map.get(field));
      if (kind === "drop-column" || kind === "rename-column") map.delete(field);
    }
  }
  return [...order.filter(Boolean), ...added].map((entries) => Object.fromEntries(entries));
}

/** A sample with changes of one kind, as in a dose. A change to a whole column comes alone. */
export function trials(sample, kind) {
  const maxLength = kind.endsWith("column") ? 1 : 4;
  return sample.chain((made) => {
    const changes = fc.array(changeOf(kind, made.read(made.files), made.values), {
      minLength: 1,
      maxLength,
    });
    return fc.tuple(fc.constant(made), changes);
  });
}

const rightRefusals =
  /a key cannot be absent|two parts cannot change places|needs at least one column|after \| or >|copy cannot be given|scattered/;

/** Whether the changes were made. It throws if they were made wrongly, or refused for no good reason. */
export async function holds(
  openTable,
  { name, files, reading, read, stored = (all) => all },
  changes,
) {
  const table = await openTable(sourceOf(files), name, reading);
  const records = read(files);
  assert.deepEqual(
    Array.from({ length: table.rows }, (_, index) => table.record(index + 1)),
    records,
  );
  let edits;
  try {
    edits = table.edits(changes);
  } catch (error) {
    const conflict = changes.length > 1 && error.constructor.name === "ConflictingChanges";
    if (conflict || rightRefusals.test(error.message)) return false;
    throw error;
  }
  assert.deepEqual(read(applied(files, edits)), stored(expected(records, changes)));
  const [{ kind, row, field }] = changes;
  const cell =
    kind === "set" && changes.length === 1 && !/yaml|markdown|toml/.test(table.format)
      ? table.span(row, field)
      : undefined;
  for (const { start, end } of cell ? (edits[0]?.splices ?? []) : [])
    assert.deepEqual([start, end], [cell.start, cell.end]);
  return true;
}
