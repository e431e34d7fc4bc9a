// Measures a check that notices a misspelled value.
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { typosOf } from "../shared/letters.js";
import { fieldOnly } from "../shared/options.js";
import { readsAsMissing } from "../shared/readers.js";
import { firstThat } from "../shared/rows.js";
import { TakenValues } from "../shared/taken-values.js";

export default defineCorruptor({
  name: "typo",
  summary:
    "Swaps two neighbouring characters, or doubles one. The result is no value of the column.",
  options: fieldOnly,
  example: orders({ field: "status" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const accepted = new TakenValues(table.rows, table.column(field));
    return rewritingText(table, column, (text) =>
      firstThat(typosOf(text), (slip) => accepted.lacks(slip) && !readsAsMissing(table, slip)),
    );
  },
});
