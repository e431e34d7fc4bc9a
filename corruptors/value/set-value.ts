import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { rewriting, written } from "../shared/cells.js";
import { compareDigits } from "../shared/decimal.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";

export const setValue = defineCorruptor({
  name: "set-value",
  summary: "Writes the value that you give in place of a different one. It can also be a decoy.",
  options: z.strictObject({
    field,
    value: z.json().describe("The value to write."),
    includeEmpty: z.boolean().default(false).describe("Records with no value there are sites too."),
  }),
  example: orders({ field: "status", value: "lost" }),
  prepare({ table }, { field, value, includeEmpty }) {
    const column = table.column(field);
    const fresh = written(value);
    // Only where each cell has its own type is "5" a different value from 5.
    const cellsHaveTypes = table.format !== "csv" && table.format !== "parquet";
    const differs = (row: number): boolean => {
      if (!column.hasValue(row)) return includeEmpty && value !== null && value !== "";
      const isString = column.type(row) === "text" || column.type(row) === "date";
      if (cellsHaveTypes && isString !== (typeof value === "string")) return true;
      if ("number" in fresh && compareDigits(column.number(row) ?? "NaN", fresh.number) === 0) return false;
      return column.cannotHold(row, fresh) !== undefined || column.preview(row, fresh) !== column.text(row);
    };
    return rewriting(table, column, { isSite: differs, value: () => fresh });
  },
});
