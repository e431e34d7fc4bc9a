import { dirname } from "node:path";
import * as z from "zod";
import { definePreset, findPackage, recordFormats, recordOptions } from "../../src/plugin.js";
import type { Settings } from "./check.js";

export const zod = definePreset({
  name: "zod",
  summary: "Holds each record to a zod schema that a module exports.",
  install: "npm install zod",
  runtime: "node",
  options: z.strictObject({
    schema: z.string().min(1).describe("`file.ts:name`, or the file alone for its default export."),
    ...recordOptions,
  }),
  async prepare({ schema, file, records, empty }, context) {
    const [, written = schema, name = "default"] = /^(.+):([\p{ID_Continue}$]+)$/u.exec(schema) ?? [];
    const path = context.file("schema", written);
    const options: Settings = { path, name, data: await context.dataFiles(file, recordFormats), records, empty };
    return {
      module: "dist/gates/zod/check.js",
      options,
      version: findPackage("zod", 0, [dirname(path)])?.version ?? "",
    };
  },
});
