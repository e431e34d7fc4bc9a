import * as z from "zod";
import { counted, defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";

export const headerOnly = defineCorruptor({
  name: "header-only",
  summary: "Removes every record, and leaves the header or an empty list.",
  scope: "file",
  options: z.strictObject({}),
  example: orders(),
  prepare: ({ table }) =>
    oneSite(table.rows > 0, () => ({
      changes: [{ kind: "drop-all-records" }],
      before: counted(table.rows, "record"),
      after: "0 records",
    })),
});
