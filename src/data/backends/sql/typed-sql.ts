// Reads and edits the tables of an engine whose columns have one type each: DuckDB and Postgres.
import { Prevented } from "../../change.js";
import { cellOfText, isKept, isOrdered, textToWrite } from "./cells.js";
import { batchRows, type TableEdit, type Updates } from "./edit.js";
import {
  type Cell,
  type ColumnInfo,
  identifier,
  listOf,
  orderOf,
  type StoredRow,
  type TableInfo,
  writable,
} from "./snapshot.js";

export type Texts = (string | null)[];

/** How an engine spells what differs. The table is `t` in every statement. */
export interface Dialect {
  /** A relation `v` with the columns c0, c1, …, from so many lists of text that are passed as parameters. */
  values(count: number): string;
  /** A column's value, made from text. */
  fromText(text: string, column: ColumnInfo): string;
  toText(value: string, column: ColumnInfo): string;
  /** The collation that sorts by code point. */
  binary: string;
  /** A row's id, as text. */
  id: string;
  /** That the row has the id in `v.c0`. */
  hasId: string;
  /** The table without those that inherit from it. */
  only(table: TableInfo): string;
}

export interface Session {
  readonly dialect: Dialect;
  query(sql: string, lists?: readonly Texts[]): Promise<Texts[]>;
  /** Whether an error says that a type does not take a value. */
  isMisfit(error: unknown): boolean;
}

/** What an engine that undoes its edits needs to know of them. */
export interface Tracker {
  /** The id that a row of the snapshot has now. */
  current(id: string): string;
  /** Each pair is a row's id before and after. */
  updated(pairs: Texts[]): void;
  added(ids: Texts[]): void;
}

export const typeOf = ({ table }: TableInfo, { name, type }: ColumnInfo): string =>
  `the type of ${table}.${name} (${type})`;

export function selectAll(dialect: Dialect, table: TableInfo): string {
  const value = ({ name }: ColumnInfo): string => `t.${identifier(name)}`;
  const text = (column: ColumnInfo): string => dialect.toText(value(column), column);
  const order = orderOf(table).map((column) =>
    isOrdered(column)
      ? `${value(column)} NULLS LAST`
      : `(${text(column)}) COLLATE ${dialect.binary} NULLS LAST`,
  );
  const texts = [...table.columns.map(text), dialect.id];
  const sorted = order.length > 0 ? ` ORDER BY ${order.join(", ")}` : "";
  return `SELECT ${texts.join(", ")} FROM ${dialect.only(table)} AS t${sorted}`;
}

/** A row that `selectAll` gave. */
export function storedRow({ columns }: TableInfo, texts: Texts): StoredRow {
  const cells = columns.map((column, at) => cellOfText(column, texts[at] ?? null));
  return { id: texts[columns.length] as string, cells };
}

function* batchesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += batchRows) yield items.slice(at, at + batchRows);
}

/** The texts to write to a column. A cast may round or trim in silence, so each is first cast and read back. */
async function checkedTexts(
  session: Session,
  table: TableInfo,
  column: ColumnInfo,
  cells: readonly Cell[],
  before: (at: number) => Cell | undefined,
): Promise<Texts> {
  const { dialect } = session;
  const texts = cells.map((cell) => textToWrite(column, cell));
  const readBack = dialect.toText(dialect.fromText("v.c0", column), column);
  const pairs = await session
    .query(`SELECT v.c0, ${readBack} FROM ${dialect.values(1)}`, [[...new Set(texts)]])
    .catch((cause: unknown) => {
      throw session.isMisfit(cause) ? new Prevented(typeOf(table, column), { cause }) : cause;
    });
  const stored = new Map(pairs.map(([text, back]) => [text, cellOfText(column, back ?? null)]));
  const isAllKept = cells.every((cell, at) =>
    isKept(column, cell, stored.get(texts[at]) ?? { type: "text", text: "" }, before(at)),
  );
  if (isAllKept) return texts;
  throw new Prevented(typeOf(table, column));
}

async function update(
  session: Session,
  { table }: TableEdit,
  { columns, rows }: Updates,
  tracker: Tracker | undefined,
): Promise<void> {
  const { dialect } = session;
  const ids = rows.map(({ row }) => table.idOf(row));
  const lists: Texts[] = [tracker ? ids.map((id) => tracker.current(id)) : ids];
  for (const [at, column] of columns.entries()) {
    const cells = rows.map((one) => one.cells[at] as Cell);
    const before = (index: number): Cell => table.column(column.name).cell(rows[index]?.row ?? 0);
    lists.push(await checkedTexts(session, table.info, column, cells, before));
  }
  const assignments = columns.map(
    (column, at) => `${identifier(column.name)} = ${dialect.fromText(`v.c${at + 1}`, column)}`,
  );
  const pairs = await session.query(
    `UPDATE ${dialect.only(table.info)} AS t SET ${assignments.join(", ")}
     FROM ${dialect.values(lists.length)} WHERE ${dialect.hasId}
     ${tracker ? `RETURNING v.c0, ${dialect.id}` : ""}`,
    lists,
  );
  requireCount(tracker ? pairs.length : Number(pairs[0]?.[0]), rows.length);
  tracker?.updated(pairs);
}

/** A defect that did not reach its row would pass for a miss. */
export function requireCount(changed: number, wanted: number): void {
  if (changed !== wanted)
    throw new Error(`An edit changed ${changed} rows of the copy, and should change ${wanted}.`);
}

/** Carries out an edit. With a tracker, the engine must have RETURNING; without, a change gives its count of rows. */
export async function writeEdit(
  session: Session,
  edit: TableEdit,
  tracker?: Tracker,
): Promise<void> {
  const { dialect } = session;
  const { table } = edit;
  for (const statement of edit.alterations) await session.query(statement);
  for (const updates of edit.updates()) await update(session, edit, updates, tracker);

  if (edit.dropped.size > 0) {
    const ids = [...edit.dropped].map((row) => table.idOf(row));
    // In one statement, since the rows may refer to each other.
    const gone = await session.query(
      `DELETE FROM ${dialect.only(table.info)} AS t USING ${dialect.values(1)}
       WHERE ${dialect.hasId} ${tracker ? "RETURNING 1" : ""}`,
      [tracker ? ids.map((id) => tracker.current(id)) : ids],
    );
    requireCount(tracker ? gone.length : Number(gone[0]?.[0]), ids.length);
  }

  const columns = writable(table.info);
  for (const rows of batchesOf(edit.added)) {
    const lists: Texts[] = [];
    for (const [at, column] of columns.entries()) {
      const cells = rows.map((row) => row[at] as Cell);
      lists.push(await checkedTexts(session, table.info, column, cells, () => undefined));
    }
    const values = columns.map((column, at) => dialect.fromText(`v.c${at}`, column));
    const ids = await session.query(
      `INSERT INTO ${table.info.sql} AS t (${listOf(columns)})
       SELECT ${values.join(", ")} FROM ${dialect.values(lists.length)}
       ${tracker ? `RETURNING ${dialect.id}` : ""}`,
      lists,
    );
    tracker?.added(ids);
  }
}
