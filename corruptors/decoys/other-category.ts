// A decoy for a check that rejects any change of a category.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { field, scalar } from "../shared/options.js";
import { otherValue } from "../shared/other-value.js";

export default defineCorruptor({
  name: "other-category",
  summary: "Writes another valid value of a category.",
  harmless: true,
  options: z.strictObject({
    field,
    allowed: z
      .array(scalar)
      .min(2)
      .optional()
      .describe("The set. The default is the column's values within `where`."),
  }),
  example: orders({ field: "status" }),
  prepare({ table, where }, { field, allowed }) {
    // A value from outside `where` may not be valid within it, unless `where` picks among these very values.
    const source = where?.fields.includes(field) ? undefined : where;
    return otherValue(table, table.column(field), allowed, source);
  },
});
