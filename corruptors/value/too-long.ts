// Measures a check of a greatest length.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { isText, itemColumn, requireText, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { lengthOf } from "../shared/letters.js";
import { field } from "../shared/options.js";

export default defineCorruptor({
  name: "too-long",
  summary: "Lengthens a value to one character past the limit.",
  options: z.strictObject({
    field,
    max: z.int().min(1).max(10_000_000).describe("The most characters allowed."),
  }),
  example: orders({ field: "customer", max: 5 }),
  prepare({ table }, { field, max }) {
    const column = itemColumn(table, field);
    requireText(table, column);
    return rewriting(table, column, {
      isSite: (row) => isText(column, row) && lengthOf(column.text(row)) <= max,
      value(row) {
        const text = column.text(row);
        // Digits stay digits, and capitals stay capitals.
        const filler = /[a-z\d](?=[^a-z\d]*$)/i.exec(text)?.[0] ?? "x";
        return { text: text + filler.repeat(max + 1 - lengthOf(text)) };
      },
    });
  },
});
