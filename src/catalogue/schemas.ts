// Builds the JSON Schemas of the configuration and the report.
import * as z from "zod";
import { loadCatalogue } from "../builtins/corruptors.js";
import { presets } from "../builtins/presets.js";
import { configSchema } from "../config/schema.js";
import { reportSchema } from "../results/schema.js";

type Schema = z.core.JSONSchema.BaseSchema;

// Draft 7 is the one that editors know best.
const asWritten = { target: "draft-7", io: "input", unrepresentable: "any" } as const;

/** An option that takes any JSON refers to a definition of its own, which would be lost here. It needs none. */
function optionsOf(options: z.ZodType): Schema["properties"] {
  const { properties = {} } = z.toJSONSchema(options, asWritten);
  return JSON.parse(
    JSON.stringify(properties, (key, value) => (key === "$ref" ? undefined : value)),
  );
}

/** Offers these names for `key`, and each one's options once it is chosen. */
function offer(
  schema: Schema,
  key: string,
  choices: readonly { name: string; summary: string; options?: z.ZodType }[],
) {
  const names = choices.map(({ name, summary }) => ({ const: name, description: summary }));
  const written = schema.properties?.[key] as Schema;
  schema.properties = {
    ...schema.properties,
    [key]: { description: written.description, anyOf: [...names, { type: "string" }] },
  };
  schema.allOf = choices.map(({ name, options = z.object({}) }) => ({
    if: { properties: { [key]: { const: name } } },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: { properties: optionsOf(options) },
  }));
}

async function configJsonSchema(): Promise<Schema> {
  const corruptors = Object.values(await loadCatalogue()).flat();
  return z.toJSONSchema(configSchema, {
    ...asWritten,
    override({ jsonSchema }) {
      if (jsonSchema.allOf) return;
      if (jsonSchema.properties?.preset) offer(jsonSchema, "preset", presets);
      if (!jsonSchema.properties?.use) return;
      const isDecoy = !jsonSchema.properties.expect;
      offer(
        jsonSchema,
        "use",
        corruptors.filter(
          ({ name, harmless = false }) => harmless === isDecoy || name === "set-value",
        ),
      );
    },
  });
}

/** The files in schemas/, by name. A report may gain keys, so its schema allows others. */
export async function jsonSchemas(): Promise<Record<string, Schema>> {
  return {
    "gatespike.schema.json": { title: "gatespike configuration", ...(await configJsonSchema()) },
    "report.schema.json": { title: "gatespike report", ...z.toJSONSchema(reportSchema, asWritten) },
  };
}
