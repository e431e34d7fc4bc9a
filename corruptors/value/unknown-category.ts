// Measures a check that a value is one of a set.

import * as z from "zod";
import { defineCorruptor, type NewValue } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { freshValues } from "../shared/fresh-value.js";
import { inCaseOf } from "../shared/letters.js";
import { field, scalar } from "../shared/options.js";
import { eachField, wordsOf } from "../shared/rules/fields.js";
import { categoriesOf, isOwnText } from "../shared/rules/texts.js";
import { TakenValues } from "../shared/taken-values.js";
import { folded, plainText } from "../shared/value-set.js";

const words = ["other", "misc", "general", "special", "legacy"];
const code = /\d|^\P{Ll}{1,3}$|^.{1,2}$/u;

export default defineCorruptor({
  name: "unknown-category",
  summary:
    "Writes a plausible value from outside the set: another word, or a code of the same form.",
  options: z.strictObject({
    field,
    allowed: z
      .array(scalar.nullable())
      .min(1)
      .optional()
      .describe("The set. The default is the column's values."),
  }),
  example: orders({ field: "status" }),
  survey: eachField((field, profile) => {
    const values = isOwnText(field, profile) && categoriesOf(field);
    if (!values) return undefined;
    const named = values
      .slice(0, 4)
      .map((value) => JSON.stringify(value))
      .join(", ");
    if (values.length === 1) return { says: `is always ${named}`, weight: 0.4 };
    const more = values.length > 4 ? ` and ${values.length - 4} more` : "";
    // The next release brings a version that the data lacks.
    const mayGrow = values.length > 12 || wordsOf(field.field).includes("version");
    return { says: `is one of ${named}${more}`, weight: mayGrow ? 0.4 : 0.85 };
  }),
  prepare({ table }, { field, allowed }) {
    const column = itemColumn(table, field);
    const listed = allowed?.map(String);
    const taken = new TakenValues(table.rows, table.column(field), listed);
    const inside = listed && new Set(listed.map(folded));
    const word = words.find((one) => taken.lacks(one));
    const fresh = freshValues(table, column, taken);
    const value = (row: number): NewValue => {
      const text = column.text(row);
      const opposite = text !== "true";
      if (column.type(row) === "boolean" && taken.lacks(String(opposite)))
        return { json: opposite };
      return word && !code.test(text) ? { text: inCaseOf(text, word) } : fresh(row);
    };
    const isSite = (row: number) =>
      isScalar(column, row) && (inside?.has(folded(plainText(column, row))) ?? true);
    return rewriting(table, column, { isSite, value });
  },
});
