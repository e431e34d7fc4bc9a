// Measures a check that notices a value cut short.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { lengthOf, startOf } from "../shared/letters.js";
import { field } from "../shared/options.js";
import { readsAsMissing } from "../shared/readers.js";
import { TakenValues } from "../shared/taken-values.js";

export default defineCorruptor({
  name: "truncated-value",
  summary: "Cuts a value short. The result is no value of the column.",
  options: z.strictObject({
    field,
    length: z
      .int()
      .min(1)
      .optional()
      .describe("The characters that stay. The default is half of them."),
  }),
  example: orders({ field: "status" }),
  prepare({ table }, { field, length }) {
    const column = itemColumn(table, field);
    const accepted = new TakenValues(table.rows, table.column(field));
    return rewritingText(table, column, (text) => {
      let cut = startOf(text, length ?? Math.ceil(lengthOf(text) / 2)).trimEnd();
      if (readsAsMissing(table, cut)) cut = cut.slice(0, -1);
      return cut !== "" && cut !== text.trimEnd() && accepted.lacks(cut) ? cut : undefined;
    });
  },
});
