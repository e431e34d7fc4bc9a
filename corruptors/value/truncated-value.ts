import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { lengthOf, startOf } from "../shared/letters.js";
import { field } from "../shared/options.js";
import { ValueSet } from "../shared/value-set.js";

export const truncatedValue = defineCorruptor({
  name: "truncated-value",
  summary: "Cuts a value short. The result is no value of the column.",
  options: z.strictObject({
    field,
    length: z.int().min(1).optional().describe("The characters that stay. The default is half of them."),
  }),
  example: orders({ field: "status" }),
  prepare({ table }, { field, length }) {
    const column = itemColumn(table, field);
    const accepted = ValueSet.of(table.rows, column);
    return rewritingText(table, column, (text) => {
      const cut = startOf(text, length ?? Math.ceil(lengthOf(text) / 2)).trimEnd();
      return cut !== "" && cut !== text.trimEnd() && accepted.lacks(cut) ? cut : undefined;
    });
  },
});
