import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { fieldOnly } from "../shared/options.js";

export const droppedColumn = defineCorruptor({
  name: "dropped-column",
  summary: "Removes a column, or a key from every record.",
  scope: "file",
  options: fieldOnly,
  example: orders({ field: "status" }),
  prepare({ table }, { field }) {
    table.column(field);
    if (table.fields().length === 1 && (table.format === "csv" || table.format === "parquet")) {
      throw cannotHold(table, `"${field}" is its only column`, "Use renamed-column");
    }
    return oneSite(true, () => ({ changes: [{ kind: "drop-column", field }], field, before: field }), [field]);
  },
});
