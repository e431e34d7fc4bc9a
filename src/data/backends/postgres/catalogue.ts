// What a Postgres database says of its own tables.
import { type ColumnInfo, type ColumnKind, namesOf } from "../sql/snapshot.js";
import type { Connection, PostgresTable } from "./connection.js";

/** The schema in which a copy notes that it was written to. */
export const ownSchema = "gatespike_watch";

/** That the schema `n` is a user's. */
export const isUsers = `n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', '${ownSchema}')`;

/** That no extension brought the object with this oid. */
export const isHandMade = (catalogue: string, oid: string): string =>
  `NOT EXISTS (SELECT FROM pg_depend
     WHERE classid = '${catalogue}'::regclass AND objid = ${oid} AND deptype IN ('e', 'i') AND objsubid = 0
       AND (deptype = 'e' OR classid <> 'pg_class'::regclass))`;

/** By the name of the type, or of the one under a domain. */
const kinds: [RegExp, ColumnKind][] = [
  [/^int[248]$/, "integer"],
  [/^numeric$/, "decimal"],
  [/^float4$/, "float32"],
  [/^float8$/, "float64"],
  [/^bool$/, "boolean"],
  [/^(date|timestamp|timestamptz)$/, "date"],
  [/^uuid$/, "text"],
  [/^bytea$/, "bytes"],
  [/^jsonb?$/, "nested"],
];

/** By the type's category: arrays, composites, enums and strings. */
const categories: Record<string, ColumnKind> = { A: "nested", C: "nested", E: "text", S: "text" };

interface Row {
  oid: string;
  schema: string;
  table: string;
  isPartitioned: boolean;
  columns: (Omit<ColumnInfo, "kind"> & { base: string; category: string })[] | null;
  key: string[];
}

/** A partitioned table counts as one. */
export async function tablesOf(connection: Connection): Promise<PostgresTable[]> {
  const rows = await connection.objects<Row>(
    `SELECT c.oid::text, n.nspname AS schema, c.relname AS table, c.relkind = 'p' AS "isPartitioned",
       (SELECT json_agg(json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod),
           'generated', a.attgenerated <> '', 'base', coalesce(b.typname, t.typname),
           'category', t.typcategory) ORDER BY a.attnum)
         FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type b ON b.oid = t.typbasetype
         WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped) AS columns,
       ARRAY(SELECT a.attname::text
         FROM pg_constraint k, unnest(k.conkey) WITH ORDINALITY AS u(attnum, place), pg_attribute a
         WHERE k.conrelid = c.oid AND k.contype = 'p' AND a.attrelid = c.oid AND a.attnum = u.attnum
         ORDER BY u.place) AS key
     FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
     WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND ${isUsers} AND ${isHandMade("pg_class", "c.oid")}
     ORDER BY n.nspname, c.relname`,
  );
  return rows.map(({ schema, table, columns, ...rest }) => ({
    ...rest,
    ...namesOf(schema, table, "public"),
    columns: (columns ?? []).map(({ base, category, ...column }) => ({
      ...column,
      kind: kinds.find(([pattern]) => pattern.test(base))?.[1] ?? categories[category] ?? "other",
    })),
  }));
}

export async function viewsOf(connection: Connection): Promise<string[]> {
  const views = await connection.query(
    `SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
     WHERE c.relkind IN ('v', 'm') AND ${isUsers}`,
  );
  return views.map(([schema, view]) => namesOf(`${schema}`, `${view}`, "public").name);
}
