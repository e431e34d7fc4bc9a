import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { typedCells } from "../shared/kinds.js";
import { fieldOnly } from "../shared/options.js";

export const wrongType = defineCorruptor({
  name: "wrong-type",
  summary: "Writes a word where a number, date or boolean stood.",
  options: fieldOnly,
  example: orders({ field: "total" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    // No reader takes this word for a null, a number or a month.
    return rewriting(table, column, { isSite: typedCells(table, column), value: () => ({ text: "pending" }) });
  },
});
