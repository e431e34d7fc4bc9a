// The zod preset: finds the module and the export that hold the schema.
import { dirname } from "node:path";
import * as z from "zod";
import { definePreset } from "../../src/plugin.js";
import { findPackage } from "../preset_kit/node-package.js";
import { packageFile } from "../preset_kit/paths.js";
import { recordOptions } from "../preset_kit/record-options.js";
import type { Settings } from "./check.js";

export default definePreset({
  name: "zod",
  summary: "Holds each record to a zod schema that a module exports.",
  install: "npm install zod",
  runtime: "node",
  options: z.strictObject({
    schema: z.string().min(1).describe("`file.ts:name`, or the file alone for its default export."),
    ...recordOptions,
  }),
  prepare({ schema, file, records, empty }, context) {
    const [, written = schema, name = "default"] =
      /^(.+):([\p{ID_Continue}$]+)$/u.exec(schema) ?? [];
    const path = context.file("schema", written);
    const options: Settings = { path, name };
    return {
      recordSchema: packageFile("dist/gates/zod/check.js"),
      options,
      file,
      records,
      empty,
      measuredWith: { options: { schema } },
      version: findPackage("zod", 0, [dirname(path)])?.version ?? "",
      oldest: { zod: "3.0" },
    };
  },
});
