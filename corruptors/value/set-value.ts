import * as z from "zod";
import { defineCorruptor, type Json, type NewValue } from "../../src/plugin.js";
import { rewriting } from "../shared/cells.js";
import { compareDigits, type Decimal, parseDecimal, spellDecimal } from "../shared/decimal.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";

function newValue(value: Json): NewValue {
  if (typeof value === "number") return { number: spellDecimal(parseDecimal(String(value)) as Decimal) };
  return typeof value === "string" ? { text: value } : { json: value };
}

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
    const fresh = newValue(value);
    const isTyped = table.format !== "csv";
    const differs = (row: number): boolean => {
      if (!column.hasValue(row)) return includeEmpty && value !== null && value !== "";
      const type = column.type(row);
      if (isTyped && (type === "text" || type === "date") !== (typeof value === "string") && table.format !== "parquet")
        return true;
      const digits = "number" in fresh ? column.number(row) : undefined;
      if (digits !== undefined && "number" in fresh && compareDigits(digits, fresh.number) === 0) return false;
      return column.cannotHold(row, fresh) !== undefined || column.preview(row, fresh) !== column.text(row);
    };
    return rewriting(table, column, { isSite: differs, value: () => fresh });
  },
});
