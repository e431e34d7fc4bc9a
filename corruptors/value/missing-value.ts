import { defineCorruptor } from "../../src/plugin.js";
import { rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";

export const missingValue = defineCorruptor({
  name: "missing-value",
  summary: "Empties a value that was present: an empty cell, or null.",
  options: fieldOnly,
  example: orders({ field: "customer" }),
  prepare({ table }, { field }) {
    const column = table.column(field);
    return rewriting(table, column, { isSite: (row) => column.hasValue(row), value: () => ({ json: null }) });
  },
});
