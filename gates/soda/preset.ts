import { existsSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { corpusFile, filesOf, formatOf, isTable, onlyOne, quietEnv, readArguments } from "../preset_kit/options.js";
import { topOf } from "../preset_kit/yaml.js";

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
    .describe("The file in the corpus for each table. By default a file is the table of its own name."),
  read: readArguments.optional().describe("Arguments for DuckDB's reader, such as read_csv."),
  variables: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});

/** A file is the table of its own name, if the checks have that name anywhere in them. */
function mentionedTables(mentions: string, context: PresetContext): Record<string, string> {
  const tables = filesOf(context).filter((file) => isTable(file, context));
  const words = new Set(mentions.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const isMentioned = (name: string): boolean =>
    (name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).every((word) => words.has(word));
  // Patterns and variables can stand for any name.
  const wanted = tables.filter((file) => /for each|checks for \S*\$\{/.test(mentions) || isMentioned(parse(file).name));
  const sharing = (name: string): string[] => wanted.filter((file) => parse(file).name === name);
  const names = wanted.map((file) => parse(file).name);
  return Object.fromEntries(names.map((name) => [name, onlyOne("tables", `file for "${name}"`, sharing(name))]));
}

function tablesOf(given: z.output<typeof options>, mentions: string, context: PresetContext) {
  const entries = Object.entries(given.tables ?? mentionedTables(mentions, context));
  if (entries.length === 0) {
    const remedy = "Set `tables`, as in { orders: raw_orders.csv }.";
    throw new SettingError(["tables"], `no file in the corpus has the name of a table in the checks. ${remedy}`);
  }
  const tables = entries.map(([name, entry]) => {
    const { file: named, read } = typeof entry === "string" ? { file: entry, read: {} } : entry;
    const file = corpusFile(["tables", name], named, context);
    const format = formatOf(file, context);
    const accepted = join(context.corpora[0]?.root ?? "", file);
    if (format) return [name, { file, format, accepted, read: { ...given.read, ...read } }] as const;
    throw new SettingError(
      ["tables", name],
      `"${file}" is not CSV, TSV, JSON or Parquet. Set the corpus's \`format\`.`,
    );
  });
  return Object.fromEntries(tables);
}

export const soda = definePreset({
  name: "soda",
  summary: "Runs Soda checks (version 3) or contracts (version 4) on DuckDB.",
  install: "pip install soda-duckdb",
  runtime: "python",
  options,
  prepare(given, context) {
    const usual = ["checks.yml", "checks.yaml", "contract.yml", "contract.yaml"];
    const present = usual.filter((name) => existsSync(join(context.directory, name)));
    const named = [given.checks ?? onlyOne("checks", "checks.yml or contract.yml", present)].flat();
    const checks = named.map((name) => context.file("checks", name));
    const textOf = (path: string): string => readFileSync(path, "utf8");
    const contracts = checks.filter((path) => contractKey.test(textOf(path)));
    const datasets = contracts.map((path) => String(topOf(path).dataset));
    if (datasets.length > 0 && datasets.length < checks.length) {
      throw new SettingError(["checks"], "contracts need Soda 4 and checks files Soda 3. Give each its own validator.");
    }
    const tables = tablesOf(
      given,
      [...checks.map(textOf), ...Object.values(given.variables ?? {})].join("\n"),
      context,
    );
    const isContract = datasets.length > 0;
    return {
      python: `gates/soda/gatespike_soda${isContract ? 4 : 3}.py`,
      options: { checks, datasets, tables, variables: given.variables },
      packages: [isContract ? "soda-duckdb" : "soda-core-duckdb", "soda-core", "duckdb"],
      install: isContract ? undefined : "pip install soda-core-duckdb setuptools",
      env: { ...quietEnv, SODA_CORE_TELEMETRY_ENABLED: "false" },
    };
  },
});
