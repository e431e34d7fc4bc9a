// The statements that make some tables of a Postgres database again, written by the server's own functions.
// Owners, rights, policies, triggers and rules are left out, and so is all that leads to another server.
import { isHandMade, isUsers } from "./catalogue.js";
import type { Connection, PostgresTable } from "./connection.js";

export interface Definition {
  sql: string;
  /** Otherwise the copy can do without it: it may rest on a table or an extension that is not there. */
  required: boolean;
}

export interface Definitions {
  beforeRows: Definition[];
  afterRows: Definition[];
}

/** The tables of $1, with their partitions. */
const chosen = `(SELECT unnest($1::oid[]) UNION
  SELECT relid::oid FROM unnest($1::oid[]) AS root, pg_partition_tree(root))`;

const relations = `pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace`;
const ownRelation = `${isUsers} AND ${isHandMade("pg_class", "c.oid")}`;

const typeOfColumn = `quote_ident(a.attname) || ' ' || format_type(a.atttypid, a.atttypmod)`;
const columnsOf = (relation: string): string =>
  `pg_attribute a WHERE a.attrelid = ${relation} AND a.attnum > 0 AND NOT a.attisdropped`;

const schemas = `SELECT format('CREATE SCHEMA IF NOT EXISTS %I', n.nspname)
  FROM pg_namespace n WHERE ${isUsers}`;

const extensions = `SELECT format('CREATE EXTENSION IF NOT EXISTS %I SCHEMA %s', extname, extnamespace::regnamespace)
  FROM pg_extension WHERE extname <> 'plpgsql'`;

const collations = `SELECT format('CREATE COLLATION %s (PROVIDER = %s, LOCALE = %L, DETERMINISTIC = %s)',
    k.oid::regcollation, CASE k.collprovider WHEN 'i' THEN 'icu' ELSE 'libc' END,
    coalesce(to_jsonb(k) ->> 'colllocale', to_jsonb(k) ->> 'colliculocale', k.collcollate),
    k.collisdeterministic::text)
  FROM pg_collation k JOIN pg_namespace n ON n.oid = k.collnamespace WHERE ${isUsers}`;

const types = `SELECT CASE t.typtype
    WHEN 'e' THEN format('CREATE TYPE %s AS ENUM (%s)', t.oid::regtype,
      (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
    WHEN 'd' THEN format('CREATE DOMAIN %s AS %s %s %s', t.oid::regtype, format_type(t.typbasetype, t.typtypmod),
      CASE WHEN t.typnotnull THEN 'NOT NULL' END,
      (SELECT string_agg(format('CONSTRAINT %I %s', conname, pg_get_constraintdef(oid)), ' ' ORDER BY conname)
        FROM pg_constraint WHERE contypid = t.oid AND contype = 'c' AND convalidated))
    WHEN 'r' THEN format('CREATE TYPE %s AS RANGE (SUBTYPE = %s)', t.oid::regtype,
      (SELECT rngsubtype::regtype FROM pg_range WHERE rngtypid = t.oid))
    ELSE format('CREATE TYPE %s AS (%s)', t.oid::regtype,
      (SELECT string_agg(${typeOfColumn}, ', ' ORDER BY a.attnum) FROM ${columnsOf("t.typrelid")})) END
  FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
  WHERE t.typtype IN ('e', 'd', 'r', 'c') AND ${isUsers} AND ${isHandMade("pg_type", "t.oid")}`;

const functions = `SELECT pg_get_functiondef(p.oid)
  FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
  WHERE p.prokind IN ('f', 'p') AND ${isUsers} AND ${isHandMade("pg_proc", "p.oid")}`;

const sequences = `SELECT format('CREATE SEQUENCE %s', c.oid::regclass)
  FROM ${relations} WHERE c.relkind = 'S' AND ${ownRelation}`;

const expression = `(SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = a.attrelid AND adnum = a.attnum)`;

const tables = `SELECT format('CREATE TABLE %s (%s) %s', c.oid::regclass,
    (SELECT string_agg(concat_ws(' ', ${typeOfColumn},
        'COLLATE ' || nullif(nullif(a.attcollation, 0), 100)::regcollation::text,
        CASE WHEN a.attgenerated <> '' THEN 'GENERATED ALWAYS AS (' || ${expression} || ') STORED' END,
        CASE WHEN a.attnotnull THEN 'NOT NULL' END), ', ' ORDER BY a.attnum) FROM ${columnsOf("c.oid")}),
    'PARTITION BY ' || pg_get_partkeydef(c.oid))
  FROM pg_class c WHERE c.oid IN ${chosen}`;

const partitions = `SELECT format('ALTER TABLE %s ATTACH PARTITION %s %s', i.inhparent::regclass, c.oid::regclass,
    pg_get_expr(c.relpartbound, c.oid))
  FROM pg_class c JOIN pg_inherits i ON i.inhrelid = c.oid WHERE c.relispartition AND c.oid IN ${chosen}`;

const heirs = `SELECT format('ALTER TABLE %s INHERIT %s', c.oid::regclass, i.inhparent::regclass)
  FROM pg_class c JOIN pg_inherits i ON i.inhrelid = c.oid
  WHERE NOT c.relispartition AND c.oid IN ${chosen} AND i.inhparent IN ${chosen}`;

const defaults = `SELECT format('ALTER TABLE ONLY %s ALTER %I SET DEFAULT %s', a.attrelid::regclass, a.attname, ${expression})
  FROM pg_attribute a WHERE a.atthasdef AND a.attgenerated = '' AND a.attrelid IN ${chosen}`;

/** A partition gets those of its table by itself. */
const constraints = (which: string): string =>
  `SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', k.conrelid::regclass, k.conname, pg_get_constraintdef(k.oid))
   FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid
   WHERE k.conrelid IN ${chosen} AND k.conparentid = 0 AND (k.conislocal OR NOT c.relispartition) AND ${which}`;

const indexes = `SELECT replace(pg_get_indexdef(i.indexrelid), ' ON ONLY ', ' ON ')
  FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
  WHERE i.indrelid IN ${chosen} AND i.indisvalid AND NOT c.relispartition AND NOT EXISTS
    (SELECT FROM pg_constraint WHERE conindid = i.indexrelid AND contype IN ('p', 'u', 'x'))`;

const views = `SELECT format('CREATE %s VIEW %s AS %s', CASE c.relkind WHEN 'm' THEN 'MATERIALIZED' END,
    c.oid::regclass, pg_get_viewdef(c.oid))
  FROM ${relations} WHERE c.relkind IN ('v', 'm') AND ${ownRelation}`;

export async function definitionsOf(
  connection: Connection,
  of: readonly PostgresTable[],
): Promise<Definitions> {
  const oids = of.map(({ oid }) => oid);
  const gather = async (queries: [sql: string, required: boolean][]): Promise<Definition[]> => {
    const all: Definition[] = [];
    for (const [query, required] of queries) {
      const rows = await connection.query(query, query.includes("$1") ? [oids] : []);
      const statements = rows.map(([sql]) => `${sql}`).sort();
      all.push(...statements.map((sql) => ({ sql, required })));
    }
    return all;
  };
  const optional = (query: string): [string, boolean] => [query, false];
  return {
    beforeRows: await gather([
      ...[schemas, extensions, collations, types, sequences, functions].map(optional),
      [tables, true],
      [partitions, true],
    ]),
    afterRows: await gather([
      [constraints("k.contype IN ('p', 'u', 'c', 'x')"), true],
      optional(indexes),
      [constraints(`k.contype = 'f' AND k.confrelid IN ${chosen}`), true],
      [heirs, true],
      ...[defaults, views].map(optional),
    ]),
  };
}
