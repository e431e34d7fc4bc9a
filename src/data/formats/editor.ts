// Turns a defect's changes into byte edits: checks each, and hands it to the format's editor.
import { type Change, ConflictingChanges, type FileEdit, type NewValue } from "../change.js";
import type { Table } from "../table.js";
import { checkRow, unsupported } from "./faults.js";
import type { Patch } from "./patch.js";
import { columnIn, type Neighbours } from "./values.js";

export type ChangeOf<Kind extends Change["kind"]> = Extract<Change, { kind: Kind }>;

/** How one format makes changes. An editor serves one call of `Table.edits`. Its rows exist. */
export interface Editor {
  /** Where it writes its edits. */
  readonly patch: Patch;
  set(change: ChangeOf<"set">): void;
  unset(change: ChangeOf<"unset">): void;
  dropRecord(row: number): void;
  appendRecord(change: ChangeOf<"append-record">): void;
  swapRecords(row: number, other: number): void;
  dropColumn(field: string): void;
  addColumn(field: string, value: NewValue): void;
  renameColumn(field: string, to: string): void;
  /** Writes the edits that had to wait until every change was known. */
  finish(): void;
}

type EditedTable = Table & { neighbours: Neighbours };

/** Changes are taken one at a time, so that those of a large dose need not all be in memory. */
export function editsOf(table: EditedTable, editor: Editor, changes: Iterable<Change>): FileEdit[] {
  for (const change of changes) dispatch(table, editor, change);
  editor.finish();
  return editor.patch.finish();
}

/** Users' corruptors may be plain JavaScript, so the types prove nothing of a change. */
function dispatch(table: EditedTable, editor: Editor, change: Change): void {
  switch (change.kind) {
    case "set":
      checkRow(table, change.row);
      editor.set(change);
      break;
    case "unset":
      checkRow(table, change.row);
      editor.unset(change);
      break;
    case "drop-record":
      checkRow(table, change.row);
      editor.dropRecord(change.row);
      break;
    case "drop-all-records":
      for (let row = 1; row <= table.rows; row++) editor.dropRecord(row);
      break;
    case "append-record":
      checkRow(change.from === undefined ? table : table.neighbours(change.from), change.row);
      editor.appendRecord(change);
      break;
    case "swap-records":
      checkRow(table, change.row);
      checkRow(table, change.other);
      editor.swapRecords(change.row, change.other);
      break;
    case "drop-column":
      editor.dropColumn(change.field);
      break;
    case "add-column":
      if (columnIn(table, change.field))
        throw unsupported(table.name, `it has a field "${change.field}" already`);
      editor.addColumn(change.field, change.value);
      break;
    case "rename-column":
      editor.renameColumn(change.field, change.to);
      break;
    case "retype-column":
      throw unsupported(table.name, "only a column of a database can be given another type");
    case "bytes":
    case "delete-file":
      editor.patch.raw(change);
      break;
    default: {
      const { kind } = change satisfies never as { kind: unknown };
      throw unsupported(table.name, `"${kind}" is not a kind of change`);
    }
  }
}

export function recordsAndColumns(): ConflictingChanges {
  return new ConflictingChanges("records and columns cannot both come and go");
}
