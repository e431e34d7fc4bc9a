// Reads the tables of a SQLite file, in which each cell has a type of its own.
import type { SQLiteValue } from "node-sqlite3-wasm";
import { cellOfJson, isIsoDate, noValue, numberIn } from "../sql/cells.js";
import {
  type Cell,
  type ColumnInfo,
  type ColumnKind,
  identifier,
  namesOf,
  orderOf,
  type StoredRow,
  type TableInfo,
} from "../sql/snapshot.js";
import type { Database } from "./connection.js";

/** The first four are SQLite's own rules of affinity. The rest are names by which programs mean a type. */
const kinds: [RegExp, ColumnKind][] = [
  [/INT/i, "integer"],
  [/CHAR|CLOB|TEXT/i, "text"],
  [/BLOB/i, "bytes"],
  [/REAL|FLOA|DOUB/i, "float64"],
  [/BOOL/i, "boolean"],
  [/DATE|TIMESTAMP/i, "date"],
  [/DEC|NUM/i, "decimal"],
  [/JSON/i, "nested"],
];

export function namesIn(database: Database, type: "table" | "view"): string[] {
  const sql = `SELECT name FROM pragma_table_list
    WHERE schema = 'main' AND type = ? AND name NOT GLOB 'sqlite_*' ORDER BY name`;
  return database.all(sql, [type]).map(({ name }) => String(name));
}

export function tableInfo(database: Database, name: string): TableInfo {
  const all = database.all("SELECT name, type, pk, hidden FROM pragma_table_xinfo(?)", [name]);
  const columns = all.map((column): ColumnInfo => {
    const type = String(column.type);
    const kind = kinds.find(([pattern]) => pattern.test(type))?.[1] ?? "any";
    return { name: String(column.name), type, kind, generated: column.hidden !== 0 };
  });
  const key = all
    .filter(({ pk }) => pk !== 0)
    .sort((a, b) => Number(a.pk) - Number(b.pk))
    .map((column) => String(column.name));
  return { ...namesOf("main", name, "main"), columns, key };
}

/** The name under which a table's rowid can be had. Undefined for a table WITHOUT ROWID. */
export function rowidOf(database: Database, { table, columns }: TableInfo): string | undefined {
  if (database.get("SELECT wr FROM pragma_table_list(?)", [table])?.wr) return undefined;
  const taken = columns.map(({ name }) => name.toLowerCase());
  return ["_rowid_", "rowid", "oid"].find((name) => !taken.includes(name));
}

export function cellOf(column: ColumnInfo, value: SQLiteValue): Cell {
  if (value === null) return noValue;
  if (typeof value === "object")
    return { type: "text", text: `\\x${Buffer.from(value).toString("hex")}` };
  if (typeof value === "string") {
    if (column.kind === "nested") return cellOfJson(value);
    return { type: column.kind === "date" && isIsoDate(value) ? "date" : "text", text: value };
  }
  if (column.kind === "boolean" && (value === 0 || value === 1))
    return { type: "boolean", text: String(value === 1) };
  return numberIn(column, String(value));
}

/** A row's id is its rowid, or else its key as a list of SQL literals. */
export function readRows(
  database: Database,
  table: TableInfo,
  take: (row: StoredRow) => void,
): void {
  const id =
    rowidOf(database, table) ??
    table.key.map((name) => `quote(${identifier(name)})`).join(" || ', ' || ");
  const values = table.columns.map(({ name }, at) => `t.${identifier(name)} AS c${at}`);
  const order = orderOf(table).map(({ name }) => `t.${identifier(name)} COLLATE BINARY NULLS LAST`);
  const statement = database.prepare(
    `SELECT ${values.join(", ")}, ${id} AS row_id FROM ${table.sql} AS t ORDER BY ${order.join(", ")}`,
  );
  try {
    for (const row of statement.iterate()) {
      const stored = Object.values(row) as SQLiteValue[];
      const cells = table.columns.map((column, at) => cellOf(column, stored[at] ?? null));
      take({ id: String(row.row_id), cells });
    }
  } finally {
    statement.finalize();
  }
}
