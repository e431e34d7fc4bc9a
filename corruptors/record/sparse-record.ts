// Measures a check on a table that has no record to spoil yet.
import * as z from "zod";
import { type Change, defineCorruptor } from "../../src/plugin.js";
import { cannotHold, written } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";

export default defineCorruptor({
  name: "sparse-record",
  summary:
    "Adds a record that has only the values that you give, also to an empty table of a database.",
  scope: "file",
  options: z.strictObject({
    values: z.record(z.string(), z.json()).describe("By field. The other fields have no value."),
    times: z.int().min(1).max(100).default(1).describe("How many such records to add."),
  }),
  example: orders({ values: { id: 3 } }),
  prepare({ table }, { values, times }) {
    const fields = Object.keys(values);
    for (const field of fields) table.column(field);
    if (table.rows === 0 && !table.inDatabase)
      throw cannotHold(table, "it has no record that shows how one is written");
    const blank = Object.fromEntries(table.fields().map((field) => [field, null]));
    const cells = Object.entries({ ...blank, ...values });
    const set = Object.fromEntries(cells.map(([field, value]) => [field, written(value)]));
    const change: Change = { kind: "append-record", row: Math.min(table.rows, 1), set };
    const changes = Array.from({ length: times }, () => change);
    const shown = { field: fields.join(", "), after: JSON.stringify(values) };
    return oneSite(true, () => ({ changes, ...shown }), fields);
  },
});
