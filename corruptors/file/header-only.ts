// Measures a check that a table has records.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { counted } from "../shared/shown.js";

export default defineCorruptor({
  name: "header-only",
  summary: "Removes every record, and leaves the header or an empty list.",
  scope: "file",
  options: z.strictObject({}),
  example: orders(),
  survey: ({ table }) =>
    table.documents
      ? []
      : [{ rule: `the table has ${counted(table.rows, "record")}`, strength: 0.6 }],
  prepare: ({ table }) =>
    oneSite(table.rows > 0, () => ({
      changes: [{ kind: "drop-all-records" }],
      before: counted(table.rows, "record"),
      after: "0 records",
    })),
});
