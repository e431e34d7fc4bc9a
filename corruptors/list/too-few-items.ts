// Measures a check of a list's least length.

import * as z from "zod";
import { type Change, defineCorruptor, type NewValue } from "../../src/plugin.js";
import { jsonl } from "../shared/examples.js";
import { listField, listsOf } from "../shared/lists.js";
import { eachField, kindOf } from "../shared/rules/fields.js";
import { ShownLater } from "../shared/shown.js";

export default defineCorruptor({
  name: "too-few-items",
  summary: "Takes items off the end of a list, to leave one fewer than the limit.",
  options: z.strictObject({
    field: listField,
    min: z.int().min(1).max(100_000).describe("The fewest items allowed."),
  }),
  example: jsonl([{ question: "2 + 2?", choices: ["3", "4", "5"] }], { field: "choices", min: 3 }),
  survey: eachField((field) => {
    const isNeverEmpty = kindOf(field) === "list" && field.every((text) => text !== "[]");
    return isNeverEmpty && { says: "is never an empty list", weight: 0.7, options: { min: 1 } };
  }),
  prepare({ table }, { field, min }) {
    const { column, itemsAt } = listsOf(table, field);
    const kept = Array.from({ length: min - 1 }, (_, place) => place);
    const shorter = (row: number): NewValue => ({ copyOf: { row, field }, items: kept });
    // Where items can be taken out, the others keep their bytes.
    const changesAt = (row: number): Change[] =>
      table.capabilities.absentKeys
        ? (itemsAt(row) ?? [])
            .slice(min - 1)
            .map((item) => ({ kind: "unset", row, field: item.field }))
        : [{ kind: "set", row, field, value: shorter(row) }];
    return {
      fields: [field],
      isSite: (row) =>
        (itemsAt(row)?.length ?? 0) >= min && column.cannotHold(row, shorter(row)) === undefined,
      inject: (row) =>
        new ShownLater(
          changesAt(row),
          () => ({ before: column.text(row), after: column.preview(row, shorter(row)) }),
          field,
        ),
    };
  },
});
