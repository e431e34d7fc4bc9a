// Measures a check of a value's capitals and small letters.

import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { recased } from "../shared/letters.js";
import { fieldOnly } from "../shared/options.js";
import { readsAsMissing } from "../shared/readers.js";
import { eachField } from "../shared/rules/fields.js";
import { categoriesOf, isOwnText, letterCaseOf } from "../shared/rules/texts.js";
import { ValueSet } from "../shared/value-set.js";

export default defineCorruptor({
  name: "changed-case",
  summary: "Writes a value in capitals, or in small letters if it was in capitals.",
  options: fieldOnly,
  example: orders({ field: "status" }),
  survey: eachField((field, profile) => {
    if (!isOwnText(field, profile)) return undefined;
    if (categoriesOf(field))
      return { says: "keeps its letter case", nearMissOf: ["unknown-category"] };
    const letters = field.filled >= 10 && letterCaseOf(field);
    return letters ? { says: `is written in ${letters}`, weight: 0.45 } : undefined;
  }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const accepted = ValueSet.exactly(table.rows, column);
    return rewritingText(table, column, (text) => {
      const changed = [recased(text), text.toLowerCase()].find(
        (one) => !readsAsMissing(table, one),
      );
      return changed !== undefined && accepted.lacks(changed) ? changed : undefined;
    });
  },
});
