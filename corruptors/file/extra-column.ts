// Measures a check that no column is unexpected.

import * as z from "zod";
import { type Change, defineCorruptor, SettingError } from "../../src/plugin.js";
import { written } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { columnIfAny, name, scalar } from "../shared/options.js";
import { nameOf } from "../shared/shown.js";

export default defineCorruptor({
  name: "extra-column",
  summary: "Adds a column, or a key to every record.",
  scope: "file",
  options: z.strictObject({
    field: name.default("unexpected").describe("Its name."),
    value: scalar.default("x").describe("What it holds."),
  }),
  example: orders(),
  survey: ({ table }) => {
    // Where `$schema` stands beside the records, the new key would go there too, and into no record.
    if (table.withScalars) return [];
    const parts = table.capabilities.absentKeys ? "keys" : "columns";
    return [{ rule: `the table has no other ${parts}`, strength: 0.15 }];
  },
  prepare({ table }, { field, value }) {
    if (columnIfAny(table, field))
      throw new SettingError(
        ["field"],
        `${nameOf(table)} already has "${field}". Give a new name.`,
      );
    const changes: Change[] = [{ kind: "add-column", field, value: written(value) }];
    const hasColumns = !table.capabilities.absentKeys;
    return oneSite(hasColumns || table.rows > 0, () => ({
      changes,
      field,
      before: "",
      after: field,
    }));
  },
});
