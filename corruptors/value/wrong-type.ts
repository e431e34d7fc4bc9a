// Measures a check that a value is a number, a date or a boolean.

import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { typedCells } from "../shared/kinds.js";
import { fieldOnly } from "../shared/options.js";
import { eachField, kindOf } from "../shared/rules/fields.js";

export default defineCorruptor({
  name: "wrong-type",
  summary: "Writes a word where a number, date or boolean stood.",
  options: fieldOnly,
  example: orders({ field: "total" }),
  survey: eachField((field) => {
    const kind = kindOf(field);
    const says = kind === "boolean" ? "is true or false" : `is a ${kind}`;
    return ["number", "date", "boolean"].includes(kind) && { says, weight: 0.8 };
  }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    // No reader takes this word for a null, a number or a month.
    return rewriting(table, column, {
      isSite: typedCells(table, column),
      value: () => ({ text: "pending" }),
    });
  },
});
