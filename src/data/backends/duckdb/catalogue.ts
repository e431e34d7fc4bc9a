// What a DuckDB file says of its own tables and constraints.
import {
  type ColumnKind,
  identifier,
  namesOf,
  type Snapshot,
  type TableInfo,
} from "../sql/snapshot.js";
import type { DuckSession } from "./connection.js";

export interface Constraint {
  schema: string;
  table: string;
  type: string;
  name: string;
  text: string;
  columns: string[];
  /** Of a foreign key, which stays within its schema. */
  parent: string | null;
  parentColumns: string[];
}

const kinds: [RegExp, ColumnKind][] = [
  [/\]$|^(STRUCT|MAP)\(|^JSON$/, "nested"],
  [/^U?(TINY|SMALL|BIG|HUGE)INT$|^U?INTEGER$|^BIGNUM$/, "integer"],
  [/^DECIMAL/, "decimal"],
  [/^FLOAT$/, "float32"],
  [/^DOUBLE$/, "float64"],
  [/^BOOLEAN$/, "boolean"],
  [/^(DATE|TIMESTAMP)/, "date"],
  [/^(VARCHAR|UUID|ENUM)/, "text"],
  [/^BLOB$/, "bytes"],
];

const own = "WHERE database_name = current_database()";

export async function objectsOf<Row>({ connection }: DuckSession, sql: string): Promise<Row[]> {
  return (await connection.runAndReadAll(sql)).getRowObjectsJson() as Row[];
}

export function constraintsOf(session: DuckSession): Promise<Constraint[]> {
  return objectsOf(
    session,
    `SELECT schema_name AS "schema", table_name AS "table", constraint_type AS "type",
       constraint_name AS "name", constraint_text AS "text", constraint_column_names AS "columns",
       referenced_table AS parent, referenced_column_names AS "parentColumns"
     FROM duckdb_constraints() ${own} ORDER BY ALL`,
  );
}

/** In raw.duckdb, DuckDB cannot tell whether `raw.trips` names the database or its schema `raw`. */
function namesIn(database: string, schema: string, table: string): ReturnType<typeof namesOf> {
  const names = namesOf(schema, table, "main");
  if (database.toLowerCase() !== schema.toLowerCase()) return names;
  return { ...names, sql: `${identifier(database)}.${names.sql}` };
}

export async function tablesOf(session: DuckSession): Promise<TableInfo[]> {
  type Row = Record<"database" | "schema" | "table", string> & {
    columns: { name: string; type: string; generated: boolean }[];
  };
  const keys = (await constraintsOf(session)).filter(({ type }) => type === "PRIMARY KEY");
  const rows = await objectsOf<Row>(
    session,
    `SELECT database_name AS "database", schema_name AS "schema", table_name AS "table",
       list({'name': column_name, 'type': data_type, 'generated': is_generated}
         ORDER BY column_index) AS "columns"
     FROM duckdb_columns() ${own} AND table_oid IN (SELECT table_oid FROM duckdb_tables())
     GROUP BY ALL ORDER BY 1, 2`,
  );
  return rows.map(({ database, schema, table, columns }) => ({
    ...namesIn(database, schema, table),
    columns: columns.map((column) => ({
      ...column,
      kind: kinds.find(([pattern]) => pattern.test(column.type))?.[1] ?? "other",
    })),
    key: keys.find((key) => key.schema === schema && key.table === table)?.columns ?? [],
  }));
}

export async function catalogueOf(
  session: DuckSession,
): Promise<Pick<Snapshot, "tables" | "views" | "definitions">> {
  const views = await session.query(
    `SELECT schema_name, view_name, sql FROM duckdb_views() ${own} AND NOT internal ORDER BY ALL`,
  );
  const others = await session.query(
    `SELECT sql FROM duckdb_tables() ${own} UNION ALL SELECT sql FROM duckdb_indexes() ${own} ORDER BY 1`,
  );
  return {
    tables: await tablesOf(session),
    views: views.map(([schema, view]) => namesOf(`${schema}`, `${view}`, "main").name),
    definitions: JSON.stringify([views, others]),
  };
}
