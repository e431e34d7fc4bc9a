import { type Change, ConflictingChanges } from "../change.js";
import type { Table } from "../table.js";
import { checkRow, unsupported } from "./faults.js";
import { columnIn, type Neighbours } from "./values.js";

const kinds = new Set<string>([
  "set",
  "unset",
  "drop-record",
  "append-record",
  "swap-records",
  "drop-column",
  "add-column",
  "rename-column",
  "drop-all-records",
  "bytes",
  "delete-file",
] satisfies Change["kind"][]);

export function recordsAndColumns(): ConflictingChanges {
  return new ConflictingChanges("records and columns cannot both come and go");
}

/** Refuses what is wrong in every format. Users' corruptors may be plain JavaScript, so the types prove nothing. */
export function checkChange(table: Table & { neighbours: Neighbours }, change: Change): void {
  if (!kinds.has(change.kind)) throw unsupported(table.name, `"${change.kind}" is not a kind of change`);
  const from = change.kind === "append-record" ? change.from : undefined;
  if ("row" in change) checkRow(from === undefined ? table : table.neighbours(from), change.row);
  if (change.kind === "swap-records") checkRow(table, change.other);
  if (change.kind === "add-column" && columnIn(table, change.field)) {
    throw unsupported(table.name, `it has a field "${change.field}" already`);
  }
}
