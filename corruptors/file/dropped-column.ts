// Measures a check that a column is present.
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { fieldOnly } from "../shared/options.js";

export default defineCorruptor({
  name: "dropped-column",
  summary: "Removes a column, or a key from every record.",
  scope: "file",
  options: fieldOnly,
  example: orders({ field: "status" }),
  survey: ({ table }) => {
    const fields = table.capabilities.absentKeys ? [] : table.fields();
    return fields.map((field) => ({
      field,
      rule: `the column ${field} is there`,
      strength: 0.35,
      nearMissOf: ["missing-value"],
    }));
  },
  prepare({ table }, { field }) {
    table.column(field);
    if (table.fields().length === 1 && !table.capabilities.absentKeys) {
      throw cannotHold(table, `"${field}" is its only column`, "Use renamed-column");
    }
    return oneSite(
      true,
      () => ({ changes: [{ kind: "drop-column", field }], field, before: field }),
      [field],
    );
  },
});
