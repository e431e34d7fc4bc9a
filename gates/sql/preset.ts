// The sql preset: named queries that return the bad rows, on the corpus's own database.
import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { type Database, databaseOf, databaseOption } from "../preset_kit/database.js";
import { packageFile } from "../preset_kit/paths.js";
import { namedQueries, type Query, queriesOption } from "../preset_kit/queries.js";
import type { Settings } from "./check.js";

const titles = { sqlite: "SQLite", duckdb: "DuckDB", postgres: "Postgres" };

const commentOrQuoted =
  /--.*|\/\*[\s\S]*?\*\/|'(?:[^']|'')*'|"(?:[^"]|"")*"|\$(\w*)\$[\s\S]*?\$\1\$/g;

/** Anything else would return no row whatever the data, or run only in part. */
function requireOneSelect({ name, sql }: Query): void {
  const bare = sql.replace(commentOrQuoted, " ").trim();
  if (/^[(\s]*(select|with|from|values|table)\b/i.test(bare) && !/;\s*[^\s;]/.test(bare)) return;
  throw new SettingError(
    ["queries"],
    `"${name}" must be one SELECT that returns the bad rows. Put other statements before the first "-- name:" line.`,
  );
}

/** The table that a query is about, if it names just one. */
function tableOf({ sql }: Query, { tables }: Database): string | undefined {
  const code = sql.replace(commentOrQuoted, (found) => (found.startsWith('"') ? found : " "));
  const words = new Set(code.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const named = tables.filter(({ table }) => words.has(table.toLowerCase()));
  return named.length === 1 ? named[0]?.name : undefined;
}

export default definePreset({
  name: "sql",
  summary:
    "Runs named SQL queries that return the bad rows, on a SQLite, DuckDB or Postgres corpus.",
  install: "npm install node-sqlite3-wasm @duckdb/node-api pg",
  runtime: "node",
  options: z.strictObject({ queries: queriesOption, database: databaseOption }),
  prepare(given, context) {
    const database = databaseOf(given.database, context);
    if (!database) {
      throw new SettingError(
        ["preset"],
        "sql checks a database, and no gate names a `table` in one. For CSV, JSON or Parquet files, use duckdb-sql.",
      );
    }
    const { setup, queries } = namedQueries(given.queries, context);
    for (const query of queries) requireOneSelect(query);
    const options: Settings = {
      engine: database.engine,
      file: database.file,
      setup,
      queries: queries.map((query) => ({ ...query, table: tableOf(query, database) })),
    };
    const measuredWith = { engine: titles[database.engine] };
    return { module: packageFile("dist/gates/sql/check.js"), options, measuredWith };
  },
});
