import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { recased } from "../shared/letters.js";
import { fieldOnly } from "../shared/options.js";
import { ValueSet } from "../shared/value-set.js";

export const changedCase = defineCorruptor({
  name: "changed-case",
  summary: "Writes a value in capitals, or in small letters if it was in capitals.",
  options: fieldOnly,
  example: orders({ field: "status" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const accepted = ValueSet.exactly(table.rows, column);
    return rewritingText(table, column, (text) => {
      const changed = recased(text);
      return accepted.lacks(changed) ? changed : undefined;
    });
  },
});
