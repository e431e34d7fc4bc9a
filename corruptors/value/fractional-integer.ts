// Measures a check that a number is whole.

import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { numberFor } from "../shared/numbers.js";
import { fieldOnly } from "../shared/options.js";
import { numberReaders } from "../shared/readers.js";
import { eachField, isIdentifier, isRecordKey, wordsOf } from "../shared/rules/fields.js";

export default defineCorruptor({
  name: "fractional-integer",
  summary: "Moves a whole number by a half, towards the column's other values.",
  options: fieldOnly,
  example: orders({ field: "id" }),
  survey: eachField((field) => {
    if (!field.range?.whole || isRecordKey(field)) return undefined;
    const says = "is a whole number";
    // A price may be whole by chance, and a check that takes 1.5 is then right.
    const counts = wordsOf(field.field).some((word) =>
      /^(count|qty|quantity|year|num)$/.test(word),
    );
    if (counts || isIdentifier(field)) return { says, nearMissOf: ["wrong-type"] };
    return field.filled >= 20 && { says, weight: 0.3 };
  }),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    // From 2^52 on, a double has no halves.
    const isWhole = (digits = "") =>
      /^-?\d+(\.0*)?$/.test(digits) && Math.abs(Number(digits)) < 2 ** 52;
    let least = Number.POSITIVE_INFINITY;
    for (let row = 1; row <= table.rows; row++) {
      const number = Number(column.number(row));
      if (number < least) least = number;
    }
    const moved = (row: number): string => {
      const whole = Number(column.number(row));
      return (whole + (whole > least ? -0.5 : 0.5)).toFixed(1);
    };
    // A 32-bit float has none from 2^23 on, and other readers lose them later.
    const keepsHalf = (row: number): boolean =>
      Math.abs(Number(column.number(row))) < 2 ** 23 ||
      numberReaders(table, column, row).every((read) => !Number.isInteger(read(moved(row))));
    return rewriting(table, column, {
      isSite: (row) => isWhole(column.number(row)) && keepsHalf(row),
      value: (row) => numberFor(table, column, row, moved(row)),
    });
  },
});
