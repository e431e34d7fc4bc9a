// Measures a check that notices a number in the wrong unit.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { type Decimal, parseDecimal, spellDecimal } from "../shared/decimal.js";
import { orders } from "../shared/examples.js";
import { numberFor } from "../shared/numbers.js";
import { field } from "../shared/options.js";

export default defineCorruptor({
  name: "unit-shift",
  summary: "Multiplies a number, as if it were given in another unit. Zero is not a site.",
  options: z.strictObject({
    field,
    factor: z
      .number()
      .refine((factor) => factor !== 0 && factor !== 1, "must not be 0 or 1")
      .default(100)
      .describe("100 turns euros into cents, and 0.001 grams into kilograms."),
  }),
  example: orders({ field: "total", factor: 100 }),
  prepare({ table }, options) {
    const column = itemColumn(table, options.field);
    const factor = parseDecimal(String(options.factor)) as Decimal;
    return rewriting(table, column, {
      isSite: (row) => /[1-9]/.test(column.number(row) ?? ""),
      value(row) {
        const number = parseDecimal(column.number(row) as string) as Decimal;
        let units = number.units * factor.units;
        let scale = number.scale + factor.scale;
        while (scale > number.scale && units % 10n === 0n) {
          units /= 10n;
          scale--;
        }
        return numberFor(table, column, row, spellDecimal({ units, scale }));
      },
    });
  },
});
