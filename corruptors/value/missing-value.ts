// Measures a check that a value is present.

import { defineCorruptor } from "../../src/plugin.js";
import { rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";
import { eachField, isRecordKey, isRequired, kindOf } from "../shared/rules/fields.js";

export default defineCorruptor({
  name: "missing-value",
  summary:
    "Empties a value that was present: an empty cell, or null. TOML has no null, so there the key goes.",
  options: fieldOnly,
  example: orders({ field: "customer" }),
  survey: eachField((field) => {
    // There it would be the very edit that absent-key makes.
    if (field.table.capabilities.lacksNull) return undefined;
    const weight = field.field.endsWith("*") ? 0.6 : 0.9;
    // A list that is always there may still be empty.
    const says = ["list", "mixed"].includes(kindOf(field)) ? "is never null" : "is never empty";
    // A check that turns "" away seldom means to let null in.
    return isRequired(field) && !isRecordKey(field) && { says, weight, nearMissOf: ["set-value"] };
  }),
  prepare({ table }, { field }) {
    const column = table.column(field);
    return rewriting(table, column, {
      isSite: (row) => column.hasValue(row),
      value: () => ({ json: null }),
    });
  },
});
