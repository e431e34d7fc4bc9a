import { defineCorruptor } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";

export const whitespaceOnly = defineCorruptor({
  name: "whitespace-only",
  summary: "Leaves only spaces where a value stood.",
  options: fieldOnly,
  example: orders({ field: "customer" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const isSite = (row: number) => isScalar(column, row) && column.text(row).trim() !== "";
    return rewriting(table, column, { isSite, value: () => ({ text: "   " }) });
  },
});
