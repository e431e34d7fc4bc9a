// Copies the source's tables to the scratch server, from one read-only snapshot.
import { codeOf, GatespikeError, messageOf, SettingError } from "../../../base/errors.js";
import { suggestion } from "../../../base/nearest.js";
import { shortened } from "../../../base/text.js";
import type { PostgresConfig } from "../../../config/corpus-schema.js";
import { identifier, listOf, writable } from "../sql/snapshot.js";
import type { Address } from "./address.js";
import { tablesOf } from "./catalogue.js";
import { Connection, type PostgresTable } from "./connection.js";
import { type Definition, definitionsOf } from "./definitions.js";
import type { Locale, Scratch } from "./scratch.js";

/** Those of `schemas` and those of `tables`. With neither, all. */
function chosenAmong(all: PostgresTable[], { schemas, tables }: PostgresConfig): PostgresTable[] {
  if (!schemas && !tables) return all;
  const matching = (key: "schemas" | "tables", namesOf: (table: PostgresTable) => string[]) =>
    ((key === "schemas" ? schemas : tables) ?? []).flatMap((name, at) => {
      const found = all.filter((table) => namesOf(table).includes(name));
      if (found.length > 0) return found;
      const valid = [...new Set(all.map((table) => namesOf(table)[0] as string))];
      const what = key === "schemas" ? `no table in a schema "${name}"` : `no table "${name}"`;
      throw new SettingError(
        ["postgres", key, at],
        `the source has ${what}. ${suggestion(name, valid)}`,
      );
    });
  const chosen = new Set([
    ...matching("schemas", ({ schema }) => [schema]),
    ...matching("tables", ({ name, schema, table }) => [name, `${schema}.${table}`]),
  ]);
  return all.filter((table) => chosen.has(table));
}

function unreadable(source: Address, role: string, table: PostgresTable, cause: unknown): Error {
  const leaveOut = "or leave it out with `schemas` or `tables`";
  const user = identifier(role);
  const remedies: Record<string, string> = {
    "42501": /row-level/.test(messageOf(cause))
      ? `The copy would lack rows. Use a role with BYPASSRLS, ${leaveOut}.`
      : `Run GRANT USAGE ON SCHEMA ${identifier(table.schema)} TO ${user}; GRANT SELECT ON ${table.sql} TO ${user}; ${leaveOut}.`,
    "55P03": "Another session holds it locked. Run again when that has ended.",
  };
  const remedy = remedies[codeOf(cause) ?? ""] ?? "Run again.";
  return source.fault(`cannot read ${table.name}: ${messageOf(cause)}. ${remedy}`, cause);
}

/** Some rest on others, so those that fail are tried again as long as any succeeds. Gives those that never did. */
async function define(
  copy: Connection,
  scratch: Scratch,
  definitions: readonly Definition[],
): Promise<Definition[]> {
  const failures = new Map<Definition, unknown>();
  for (const definition of definitions) failures.set(definition, undefined);
  for (let before = Infinity; failures.size < before; ) {
    before = failures.size;
    for (const definition of [...failures.keys()]) {
      await copy.query(definition.sql).then(
        () => failures.delete(definition),
        (error) => failures.set(definition, error),
      );
    }
  }
  for (const [{ sql, required }, cause] of failures) {
    if (!required) continue;
    const remedy =
      "Give the scratch server the source's version and extensions, or leave the table out with `schemas` or `tables`.";
    const fault = `the copy cannot take "${shortened(sql, 120)}": ${messageOf(cause)}.`;
    throw scratch.address.fault(`${fault} ${remedy}`, cause);
  }
  return [...failures.keys()];
}

async function copyRows(
  source: Connection,
  copy: Connection,
  scratch: Scratch,
  table: PostgresTable,
): Promise<void> {
  const columns = listOf(writable(table));
  if (columns === "") return;
  const insert = `INSERT INTO ${table.sql} (${columns}) SELECT ${columns} FROM unnest($1::${table.sql}[])`;
  for await (const rows of source.batches(
    `SELECT ROW(t.*)::text FROM ${source.dialect.only(table)} AS t`,
  )) {
    await copy.query(insert, [rows.flat()]).catch((cause) => {
      const fault = `cannot copy ${table.name} to ${scratch.address.name}: ${messageOf(cause)}.`;
      throw scratch.address.fault(`${fault} Check that the server has room.`, cause);
    });
  }
}

/** Gives the name of the new database. */
export async function copySource(
  address: Address,
  scratch: Scratch,
  settings: PostgresConfig,
): Promise<string> {
  const source = await Connection.open(address);
  let copy: Connection | undefined;
  const eachTable = async (
    tables: readonly PostgresTable[],
    step: (table: PostgresTable) => Promise<unknown>,
  ): Promise<void> => {
    for (const table of tables) {
      await step(table).catch((cause) => {
        if (cause instanceof GatespikeError) throw cause;
        throw unreadable(address, source.client.user ?? "", table, cause);
      });
    }
  };
  try {
    const tables = chosenAmong(await tablesOf(source), settings);
    await source.query("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    // Before the first query takes the snapshot, since TRUNCATE and ALTER TABLE do not heed one. Writers go on.
    await eachTable(tables, ({ sql }) => source.query(`LOCK TABLE ${sql} IN ACCESS SHARE MODE`));
    const locked = new Set(tables.map(({ sql }) => sql));
    const current = (await tablesOf(source)).filter(({ sql }) => locked.has(sql));
    const { beforeRows, afterRows } = await definitionsOf(source, current);
    const [locale] = await source.objects<Locale>(
      `SELECT pg_encoding_to_char(encoding) AS encoding, datcollate AS collate, datctype AS ctype
       FROM pg_database WHERE datname = current_database()`,
    );

    scratch.defaults = source.defaults;
    const name = await scratch.create(locale);
    const target = await scratch.connect(name);
    copy = target;
    // The source's functions may call others by their bare names.
    await target.query("RESET search_path");
    const waiting = await define(target, scratch, beforeRows);
    await eachTable(current, (table) => copyRows(source, target, scratch, table));
    await source.close();
    await define(target, scratch, [...afterRows, ...waiting]);
    return name;
  } finally {
    await Promise.all([source.close(), copy?.close()]);
  }
}
