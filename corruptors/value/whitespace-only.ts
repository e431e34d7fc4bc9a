// Measures whether a check for missing values takes spaces for a value.

import { defineCorruptor } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";
import { eachField, isRequired } from "../shared/rules/fields.js";
import { isFreeText } from "../shared/rules/texts.js";

export default defineCorruptor({
  name: "whitespace-only",
  summary: "Leaves only spaces where a value stood.",
  options: fieldOnly,
  example: orders({ field: "customer" }),
  survey: eachField((field, profile) => {
    if (!isRequired(field) || !isFreeText(field, profile)) return undefined;
    const emptied = field.table.capabilities.types === "cell" ? "set-value" : "missing-value";
    return (
      field.every((text) => text.trim() !== "") && {
        says: "is never only spaces",
        nearMissOf: [emptied],
      }
    );
  }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const isSite = (row: number) => isScalar(column, row) && column.text(row).trim() !== "";
    return rewriting(table, column, { isSite, value: () => ({ text: "   " }) });
  },
});
