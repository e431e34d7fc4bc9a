import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { frameOptions, frameSource, quietEnv, reference } from "../preset_kit/options.js";

export const pandera = definePreset({
  name: "pandera",
  summary: "Validates one file with a pandera schema or model, on pandas or polars.",
  install: 'pip install "pandera[pandas,io]"',
  runtime: "python",
  options: z.strictObject({
    schema: z.string().describe("`file.py:name`, or a schema saved as YAML or JSON."),
    library: z.enum(["pandas", "polars"]).optional().describe("For a saved schema that does not say which."),
    ...frameOptions,
    validate: z
      .strictObject({ head: z.int(), tail: z.int(), sample: z.int(), random_state: z.int() })
      .partial()
      .optional()
      .describe("The arguments that your own call of `validate` passes."),
  }),
  async prepare(options, context) {
    const schema = reference("schema", options.schema, context);
    if (!/\.(py|ya?ml|json)$/.test(schema.path)) {
      throw new SettingError(["schema"], "expected file.py:name, or a schema saved as .yaml or .json.");
    }
    return {
      python: "gates/pandera/gatespike_pandera.py",
      options: { ...options, schema, ...(await frameSource(options, context)) },
      packages: ["pandera"],
      optionalPackages: ["pandas", "polars", "pyarrow"],
      env: quietEnv,
    };
  },
});
