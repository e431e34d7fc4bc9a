// Measures whether a check of numbers lets NaN through.

import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { numberFor, roughNumber } from "../shared/numbers.js";
import { fieldOnly } from "../shared/options.js";
import { eachField } from "../shared/rules/fields.js";
import { isQuantity } from "../shared/rules/keys.js";

export default defineCorruptor({
  name: "not-a-number",
  summary: "Writes NaN where a number stood. It is neither below a minimum nor above a maximum.",
  options: fieldOnly,
  example: orders({ field: "total" }),
  survey: eachField((field, profile) => {
    // JSON has no NaN, and its readers refuse the file.
    const isSpelled = !field.table.capabilities.brackets;
    return (
      isSpelled &&
      isQuantity(field, profile) && { says: "is never NaN", nearMissOf: ["out-of-range"] }
    );
  }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    return rewriting(table, column, {
      isSite: (row) => Number.isFinite(Number(roughNumber(column, row))),
      value: (row) => numberFor(table, column, row, "NaN"),
    });
  },
});
