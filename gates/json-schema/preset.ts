// The JSON Schema preset: finds the schema's files, and hands them to an engine.
import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { hasKey } from "../preset_kit/definitions.js";
import { isMapping } from "../preset_kit/loose.js";
import { recordOptions } from "../preset_kit/record-options.js";
import { schemaFiles } from "../preset_kit/schema-references.js";
import { drafts } from "./drafts.js";
import { ajvEngine, ajvInstall, pythonEngine } from "./engines.js";

export default definePreset({
  name: "json-schema",
  title: "JSON Schema",
  summary: "Holds each record to a JSON Schema, through ajv or Python's jsonschema.",
  install: ajvInstall,
  runtime: "node",
  options: z.strictObject({
    schema: z
      .string()
      .min(1)
      .describe("The schema of one record, or of the list of them, in JSON or YAML."),
    refs: z
      .array(z.string().min(1))
      .default([])
      .describe("Schemas that it refers to by their $id."),
    engine: z
      .enum(["ajv", "python"])
      .default("ajv")
      .describe("The library that your own check uses: ajv, or Python's jsonschema."),
    draft: z
      .enum(drafts)
      .optional()
      .describe("The default is the schema's own, or else the engine's."),
    formats: z
      .enum(["full", "fast", "none"])
      .optional()
      .describe("How `format` is checked. The default is full under ajv, and none under Python."),
    ajv: z
      .record(z.string(), z.json())
      .optional()
      .describe("Options for ajv, as your own code sets them."),
    interpreter: z.string().min(1).optional().describe("The Python that has jsonschema."),
    ...recordOptions,
  }),
  async prepare({ schema, refs, engine, file, records, empty, ...settings }, context) {
    const path = context.file("schema", schema);
    const top = context.readDocument(path);
    if (!isMapping(top)) {
      throw new SettingError(
        ["schema"],
        "this file holds no JSON Schema, which is a mapping of keywords. Check the path.",
      );
    }
    const schemas = schemaFiles([path, ...refs.map((one) => context.file("refs", one))], context);
    const chosen = { ...settings, schemas, declared: top.$schema };
    const run = engine === "ajv" ? ajvEngine(chosen, context) : await pythonEngine(chosen, context);
    return { ...run, file, records, empty };
  },
  claims: {
    extensions: [".json", ".yaml", ".yml"],
    suspects: (_file, source) =>
      /json-schema\.org\/(draft|schema)/.test(source) ||
      (["properties", "patternProperties", "additionalProperties"].some((key) =>
        hasKey(source, key),
      ) &&
        /["' ](object|array)\b/.test(source)),
    definitions: ({ schema }, context) => [context.file("schema", String(schema))],
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
