// The duckdb-sql preset: reads the named queries that return bad rows.
import * as z from "zod";
import { definePreset } from "../../src/plugin.js";
import { packageFile } from "../preset_kit/paths.js";
import { namedQueries, queriesOption } from "../preset_kit/queries.js";
import { fileOption } from "../preset_kit/record-options.js";

export default definePreset({
  name: "duckdb-sql",
  summary: "Runs named SQL queries that return the bad rows, on DuckDB.",
  install: "pip install duckdb",
  runtime: "python",
  options: z.strictObject({
    queries: queriesOption,
    file: fileOption,
    types: z
      .enum(["detected", "text"])
      .default("detected")
      .describe("`text` reads every CSV column as VARCHAR."),
  }),
  async prepare({ queries: written, file, types }, context) {
    const { setup, queries } = namedQueries(written, context);
    const { corpora } = await context.dataFiles(file, ["csv", "tsv", "jsonl", "json", "parquet"]);
    return {
      python: packageFile("gates/duckdb-sql/check.py"),
      options: { setup, queries, types, corpora },
      packages: ["duckdb"],
      oldest: { duckdb: "1.2" },
      measuredWith: {
        tool: "DuckDB",
        loading: "each file as a table, by DuckDB's own readers",
        options: { types },
      },
    };
  },
});
