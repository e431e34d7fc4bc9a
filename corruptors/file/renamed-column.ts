// Measures a check of the columns' names.

import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { columnIfAny, field, name } from "../shared/options.js";
import { nameOf } from "../shared/shown.js";

export default defineCorruptor({
  name: "renamed-column",
  summary: "Renames a column, or a key in every record.",
  scope: "file",
  options: z.strictObject({
    field,
    to: name.optional().describe("The new name. The default adds _2 to the old one."),
  }),
  example: orders({ field: "status" }),
  prepare({ table }, options) {
    const { field } = options;
    table.column(field);
    const above = table.capabilities.nesting ? field.slice(0, field.lastIndexOf(".") + 1) : "";
    const to = options.to ?? `${field.slice(above.length)}_2`;
    if (columnIfAny(table, above + to))
      throw new SettingError(["to"], `${nameOf(table)} already has "${to}". Give a new name.`);
    return oneSite(
      true,
      () => ({ changes: [{ kind: "rename-column", field, to }], field, before: field, after: to }),
      [field],
    );
  },
});
