import { dirname } from "node:path";
import * as z from "zod";
import {
  definePreset,
  findPackage,
  readDocument,
  recordFormats,
  recordOptions,
  SettingError,
} from "../../src/plugin.js";
import type { Settings } from "./check.js";
import { schemaFiles } from "./references.js";

const install = "npm install --save-dev ajv ajv-formats";
const drafts = ["draft-07", "2019-09", "2020-12"] as const;

function draftOf(path: string): Settings["draft"] | undefined {
  const schema = readDocument(path);
  if (typeof schema !== "object" || !schema || Array.isArray(schema)) {
    throw new SettingError(
      ["schema"],
      "this file holds no JSON Schema, which is a mapping of keywords. Check the path.",
    );
  }
  if (!("$schema" in schema)) return undefined;
  const declared = String(schema.$schema);
  const draft = drafts.find((name) => declared.replace("draft-06", "draft-07").includes(name));
  if (draft) return draft;
  throw new SettingError(
    ["schema"],
    `its $schema is "${declared}". Use one of ${drafts.join(", ")}, or set \`draft\`.`,
  );
}

export const jsonSchema = definePreset({
  name: "json-schema",
  summary: "Holds each record to a JSON Schema, through ajv.",
  install,
  runtime: "node",
  options: z.strictObject({
    schema: z.string().min(1).describe("The schema of one record, or of the list of them, in JSON or YAML."),
    refs: z.array(z.string().min(1)).default([]).describe("Schemas that it refers to by their $id."),
    draft: z.enum(drafts).optional().describe("The default is the schema's own, or else draft-07."),
    formats: z.enum(["full", "fast", "none"]).default("full").describe("The mode of ajv-formats."),
    ajv: z.record(z.string(), z.json()).default({}).describe("Options for ajv, as your own code sets them."),
    ...recordOptions,
  }),
  async prepare({ schema, refs, draft, formats, ajv, file, records, empty }, context) {
    const path = context.file("schema", schema);
    const need = (name: string, major: number): { path: string; version: string } => {
      const found = findPackage(name, major, [context.directory, dirname(path)]);
      if (found) return found;
      throw new SettingError(["preset"], `${name} ${major} or later is not installed. Install it with \`${install}\`.`);
    };
    const [tool, plugin] = [need("ajv", 8), formats === "none" ? undefined : need("ajv-formats", 2)];
    const options: Settings = {
      draft: draft ?? draftOf(path) ?? "draft-07",
      schemas: schemaFiles([path, ...refs.map((one) => context.file("refs", one))], context),
      ajv: { path: tool.path, options: ajv },
      formats: plugin && { path: plugin.path, mode: formats },
      data: await context.dataFiles(file, recordFormats),
      records,
      empty,
    };
    return { module: "dist/gates/json-schema/check.js", options, version: `${tool.version} ${plugin?.version ?? ""}` };
  },
});
