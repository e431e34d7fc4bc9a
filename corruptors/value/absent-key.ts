import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";

export const absentKey = defineCorruptor({
  name: "absent-key",
  summary: "Takes a key out of one record, in JSON, YAML or front matter.",
  options: fieldOnly,
  example: jsonl([{ id: 1, status: "shipped" }], { field: "status" }, "orders.jsonl"),
  prepare({ table }, { field }) {
    if (table.format === "csv" || table.format === "parquet") {
      throw cannotHold(table, "every record in it has every column", "Use missing-value or dropped-column");
    }
    const column = table.column(field);
    return {
      fields: [field],
      isSite: (row) => column.type(row) !== "absent",
      inject: (row) => ({ changes: [{ kind: "unset", row, field }] }),
    };
  },
});
