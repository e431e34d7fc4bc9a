import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";
import { recordText, ShownLater } from "../shared/shown.js";

export const duplicateRecord = defineCorruptor({
  name: "duplicate-record",
  summary: "Repeats a whole record after the last one.",
  options: z.strictObject({ field: names.optional().describe("Only records with a value there are sites.") }),
  example: orders(),
  prepare({ table }, { field: fields = [] }) {
    return {
      fields,
      isSite: keyOf(table, fields).isWhole,
      inject: (row) => new ShownLater([{ kind: "append-record", row }], () => ({ after: recordText(table, row) })),
    };
  },
});
