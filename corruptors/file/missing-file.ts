import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { oneSite, wholeFile } from "../shared/files.js";

export const missingFile = defineCorruptor({
  name: "missing-file",
  summary: "Deletes the file, of any kind. Of a folder of documents, it deletes the first.",
  scope: "file",
  options: z.strictObject({}),
  example: orders(),
  prepare(target) {
    const { file } = wholeFile(target);
    return oneSite(true, () => ({ changes: [{ kind: "delete-file", file }], before: file }));
  },
});
