// Measures a check for words that stand in for a missing value.

import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting, written } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { eachField, isRequired } from "../shared/rules/fields.js";
import { isFreeText } from "../shared/rules/texts.js";
import { nameOf } from "../shared/shown.js";
import { TakenValues } from "../shared/taken-values.js";

const usual = ["NA", "null", "N/A"];
const spelling = z.union([z.string().min(1), z.number()]);

export default defineCorruptor({
  name: "disguised-null",
  summary: "Writes NA, null or N/A where a value stood.",
  options: z.strictObject({
    field,
    value: z
      .union([spelling.transform((one) => [one]), z.array(spelling).min(1)])
      .default(usual)
      .describe(
        "The disguise, or a list that is used in turn. One that the column already holds is left out.",
      ),
  }),
  example: orders({ field: "customer" }),
  survey: eachField((field, profile) => {
    const hasNoNull = field.table.capabilities.types === "none";
    if (!hasNoNull || !isRequired(field) || !isFreeText(field, profile)) return undefined;
    const rule = { says: "is never N/A", options: { value: "N/A" }, nearMissOf: ["missing-value"] };
    return field.every((text) => !/^(n\/?a|null)$/i.test(text)) && rule;
  }),
  prepare({ table }, { field, value }) {
    const column = itemColumn(table, field);
    // Where NA is Namibia, it is no defect.
    const accepted = new TakenValues(table.rows, table.column(field));
    const disguises = value.filter((one) => accepted.lacks(String(one))).map(written);
    if (disguises.length === 0) {
      throw new SettingError(
        ["value"],
        `"${field}" in ${nameOf(table)} already holds ${value.join(", ")}. Give another disguise.`,
      );
    }
    const nulls = new Set([...usual, ...value].map((one) => String(one).toLowerCase()));
    return rewriting(table, column, {
      isSite: (row) => isScalar(column, row) && !nulls.has(column.text(row).toLowerCase()),
      value: (row) => disguises[(row - 1) % disguises.length],
    });
  },
});
