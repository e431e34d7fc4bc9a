// A table of a database as corruptors see it. Its rows are in key order.
import type { FileEdit, Json } from "../../change.js";
import { UnknownField, unsupported } from "../../formats/faults.js";
import { toJson } from "../../formats/tree/value.js";
import type { Capabilities, Engine, Place, Table } from "../../table.js";
import { CellStore } from "./cell-store.js";
import { valueOfCell } from "./cells.js";
import { SqlColumn } from "./column.js";
import type { StoredRow, TableInfo } from "./snapshot.js";

export const hasNoBytes = "a table of a database has no bytes to edit";

export class SqlTable implements Table {
  readonly capabilities: Capabilities;
  readonly documents = false;
  readonly files: readonly string[];
  readonly key: readonly string[];
  readonly inDatabase: Table["inDatabase"];
  rows = 0;
  readonly #ids = new CellStore();
  readonly #stores: CellStore[];
  readonly #columns = new Map<string, SqlColumn>();

  constructor(
    readonly name: string,
    readonly format: Engine,
    readonly info: TableInfo,
  ) {
    this.files = [name];
    this.key = info.key;
    const file = name.slice(0, -info.name.length - 1);
    this.inDatabase = file ? { file, table: info.name } : { table: info.name };
    this.#stores = info.columns.map(() => new CellStore());
    this.capabilities = {
      types: "column",
      absentKeys: false,
      nesting: info.columns.some(({ kind }) => kind === "nested"),
      lines: false,
      brackets: false,
      costlyEdits: false,
    };
  }

  add({ id, cells }: StoredRow): void {
    this.rows++;
    this.#ids.add({ type: "text", text: id });
    cells.forEach((cell, at) => {
      this.#stores[at]?.add(cell);
    });
  }

  /** To be called after the last row. */
  pack(): void {
    for (const store of [this.#ids, ...this.#stores]) store.pack();
  }

  /** What finds this row in a fresh copy. */
  idOf(row: number): string {
    return this.#ids.text(row - 1);
  }

  fields(): readonly string[] {
    return this.info.columns.filter(({ volatile }) => !volatile).map(({ name }) => name);
  }

  column(field: string): SqlColumn {
    const column = this.#columns.get(field) ?? this.#find(field);
    this.#columns.set(field, column);
    return column;
  }

  record(row: number): Json {
    const entries = this.fields().map((name) => [
      name,
      toJson(valueOfCell(this.column(name).cell(row))),
    ]);
    return Object.fromEntries(entries);
  }

  place(row: number): Place {
    return { file: this.name, row };
  }

  span(): undefined {
    return undefined;
  }

  edits(): FileEdit[] {
    throw unsupported(this.name, hasNoBytes);
  }

  #find(field: string): SqlColumn {
    const { columns } = this.info;
    const info =
      columns.find(({ name }) => name === field) ??
      columns.find(({ name, kind }) => kind === "nested" && field.startsWith(`${name}.`));
    if (!info) throw new UnknownField(this.name, field, this.fields());
    const keys = field.slice(info.name.length).split(".").slice(1);
    const store = this.#stores[columns.indexOf(info)] as CellStore;
    const column = new SqlColumn(field, info, keys, store, this);
    if (keys.length === 0) return column;
    for (let row = 1; row <= this.rows; row++) if (column.type(row) !== "absent") return column;
    throw new UnknownField(this.name, field, this.fields());
  }
}
