// Measures a check of a list's greatest length.
import * as z from "zod";
import { type Column, defineCorruptor, type Json, type NewValue } from "../../src/plugin.js";
import { rewriting } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { listField, listsOf } from "../shared/lists.js";
import { once } from "../shared/rows.js";

type Item = Exclude<NewValue, { copyOf: unknown }>;

const searchedRecords = 10_000;

/** An item as another list can be given it. Undefined where JSON would not give back its digits or its dates. */
function portable(item: Column, row: number): Item | undefined {
  const type = item.type(row);
  const text = item.text(row);
  if (!item.hasValue(row) || type === "date") return undefined;
  if (type === "text") return { text };
  if (type === "number") return { number: text };
  if (/\d{4}-\d\d-\d\d|NaN|Infinity/.test(text)) return undefined;
  const json = JSON.parse(text) as Json;
  return JSON.stringify(json) === text ? { json } : undefined;
}

export default defineCorruptor({
  name: "too-many-items",
  summary:
    "Lengthens a list to one item past the limit, with items of other records, or with its own again where those run out.",
  options: z.strictObject({
    field: listField,
    max: z.int().min(1).max(100_000).describe("The most items allowed."),
  }),
  example: jsonl(
    [
      { question: "2 + 2?", choices: ["3", "4", "5"] },
      { question: "3 + 4?", choices: ["6", "7", "8"] },
    ],
    { field: "choices", max: 3 },
  ),
  prepare({ table }, { field, max }) {
    const { column, itemsAt } = listsOf(table, field);
    // A repeat would be a second defect, and a check that items differ would take the credit.
    const spare = once(() => {
      const found = new Map<string, Item>();
      for (let row = 1; row <= Math.min(table.rows, searchedRecords) && found.size <= max; row++) {
        for (const item of itemsAt(row) ?? []) {
          const value = portable(item, row);
          if (value) found.set(item.text(row), value);
        }
      }
      return [...found];
    });
    return rewriting(table, column, {
      value(row) {
        const own = itemsAt(row);
        if (!own || own.length === 0 || own.length > max) return undefined;
        const held = new Set(own.map((item) => item.text(row)));
        const borrowed = spare().flatMap(([text, item]) => (held.has(text) ? [] : [item]));
        const items = Array.from({ length: max + 1 }, (_, place) =>
          place < own.length ? place : (borrowed[place - own.length] ?? place % own.length),
        );
        return { copyOf: { row, field }, items };
      },
    });
  },
});
