// Measures a check that a file is present.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { isTable, oneSite, wholeFile } from "../shared/files.js";

export default defineCorruptor({
  name: "missing-file",
  summary:
    "Deletes the file, of any kind. Of many documents or parts, it deletes the first. In a database, it drops the table.",
  scope: "file",
  options: z.strictObject({}),
  example: orders(),
  prepare(target) {
    const { file } = isTable(target) ? target : wholeFile(target);
    return oneSite(true, () => ({ changes: [{ kind: "delete-file", file }], before: file }));
  },
});
