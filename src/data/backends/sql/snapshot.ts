// What each engine tells of a database that it has copied: its tables, their columns, and their rows.
import type { Engine, ValueType } from "../../table.js";

/** How a column's values are spelled and compared. "any" is a SQLite column with no known type. */
export type ColumnKind =
  | "integer"
  | "decimal"
  | "float32"
  | "float64"
  | "boolean"
  | "date"
  | "text"
  | "bytes"
  | "nested"
  | "other"
  | "any";

export interface ColumnInfo {
  name: string;
  /** As the engine writes it. */
  type: string;
  kind: ColumnKind;
  /** The database computes it, so nothing can be written there. */
  generated: boolean;
  /** It differs each time that the table is built, so it is no part of a record's identity or of the digest. */
  volatile?: boolean;
}

export interface TableInfo {
  schema: string;
  table: string;
  /** As a gate names it: without the engine's default schema. */
  name: string;
  /** Quoted, for a statement. */
  sql: string;
  columns: readonly ColumnInfo[];
  /** The columns of its primary key. None if it has no such key. */
  key: readonly string[];
}

/** A value, spelled the same on every engine. A list or an object is compact JSON. */
export interface Cell {
  type: ValueType;
  text: string;
  /** Of JSON that the database holds in another spelling: that one. A check may compare it as text. */
  spelling?: string;
}

export interface StoredRow {
  /** Finds the row in a fresh copy. Only its engine reads it. */
  id: string;
  cells: Cell[];
}

/** A private copy that nothing changes. */
export interface Snapshot {
  readonly engine: Engine;
  readonly tables: readonly TableInfo[];
  /** Named as tables are. */
  readonly views: readonly string[];
  /** The text of its types, constraints and views, which decide outcomes although they are no contents. */
  readonly definitions: string;
  /** Hands over every row, in key order. */
  read(table: TableInfo, take: (row: StoredRow) => void): Promise<void>;
}

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export function namesOf(
  schema: string,
  table: string,
  defaultSchema: string,
): Pick<TableInfo, "schema" | "table" | "name" | "sql"> {
  const name = schema === defaultSchema ? table : `${schema}.${table}`;
  return { schema, table, name, sql: `${identifier(schema)}.${identifier(table)}` };
}

/** The columns that put a table in order: its key, or else all of them. */
export function orderOf({ key, columns }: TableInfo): readonly ColumnInfo[] {
  if (key.length === 0)
    return columns.toSorted((a, b) => Number(a.volatile ?? false) - Number(b.volatile ?? false));
  return key.flatMap((name) => columns.filter((column) => column.name === name));
}

/** By table: the columns that differ each time that it is built. */
export type Volatile = Readonly<Record<string, readonly string[]>>;

export function withVolatile(snapshot: Snapshot, volatile: Volatile = {}): Snapshot {
  const tables = snapshot.tables.map((table) => {
    const names = Object.hasOwn(volatile, table.name) ? (volatile[table.name] ?? []) : [];
    const columns = table.columns.map((column) =>
      names.includes(column.name) ? { ...column, volatile: true } : column,
    );
    return names.length > 0 ? { ...table, columns } : table;
  });
  return { ...snapshot, tables };
}

export const writable = ({ columns }: TableInfo): ColumnInfo[] =>
  columns.filter(({ generated }) => !generated);

export const listOf = (columns: readonly ColumnInfo[]): string =>
  columns.map(({ name }) => identifier(name)).join(", ");
