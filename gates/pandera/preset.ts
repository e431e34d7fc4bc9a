// The pandera preset: finds the schema, and the file that it is for.
import { readFileSync } from "node:fs";
import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { hasKey } from "../preset_kit/definitions.js";
import {
  frameLoading,
  frameOptions,
  frameSource,
  quietEnv,
  reference,
} from "../preset_kit/options.js";
import { packageFile } from "../preset_kit/paths.js";
import { codes } from "./codes.js";

/** The schema's class decides, and that is known only in Python. Its file tells, where it names just one. */
function engineOf(path: string, library: string | undefined): string {
  const source = readFileSync(path, "utf8");
  const isPolars = /\bpolars\b/.test(source);
  if (!path.endsWith(".py")) return library ?? (isPolars ? "polars" : "pandas");
  const isPandas = /\bpandas\b|import pandera(?![.\w])|from pandera import (?!polars)/.test(source);
  if (isPolars === isPandas) return "pandas or polars, whichever the schema is written for";
  return isPolars ? "polars" : "pandas";
}

export default definePreset({
  name: "pandera",
  summary: "Validates one file with a pandera schema or model, on pandas or polars.",
  install: 'pip install "pandera[pandas,io]"',
  runtime: "python",
  options: z.strictObject({
    schema: z.string().describe("`file.py:name`, or a schema saved as YAML or JSON."),
    library: z
      .enum(["pandas", "polars"])
      .optional()
      .describe("For a saved schema that does not say which."),
    ...frameOptions,
    lazyFrame: z
      .boolean()
      .optional()
      .describe("Your pipeline validates a polars LazyFrame, of which pandera checks no value."),
    validate: z
      .strictObject({ head: z.int(), tail: z.int(), sample: z.int(), random_state: z.int() })
      .partial()
      .optional()
      .describe("The arguments that your own call of `validate` passes."),
  }),
  async prepare(options, context) {
    const schema = reference("schema", options.schema, context);
    if (!/\.(py|ya?ml|json)$/.test(schema.path)) {
      throw new SettingError(
        ["schema"],
        "expected file.py:name, or a schema saved as .yaml or .json.",
      );
    }
    const source = await frameSource(options, context);
    return {
      python: packageFile("gates/pandera/gatespike_pandera.py"),
      options: { ...options, schema, codes, ...source },
      measuredWith: {
        engine: engineOf(schema.path, options.library),
        loading: frameLoading(options, source),
        options: { read: options.read, validate: options.validate, lazyFrame: options.lazyFrame },
      },
      packages: ["pandera"],
      oldest: { pandera: "0.18" },
      optionalPackages: ["pandas", "polars", "pyarrow"],
      env: quietEnv,
    };
  },
  claims: {
    extensions: [".json", ".yaml", ".yml", ".py"],
    suspects(file, source) {
      if (file.endsWith(".py"))
        return /pandera/.test(source) && /DataFrameSchema\(|(DataFrame|Schema)Model\b/.test(source);
      return (
        hasKey(source, "columns") && (hasKey(source, "schema_type") || hasKey(source, "dtype"))
      );
    },
    definitions: ({ schema }, context) => [reference("schema", String(schema), context).path],
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
