// Measures any check of one cell, with a value that the user gives.

import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { rewriting, written } from "../shared/cells.js";
import { compareDigits } from "../shared/decimal.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { eachField, isRecordKey, isRequired } from "../shared/rules/fields.js";
import { isFreeText } from "../shared/rules/texts.js";

export default defineCorruptor({
  name: "set-value",
  summary: "Writes the value that you give in place of a different one. It can also be a decoy.",
  options: z.strictObject({
    field,
    value: z.json().describe("The value to write."),
    includeEmpty: z.boolean().default(false).describe("Records with no value there are sites too."),
  }),
  example: orders({ field: "status", value: "lost" }),
  survey: eachField((field, profile) => {
    // Where cells have types, a check of the type turns null away, and says nothing of "".
    const isTyped = field.table.capabilities.types === "cell" && !isRecordKey(field);
    const rule = { says: "is never an empty text", weight: 0.5, options: { value: "" } };
    return isTyped && isRequired(field) && isFreeText(field, profile) && rule;
  }),
  prepare({ table }, { field, value, includeEmpty }) {
    const column = table.column(field);
    const fresh = written(value);
    // Only where each cell has its own type is "5" a different value from 5.
    const cellsHaveTypes = table.capabilities.types === "cell";
    const differs = (row: number): boolean => {
      if (!column.hasValue(row)) return includeEmpty && value !== null && value !== "";
      const isString = column.type(row) === "text" || column.type(row) === "date";
      if (cellsHaveTypes && isString !== (typeof value === "string")) return true;
      if ("number" in fresh && compareDigits(column.number(row) ?? "NaN", fresh.number) === 0)
        return false;
      return (
        column.cannotHold(row, fresh) !== undefined ||
        column.preview(row, fresh) !== column.text(row)
      );
    };
    return rewriting(table, column, { isSite: differs, value: () => fresh });
  },
});
