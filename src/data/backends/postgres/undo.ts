// Takes a small edit back in place, which is far quicker than a new copy of the database.
import type { TableEdit } from "../sql/edit.js";
import { identifier, listOf, writable } from "../sql/snapshot.js";
import { requireCount, type Texts, type Tracker } from "../sql/typed-sql.js";
import type { Connection } from "./connection.js";

/** A larger edit is taken back by a new copy. */
const mostUndone = 2000;

export const canUndo = (edit: TableEdit): boolean => !edit.changesSchema && edit.size <= mostUndone;

/** Follows the rows of one edit. Postgres gives a row a new id whenever it is written. */
export class Undo implements Tracker {
  /** The id in the snapshot and the whole text of each row, by the id that it had before the edit. */
  readonly #saved = new Map<string, { id: string; text: string }>();
  readonly #updated: Texts[] = [];
  readonly #added: Texts = [];

  constructor(
    private readonly connection: Connection,
    private readonly edit: TableEdit,
    /** The rows that earlier edits have moved, by their id in the snapshot. */
    private readonly moved: Map<string, string>,
  ) {}

  current(id: string): string {
    return this.moved.get(id) ?? id;
  }

  updated(pairs: Texts[]): void {
    if (canUndo(this.edit)) this.#updated.push(...pairs);
  }

  added(ids: Texts[]): void {
    if (canUndo(this.edit)) this.#added.push(...ids.flat());
  }

  /** Before the edit. */
  async save(): Promise<void> {
    const { connection, edit } = this;
    const { dialect } = connection;
    const updated = [...edit.updates()].flatMap(({ rows }) => rows.map(({ row }) => row));
    const ids = [...updated, ...edit.dropped].map((row) => edit.table.idOf(row));
    const rows = await connection.query(
      `SELECT v.c0, v.c1, ROW(t.*)::text FROM ${dialect.only(edit.table.info)} AS t, ${dialect.values(2)}
       WHERE ${dialect.hasId}`,
      [ids.map((id) => this.current(id)), ids],
    );
    for (const [now, id, text] of rows) this.#saved.set(`${now}`, { id: `${id}`, text: `${text}` });
  }

  async run(): Promise<void> {
    await this.connection.query("BEGIN");
    if (this.#added.length > 0) await this.#removeAdded();
    await this.#restoreDropped();
    if (this.#updated.length > 0) await this.#restoreUpdated();
    await this.connection.query("COMMIT");
  }

  async #removeAdded(): Promise<void> {
    const { dialect } = this.connection;
    const gone = await this.connection.query(
      `DELETE FROM ${dialect.only(this.edit.table.info)} AS t USING ${dialect.values(1)}
       WHERE ${dialect.hasId} RETURNING 1`,
      [this.#added],
    );
    requireCount(gone.length, this.#added.length);
  }

  // One at a time, since an INSERT cannot say which of its rows got which id.
  async #restoreDropped(): Promise<void> {
    const { table, dropped } = this.edit;
    const columns = listOf(writable(table.info));
    const insert = `INSERT INTO ${table.info.sql} AS t (${columns})
      SELECT ${columns} FROM unnest($1::${table.info.sql}[]) RETURNING ${this.connection.dialect.id}`;
    for (const row of dropped) {
      const id = table.idOf(row);
      const [[now] = []] = await this.connection.query(insert, [
        [this.#saved.get(this.current(id))?.text],
      ]);
      this.moved.set(id, `${now}`);
    }
  }

  async #restoreUpdated(): Promise<void> {
    const { dialect } = this.connection;
    const { info } = this.edit.table;
    const saved = this.#updated.map(([before]) => this.#saved.get(`${before}`));
    const assignments = this.edit.changedColumns
      .map(({ name }) => identifier(name))
      .map((name) => `${name} = (v.c2::${info.sql}).${name}`);
    const pairs = await this.connection.query(
      `UPDATE ${dialect.only(info)} AS t SET ${assignments.join(", ")}
       FROM ${dialect.values(3)} WHERE ${dialect.hasId} RETURNING v.c1, ${dialect.id}`,
      [
        this.#updated.map(([, after]) => after),
        saved.map((row) => row?.id),
        saved.map((row) => row?.text),
      ],
    );
    requireCount(pairs.length, saved.length);
    for (const [id, now] of pairs) this.moved.set(`${id}`, `${now}`);
  }
}
