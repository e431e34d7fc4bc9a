import * as z from "zod";
import { defineCorruptor, type NewValue } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { freshValues } from "../shared/fresh-value.js";
import { inCaseOf } from "../shared/letters.js";
import { field, scalar } from "../shared/options.js";
import { folded, plainText, ValueSet } from "../shared/value-set.js";

const words = ["other", "misc", "general", "special", "legacy"];
const code = /\d|^\P{Ll}{1,3}$|^.{1,2}$/u;

export const unknownCategory = defineCorruptor({
  name: "unknown-category",
  summary: "Writes a plausible value from outside the set: another word, or a code of the same form.",
  options: z.strictObject({
    field,
    allowed: z.array(scalar.nullable()).min(1).optional().describe("The set. The default is the column's values."),
  }),
  example: orders({ field: "status" }),
  prepare({ table }, { field, allowed }) {
    const column = itemColumn(table, field);
    const listed = allowed?.map(String);
    const taken = ValueSet.of(table.rows, column, listed);
    const inside = listed && new Set(listed.map(folded));
    const word = words.find((one) => taken.lacks(one));
    const fresh = freshValues(table, column, taken);
    const value = (row: number): NewValue => {
      const text = column.text(row);
      const opposite = text !== "true";
      if (column.type(row) === "boolean" && taken.lacks(String(opposite))) return { json: opposite };
      return word && !code.test(text) ? { text: inCaseOf(text, word) } : fresh(row);
    };
    const isSite = (row: number) => isScalar(column, row) && (inside?.has(folded(plainText(column, row))) ?? true);
    return rewriting(table, column, { isSite, value });
  },
});
