import * as z from "zod";
import { type Change, defineCorruptor, SettingError } from "../../src/plugin.js";
import { written } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { name, scalar } from "../shared/options.js";
import { columnIfAny } from "../shared/prose.js";

export const extraColumn = defineCorruptor({
  name: "extra-column",
  summary: "Adds a column, or a key to every record.",
  scope: "file",
  options: z.strictObject({
    field: name.default("unexpected").describe("Its name."),
    value: scalar.default("x").describe("What it holds."),
  }),
  example: orders(),
  prepare({ table }, { field, value }) {
    if (columnIfAny(table, field))
      throw new SettingError(["field"], `${table.name} already has "${field}". Give a new name.`);
    const changes: Change[] = [{ kind: "add-column", field, value: written(value) }];
    const hasColumns = table.format === "csv" || table.format === "parquet";
    return oneSite(hasColumns || table.rows > 0, () => ({ changes, field, before: "", after: field }));
  },
});
