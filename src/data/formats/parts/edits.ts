// Hands each change of a table to the part that it concerns.
import type { Change, FileEdit, NewValue } from "../../change.js";
import type { Table } from "../../table.js";
import type { ChangeOf } from "../editor.js";
import { unsupported } from "../faults.js";
import { columnIn, textOf } from "../values.js";
import { type Parted, partitionIsFixed, valueFor } from "./column.js";
import type { Part } from "./part.js";

export interface PartedTable extends Parted, Pick<Table, "name" | "fields"> {
  readonly all: readonly Part[];
}

type Append = ChangeOf<"append-record">;

/** The part that takes a copy: the last in which it is still the same record, in the partition that it asks for. */
export function homeFor(table: PartedTable, { row, from, set = {} }: Append): Part {
  const filled = table.all.filter((part) => part.table.rows > 0);
  if (from !== undefined) return filled.at(-1) ?? (table.all.at(-1) as Part);
  const own = table.partOf(row);
  // Only its own file can repeat a record under its key.
  if (own.table.keyed) return own;
  const wanted = Object.entries(own.partition).map(([key, value]): [string, string] => {
    const given = set[key];
    return [key, given ? table.column(key).preview(row, given) : textOf(value)];
  });
  const fits = (part: Part): boolean =>
    wanted.every(([key, text]) => textOf(part.partition[key] ?? null) === text) &&
    own.table.fields().every((field) => part.table.fields().includes(field));
  const home = filled.findLast(fits);
  if (home) return home;
  const partition = wanted.map(([key, text]) => `${key}=${text}`).join("/");
  throw unsupported(table.name, `no part in ${partition} could take record ${row}`);
}

class Router {
  readonly changes = new Map<Part, Change[]>();

  constructor(private readonly table: PartedTable) {}

  add(change: Change): void {
    const { table } = this;
    switch (change.kind) {
      case "set":
      case "unset":
      case "drop-record":
        this.#toRecord(change);
        break;
      case "append-record":
        this.#append(change);
        break;
      case "swap-records": {
        const part = table.partOf(change.row);
        if (table.partOf(change.other) !== part)
          throw unsupported(table.name, "records of two parts cannot change places");
        const { offset } = part;
        this.#give(part, { ...change, row: change.row - offset, other: change.other - offset });
        break;
      }
      case "drop-column":
      case "rename-column":
        this.#toColumn(change);
        break;
      case "add-column":
        if (table.fields().includes(change.field))
          throw unsupported(table.name, `it has a field "${change.field}" already`);
        for (const part of table.all)
          this.#give(part, { ...change, value: valueFor(table, part, change.value) });
        break;
      case "bytes":
      case "delete-file":
        for (const part of this.#partsNamedBy(change)) this.#give(part, change);
        break;
      default:
        for (const part of table.all) this.#give(part, change);
    }
  }

  #give(part: Part, change: Change): void {
    const given = this.changes.get(part);
    if (given) given.push(change);
    else this.changes.set(part, [change]);
  }

  #toRecord(change: ChangeOf<"set" | "unset" | "drop-record">): void {
    const part = this.table.partOf(change.row);
    const row = change.row - part.offset;
    if ("field" in change) this.#requireCell(change.field);
    if (change.kind === "set")
      this.#give(part, { ...change, row, value: valueFor(this.table, part, change.value) });
    else if (change.kind === "drop-record" || this.#has(change.row, change.field))
      this.#give(part, { ...change, row });
  }

  #has(row: number, field: string): boolean {
    const { capabilities } = this.table.partOf(row).table;
    return !capabilities.absentKeys || this.table.column(field).type(row) !== "absent";
  }

  #append(change: Append): void {
    const home = homeFor(this.table, change);
    const cells = Object.entries(change.set ?? {})
      .filter(([field]) => !Object.hasOwn(home.partition, field))
      .map(([field, value]) => [field, valueFor(this.table, home, value)]);
    const set = Object.fromEntries(cells);
    if (change.from !== undefined) {
      this.#give(home, { ...change, set });
      return;
    }
    const own = this.table.partOf(change.row);
    const from = own === home ? undefined : own.table.name;
    this.#give(home, { ...change, row: change.row - own.offset, from, set });
  }

  #toColumn(change: ChangeOf<"drop-column" | "rename-column">): void {
    this.#requireCell(change.field);
    this.table.column(change.field);
    for (const part of this.table.all) {
      if (!part.table.capabilities.absentKeys || columnIn(part.table, change.field))
        this.#give(part, change);
    }
  }

  #requireCell(field: string): void {
    if (isPartition(this.table, field)) throw unsupported(this.table.name, partitionIsFixed(field));
  }

  #partsNamedBy({ kind, file }: ChangeOf<"bytes" | "delete-file">): readonly Part[] {
    const { name, all } = this.table;
    if (file === undefined && kind === "bytes" && all.length > 1)
      throw unsupported(name, "a change of bytes must name its file");
    const parts = all.filter((part) => file === undefined || part.table.name === file);
    if (parts.length === 0) throw unsupported(name, `it has no part "${file}"`);
    return parts;
  }
}

function isPartition({ all }: PartedTable, field: string): boolean {
  return Object.hasOwn(all[0]?.partition ?? {}, field);
}

/** A record that is given the key of another partition moves there, with all else that is set in it. */
function withMoves(table: PartedTable, changes: readonly Change[]): Change[] {
  const moves = new Map<number, Record<string, NewValue>>();
  for (const change of changes)
    if (change.kind === "set" && "copyOf" in change.value && isPartition(table, change.field))
      moves.set(change.row, {});
  const others: Change[] = [];
  for (const change of changes) {
    const set = change.kind === "set" && moves.get(change.row);
    if (set) set[change.field] = change.value;
    else others.push(change);
  }
  for (const [row, set] of moves)
    others.push({ kind: "drop-record", row }, { kind: "append-record", row, set });
  return others;
}

/** A part that no change concerns gets no edit. */
export function editsOfParts(table: PartedTable, changes: Iterable<Change>): FileEdit[] {
  const router = new Router(table);
  for (const change of withMoves(table, [...changes])) router.add(change);
  return [...router.changes].flatMap(([part, own]) => part.table.edits(own));
}
