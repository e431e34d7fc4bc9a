// Measures a check that a key is present in every record.

import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";
import { eachField, isRecordKey, isRequired } from "../shared/rules/fields.js";

export default defineCorruptor({
  name: "absent-key",
  summary: "Takes a key out of one record, in JSON, YAML or front matter.",
  options: fieldOnly,
  example: jsonl([{ id: 1, status: "shipped" }], { field: "status" }, "orders.jsonl"),
  survey: eachField((field) => {
    const isKey =
      field.table.capabilities.absentKeys && !isRecordKey(field) && !field.field.endsWith("*");
    return isKey && isRequired(field) && { says: "is never left out", weight: 0.88 };
  }),
  prepare({ table }, { field }) {
    if (!table.capabilities.absentKeys) {
      throw cannotHold(
        table,
        "every record in it has every column",
        "Use missing-value or dropped-column",
      );
    }
    const column = table.column(field);
    return {
      fields: [field],
      isSite: (row) => column.type(row) !== "absent",
      inject: (row) => ({ changes: [{ kind: "unset", row, field }] }),
    };
  },
});
