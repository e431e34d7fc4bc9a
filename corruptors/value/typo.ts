import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { typosOf } from "../shared/letters.js";
import { fieldOnly } from "../shared/options.js";
import { firstThat } from "../shared/rows.js";
import { ValueSet } from "../shared/value-set.js";

export const typo = defineCorruptor({
  name: "typo",
  summary: "Swaps two neighbouring characters, or doubles one. The result is no value of the column.",
  options: fieldOnly,
  example: orders({ field: "status" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const accepted = ValueSet.of(table.rows, column);
    return rewritingText(table, column, (text) => firstThat(typosOf(text), (slip) => accepted.lacks(slip)));
  },
});
