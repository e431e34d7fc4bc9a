import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { numberFor } from "../shared/numbers.js";
import { fieldOnly } from "../shared/options.js";

export const fractionalInteger = defineCorruptor({
  name: "fractional-integer",
  summary: "Moves a whole number by a half, towards the column's other values.",
  options: fieldOnly,
  example: orders({ field: "id" }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    // From 2^52 on, a double has no halves.
    const isWhole = (digits = "") => /^-?\d+(\.0*)?$/.test(digits) && Math.abs(Number(digits)) < 2 ** 52;
    let least = Number.POSITIVE_INFINITY;
    for (let row = 1; row <= table.rows; row++) {
      const number = Number(column.number(row));
      if (number < least) least = number;
    }
    return rewriting(table, column, {
      isSite: (row) => isWhole(column.number(row)),
      value(row) {
        const whole = Number(column.number(row));
        return numberFor(table, column, row, (whole + (whole > least ? -0.5 : 0.5)).toFixed(1));
      },
    });
  },
});
