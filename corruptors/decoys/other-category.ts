import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { field, scalar } from "../shared/options.js";
import { otherValue } from "../shared/other-value.js";

export const otherCategory = defineCorruptor({
  name: "other-category",
  summary: "Writes another valid value of a category.",
  harmless: true,
  options: z.strictObject({
    field,
    allowed: z.array(scalar).min(2).optional().describe("The set. The default is the column's values."),
  }),
  example: orders({ field: "status" }),
  prepare: ({ table }, { field, allowed }) => otherValue(table, table.column(field), allowed),
});
