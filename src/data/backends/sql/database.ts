// The tables of one snapshot, by name: their rows, their digests, and what a corruptor is given of one.
import { createHash } from "node:crypto";
import { SettingError } from "../../../base/errors.js";
import { suggestion } from "../../../base/nearest.js";
import { compareText } from "../../../base/text.js";
import type { Target } from "../../corruptor.js";
import type { OpenTarget, TargetRequest } from "../../dataset.js";
import { unsupported } from "../../formats/faults.js";
import type { DatabaseInfo, Table } from "../../table.js";
import { TableEdit } from "./edit.js";
import type { Snapshot, TableInfo } from "./snapshot.js";
import { hasNoBytes, SqlTable } from "./table.js";

const hashedAtOnce = 1 << 16;

export class Database {
  /** The names of its tables as parts of the corpus, sorted. */
  readonly parts: readonly string[];
  readonly #tables = new Map<TableInfo, Promise<SqlTable>>();
  readonly #digests = new Map<TableInfo, string>();

  constructor(
    readonly snapshot: Snapshot,
    /** What stands before a table's name: in a folder, the file's name and a slash. */
    readonly prefix = "",
  ) {
    this.parts = snapshot.tables.map(({ name }) => prefix + name).sort(compareText);
  }

  describe(file?: string): DatabaseInfo {
    const { engine, tables } = this.snapshot;
    const named = tables.map(({ schema, table, name }) => ({
      schema,
      table,
      name: this.prefix + name,
    }));
    return { engine, file, tables: named };
  }

  /** By its name, with or without its schema. As in SQL, the case matters only where it tells two apart. */
  find(name: string): TableInfo | undefined {
    const { tables } = this.snapshot;
    const spellings = [
      (one: TableInfo) => one.name,
      (one: TableInfo) => `${one.schema}.${one.table}`,
      (one: TableInfo) => one.table,
    ];
    for (const fold of [String, (text: string) => text.toLowerCase()]) {
      for (const spelling of spellings) {
        const found = tables.filter((one) => fold(spelling(one)) === fold(name));
        if (found.length === 1) return found[0];
      }
    }
    return undefined;
  }

  table(name: string | undefined): Promise<SqlTable> {
    const { tables } = this.snapshot;
    const sole = tables.length === 1 ? tables[0] : undefined;
    const info = name === undefined ? sole : this.find(name);
    if (!info) return Promise.reject(this.#unknown(name));
    const table = this.#tables.get(info) ?? this.#load(info);
    this.#tables.set(info, table);
    return table;
  }

  /** Of each table's column names and values, so that the engine and the order on disk do not count. */
  async digests(): Promise<[name: string, digest: string][]> {
    const digests: [string, string][] = [];
    for (const info of this.snapshot.tables) {
      if (!this.#digests.has(info)) await this.#read(info);
      digests.push([this.prefix + info.name, this.#digests.get(info) as string]);
    }
    return digests.sort(([a], [b]) => compareText(a, b));
  }

  /** `corpus` gives what lies outside this database. */
  async open(
    name: string | undefined,
    { choose = (table) => table }: TargetRequest,
    corpus: Target["corpus"],
  ): Promise<OpenTarget<TableEdit>> {
    const table = await this.table(name);
    const others = new Map<string, Table>();
    const other: Target["corpus"]["table"] = async (named, reading) => {
      const isOwn = this.find(named) !== undefined || !/[./]/.test(named);
      const found = choose(await (isOwn ? this.table(named) : corpus.table(named, reading)));
      others.set(named, found);
      return found;
    };
    const neighbours = (named: string): Table => {
      const found = others.get(named);
      if (found) return found;
      const reason = `the corruptor copies from "${named}", which it has not opened with corpus.table`;
      throw unsupported(table.name, reason);
    };
    const bytes = (file: string): Buffer => {
      if (!this.parts.includes(file)) return corpus.bytes(file);
      throw unsupported(file, hasNoBytes);
    };
    return {
      target: { file: table.name, table, corpus: { files: corpus.files, bytes, table: other } },
      table,
      files: table.files,
      compile: (changes) => TableEdit.of(table, changes, neighbours),
      removal: () => TableEdit.of(table, [{ kind: "delete-file" }], neighbours),
    };
  }

  async #load(info: TableInfo): Promise<SqlTable> {
    const table = new SqlTable(this.prefix + info.name, this.snapshot.engine, info);
    await this.#read(info, table);
    table.pack();
    return table;
  }

  async #read(info: TableInfo, table?: SqlTable): Promise<void> {
    const hash = createHash("sha256");
    let waiting = JSON.stringify(info.columns.map(({ name }) => name));
    const hasVolatile = info.columns.some(({ volatile }) => volatile);
    await this.snapshot.read(info, (row) => {
      table?.add(row);
      const cells = hasVolatile
        ? row.cells.filter((_, at) => !info.columns[at]?.volatile)
        : row.cells;
      for (const { type, text } of cells)
        waiting += type === "null" ? "-" : `${text.length}:${text}`;
      if (waiting.length < hashedAtOnce) return;
      hash.update(waiting);
      waiting = "";
    });
    this.#digests.set(info, `sha256:${hash.update(waiting).digest("hex")}`);
  }

  #unknown(name: string | undefined): SettingError {
    const names = this.snapshot.tables.map((one) => one.name);
    const fault = (message: string): SettingError => new SettingError(["table"], message);
    if (names.length === 0) return fault("the database has no table. Fill it, or name another.");
    if (name === undefined)
      return fault(`is missing. Name the table to edit: ${names.slice(0, 12).join(", ")}.`);
    if (this.snapshot.views.includes(name))
      return fault(`"${name}" is a view, which holds no rows. Name a table that it reads.`);
    return fault(`the corpus has no table "${name}". ${suggestion(name, names)}`);
  }
}
