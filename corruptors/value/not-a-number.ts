import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { numberFor, roughNumber } from "../shared/numbers.js";
import { fieldOnly } from "../shared/options.js";

export const notANumber = defineCorruptor({
  name: "not-a-number",
  summary: "Writes NaN where a number stood. It is neither below a minimum nor above a maximum.",
  options: fieldOnly,
  example: orders({ field: "total" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    return rewriting(table, column, {
      isSite: (row) => Number.isFinite(Number(roughNumber(column, row))),
      value: (row) => numberFor(table, column, row, "NaN"),
    });
  },
});
