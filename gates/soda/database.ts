// What Soda needs to run on a corpus that is a database, through its own adapter for that engine.
import { SettingError } from "../../src/plugin.js";
import type { Database } from "../preset_kit/database.js";

interface Given {
  schema?: string | undefined;
  tables?: unknown;
  read?: unknown;
}

export function onDatabase({ engine, file, tables }: Database, given: Given, isContract: boolean) {
  if (engine === "sqlite")
    throw new SettingError(["preset"], "Soda has no adapter for SQLite. Use the sql preset.");
  const stray = (["tables", "read"] as const).find((key) => given[key] !== undefined);
  if (stray)
    throw new SettingError([stray], "is for files, and this corpus is a database. Remove it.");
  const schemas = [...new Set(tables.map(({ schema }) => schema))];
  const usual = engine === "postgres" ? "public" : "main";
  const schema = given.schema ?? (schemas.length === 1 ? schemas[0] : usual);
  const names = tables.flatMap((one) => [
    [`${one.schema}.${one.table}`, { file: one.name }],
    ...(one.schema === schema ? [[one.table, { file: one.name }]] : []),
  ]);
  const adapter = `${isContract ? "soda" : "soda-core"}-${engine}`;
  return {
    options: { database: { engine, file, schema }, tables: Object.fromEntries(names) },
    packages: [adapter, "soda-core", ...(engine === "duckdb" ? ["duckdb"] : [])],
    measuredWith: {
      engine: engine === "duckdb" ? "DuckDB" : "Postgres",
      loading: "a copy of the database, through Soda's own adapter",
      options: { schema: isContract ? undefined : schema },
    },
    install: `pip install ${adapter}${isContract ? "" : " setuptools"}`,
  };
}
