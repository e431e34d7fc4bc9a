// A defect's id, its description, and the records that it touches.
import { digestOf } from "../base/digest.js";
import { shortened } from "../base/text.js";
import type { Change } from "../data/change.js";
import type { Injection } from "../data/corruptor.js";
import type { Table } from "../data/table.js";
import type { Append } from "./places.js";
import type { Defect } from "./schema.js";
import type { Hash } from "./seed.js";
import { shownTypes, type Values } from "./shown-types.js";

const textLimit = 10_000;

/** A change by what it leaves in the file, so that one edit has one id whichever donor gave the value. */
function identityOf(change: Change, table: Table | undefined): unknown {
  if (change.kind === "bytes")
    return [change.kind, change.file, change.start, change.end, digestOf(change.bytes)];
  if (change.kind !== "set" || !table) return change;
  return [
    change.kind,
    change.row,
    change.field,
    table.column(change.field).preview(change.row, change.value),
  ];
}

export function defectId(
  hash: Hash,
  owner: string,
  file: string,
  table: Table | undefined,
  of: Injection,
): string {
  return hash([owner, file, of.changes.map((change) => identityOf(change, table))]).slice(0, 12);
}

/** The field that an injection changes, with its text before and after. */
export function shownEdit(
  table: Table | undefined,
  injection: Injection,
): Pick<Defect, "field"> & Values {
  let { field, before, after } = injection;
  let types: Values = {};
  const [change, ...others] = injection.changes;
  if (table && others.length === 0 && (change?.kind === "set" || change?.kind === "unset")) {
    const column = table.column(change.field);
    field ??= change.field;
    before ??= column.text(change.row);
    if (change.kind === "set") after ??= column.preview(change.row, change.value);
    types = shownTypes(table, change, { before, after });
  }
  const shown: Pick<Defect, "field" | "before" | "after"> = {};
  if (field !== undefined) shown.field = field;
  if (before !== undefined) shown.before = shortened(before, textLimit);
  if (after !== undefined) shown.after = shortened(after, textLimit);
  return Object.assign(shown, types);
}

/** The rows that these injections change (`own`), the records that they add, and the rows that they take from or collide with. */
export function touchedRows(injections: Iterable<Injection>): {
  own: number[];
  added: Append[];
  related: number[];
} {
  const own: number[] = [];
  const related: number[] = [];
  const added: Append[] = [];
  for (const { changes, donors = [], collidesWith = [] } of injections) {
    for (const row of donors) related.push(row);
    for (const row of collidesWith) related.push(row);
    for (const change of changes) {
      if (change.kind === "append-record") added.push(change);
      else if ("row" in change) own.push(change.row);
      if (change.kind === "swap-records") own.push(change.other);
    }
  }
  return { own, added, related };
}
