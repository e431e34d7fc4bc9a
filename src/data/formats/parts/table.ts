// Many files of one format as one table. Its records are those of the parts, in the order of their names.
import type { Change, FileEdit, Json } from "../../change.js";
import type { Capabilities, Partition, Place, Table, TextForm } from "../../table.js";
import type { ChangeOf } from "../editor.js";
import { checkRow, UnknownField } from "../faults.js";
import { ownColumn, PartsColumn } from "./column.js";
import { editsOfParts, homeFor } from "./edits.js";
import type { Part } from "./part.js";

export class PartsTable implements Table {
  readonly documents = false;
  readonly files: readonly string[];
  readonly format: Table["format"];
  readonly capabilities: Capabilities;
  readonly form: TextForm | undefined;
  readonly reading: Table["reading"];
  readonly rows: number;
  readonly keyed: boolean;
  readonly parts: readonly { table: Table; partition: Partition }[];
  readonly #columns = new Map<string, PartsColumn>();
  #fields: string[] | undefined;
  #recent: Part;

  constructor(
    readonly name: string,
    readonly all: readonly Part[],
  ) {
    const first = all[0] as Part;
    this.parts = all;
    this.files = all.map(({ table }) => table.name);
    this.format = first.table.format;
    this.capabilities = first.table.capabilities;
    this.form = first.table.form;
    this.reading = first.table.reading;
    this.rows = all.reduce((sum, { table }) => sum + table.rows, 0);
    this.keyed = all.every(({ table }) => table.keyed);
    this.#recent = first;
  }

  /** Rows are mostly asked for in order, so the last answer is tried first. */
  partOf(row: number): Part {
    const { offset, table } = this.#recent;
    if (row > offset && row <= offset + table.rows) return this.#recent;
    checkRow(this, row);
    let low = 0;
    let high = this.all.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.all[middle] as Part).offset < row) low = middle;
      else high = middle - 1;
    }
    this.#recent = this.all[low] as Part;
    return this.#recent;
  }

  fields(): readonly string[] {
    this.#fields ??= [
      ...new Set([
        ...this.all.flatMap(({ table }) => table.fields()),
        ...Object.keys(this.#recent.partition),
      ]),
    ];
    return this.#fields;
  }

  column(field: string, row?: number): PartsColumn {
    const known = this.#columns.get(field);
    if (known) return known;
    const isKnown =
      (row !== undefined && ownColumn(field, this.partOf(row), row) !== undefined) ||
      this.all.some((part) => ownColumn(field, part)) ||
      (this.rows === 0 && this.capabilities.absentKeys);
    if (!isKnown) throw new UnknownField(this.name, field, this.fields());
    const column = new PartsColumn(field, this, row !== undefined);
    this.#columns.set(field, column);
    return column;
  }

  record(row: number): Json {
    const { table, offset, partition } = this.partOf(row);
    const record = table.record(row - offset);
    const isObject = typeof record === "object" && record !== null && !Array.isArray(record);
    return isObject ? { ...record, ...partition } : record;
  }

  place(row: number): Place {
    const { table, offset } = this.rows > 0 ? this.partOf(Math.min(row, this.rows)) : this.#recent;
    return table.place(row - offset);
  }

  landing(change: ChangeOf<"append-record">): Place {
    const { table } = homeFor(this, change);
    return table.place(table.rows + 1);
  }

  span(row: number, field?: string): ReturnType<Table["span"]> {
    const part = this.partOf(row);
    const isElsewhere =
      field !== undefined &&
      (Object.hasOwn(part.partition, field) || this.column(field).type(row) === "absent");
    return isElsewhere ? undefined : part.table.span(row - part.offset, field);
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return editsOfParts(this, changes);
  }
}
