// Measures a check that labels are right, and not only valid.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { jsonl } from "../shared/examples.js";
import { name, scalar } from "../shared/options.js";
import { otherValue } from "../shared/other-value.js";

export default defineCorruptor({
  name: "label-flip",
  summary: "Gives a record another valid label.",
  options: z.strictObject({
    field: name.default("label").describe("The label."),
    allowed: z
      .array(scalar)
      .min(2)
      .optional()
      .describe("The labels. The default is the column's values."),
  }),
  example: jsonl(
    [
      { text: "Works well.", label: "good" },
      { text: "Broke in a day.", label: "bad" },
    ],
    { field: "label" },
  ),
  prepare: ({ table }, { field, allowed }) => otherValue(table, table.column(field), allowed),
});
