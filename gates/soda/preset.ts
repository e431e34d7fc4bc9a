// The Soda preset: tells checks files from contracts, and finds the file for each table.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { databaseOf, databaseOption } from "../preset_kit/database.js";
import { hasKey } from "../preset_kit/definitions.js";
import {
  corpusFile,
  filesOf,
  formatOf,
  isTable,
  onlyOne,
  plainName,
  quietEnv,
  readArguments,
  readingOf,
} from "../preset_kit/options.js";
import { partsOf, preferPlain } from "../preset_kit/parts.js";
import { packageFile, stemOf } from "../preset_kit/paths.js";
import { topOf } from "../preset_kit/yaml.js";
import { onDatabase } from "./database.js";

const contractKey = /^\ufeff?["']?(dataset|columns)["']? *:/m;

const table = z.strictObject({ file: z.string(), read: readArguments.optional() });

const options = z.strictObject({
  checks: z
    .union([z.string(), z.array(z.string()).min(1)])
    .optional()
    .describe("SodaCL checks files (Soda 3), or contracts (Soda 4)."),
  tables: z
    .record(z.string(), z.union([z.string(), table]))
    .optional()
    .describe(
      "The file in the corpus for each table. By default a file is the table of its own name.",
    ),
  read: readArguments.optional().describe("Arguments for DuckDB's reader, such as read_csv."),
  database: databaseOption,
  schema: z
    .string()
    .optional()
    .describe("In a database: the schema of the tables that SodaCL names."),
  variables: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});

/** A file is the table of its own name, if the checks have that name anywhere in them. */
function mentionedTables(mentions: string, context: PresetContext): Record<string, string> {
  const folders = [...context.foldersOfParts().keys()].filter((folder) => folder !== ".");
  const tables = [...filesOf(context).filter((file) => isTable(file, context)), ...folders];
  const words = new Set(mentions.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const isMentioned = (name: string): boolean =>
    (name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).every((word) => words.has(word));
  // Patterns and variables can stand for any name.
  const wanted = tables.filter(
    (file) => /for each|checks for \S*\$\{/.test(mentions) || isMentioned(stemOf(file)),
  );
  const sharing = (name: string): readonly string[] =>
    preferPlain(wanted.filter((file) => stemOf(file) === name));
  const names = wanted.map(stemOf);
  return Object.fromEntries(
    names.map((name) => [name, onlyOne("tables", `file for "${name}"`, sharing(name))]),
  );
}

async function tablesOf(given: z.output<typeof options>, mentions: string, context: PresetContext) {
  const entries = Object.entries(given.tables ?? mentionedTables(mentions, context));
  if (entries.length === 0) {
    const remedy = "Set `tables`, as in { orders: raw_orders.csv }.";
    throw new SettingError(
      ["tables"],
      `no file in the corpus has the name of a table in the checks. ${remedy}`,
    );
  }
  const tables = entries.map(async ([name, entry]) => {
    const { file: named, read } = typeof entry === "string" ? { file: entry, read: {} } : entry;
    const many = await partsOf(["tables", name], plainName(named), context);
    const file = many ? plainName(named) : corpusFile(["tables", name], named, context);
    const format = formatOf(many?.parts[0]?.file ?? file, context)?.name;
    const accepted = context.corpora[0]?.root ?? "";
    // DuckDB may well read a file that no gate edits and gatespike would refuse.
    const reading = await readingOf(file, context).catch(() => undefined);
    if (format)
      return [
        name,
        { file, format, parts: many?.parts, accepted, reading, read: { ...given.read, ...read } },
      ] as const;
    throw new SettingError(
      ["tables", name],
      `"${file}" is not CSV, TSV, JSON or Parquet. Set the corpus's \`format\`.`,
    );
  });
  return Object.fromEntries(await Promise.all(tables));
}

function checksFiles(given: string | string[] | undefined, context: PresetContext): string[] {
  const usual = ["checks.yml", "checks.yaml", "contract.yml", "contract.yaml"];
  const present = usual.filter((name) => existsSync(join(context.directory, name)));
  const named = [given ?? onlyOne("checks", "checks.yml or contract.yml", present)].flat();
  return named.map((name) => context.file("checks", name));
}

export default definePreset({
  name: "soda",
  title: "Soda",
  summary: "Runs Soda checks (version 3) or contracts (version 4) on DuckDB or Postgres.",
  install: "pip install soda-duckdb",
  runtime: "python",
  options,
  async prepare(given, context) {
    const checks = checksFiles(given.checks, context);
    const textOf = (path: string): string => readFileSync(path, "utf8");
    const contracts = checks.filter((path) => contractKey.test(textOf(path)));
    const datasets = contracts.map((path) => String(topOf(path).dataset));
    if (datasets.length > 0 && datasets.length < checks.length) {
      throw new SettingError(
        ["checks"],
        "contracts need Soda 4 and checks files Soda 3. Give each its own validator.",
      );
    }
    const isContract = datasets.length > 0;
    const python = packageFile(`gates/soda/gatespike_soda${isContract ? 4 : 3}.py`);
    const env = { ...quietEnv, SODA_CORE_TELEMETRY_ENABLED: "false" };
    const common = { checks, datasets, variables: given.variables };
    const oldest = { "soda-core": isContract ? "4.0" : "3.0.14" };
    const database = databaseOf(given.database, context);
    if (database) {
      const run = onDatabase(database, given, isContract);
      return { ...run, python, env, oldest, options: { ...common, ...run.options } };
    }
    const tables = await tablesOf(
      given,
      [...checks.map(textOf), ...Object.values(given.variables ?? {})].join("\n"),
      context,
    );
    return {
      python,
      options: { ...common, tables },
      packages: [isContract ? "soda-duckdb" : "soda-core-duckdb", "soda-core", "duckdb"],
      oldest,
      measuredWith: {
        engine: "DuckDB",
        loading: "each file as a table, by DuckDB's own readers",
        options: {
          read: given.read,
          tables: given.tables,
          variables: Object.keys(given.variables ?? {}),
        },
      },
      install: isContract ? undefined : "pip install soda-core-duckdb setuptools",
      env,
    };
  },
  claims: {
    extensions: [".yaml", ".yml"],
    suspects: (_file, source) =>
      /^["']?(checks for|for each) /m.test(source) ||
      (/^dataset:/m.test(source) && hasKey(source, "columns")),
    definitions: ({ checks }, context) => checksFiles(checks as string[] | undefined, context),
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
