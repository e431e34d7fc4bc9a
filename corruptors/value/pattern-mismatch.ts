// Measures a check that a value matches a pattern.

import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { isText, itemColumn, requireText, rewriting } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { patternOf } from "../shared/pattern.js";
import { firstThat } from "../shared/rows.js";
import { eachField } from "../shared/rules/fields.js";
import { isOwnText, shapeOf } from "../shared/rules/texts.js";

const strangers = ["x", "0", "~"];
const lastResorts = ["~~~", "xxx", "000", "x", "x x", "x".repeat(1000)];

/** Values ever further from `text`. The first character goes first: a pattern fails there without backtracking. */
function* departures(text: string): Generator<string> {
  const characters = [...text];
  const mark = characters.findIndex((one) => !/[\p{L}\p{N}]/u.test(one));
  for (const at of new Set([0, Math.max(mark, 0), characters.length >> 1, characters.length - 1])) {
    for (const stranger of strangers) yield characters.with(at, stranger).join("");
  }
  yield characters.slice(0, -1).join("");
  for (const stranger of strangers) yield text.replace(/[\p{L}\p{N}]/gu, stranger);
}

export default defineCorruptor({
  name: "pattern-mismatch",
  summary:
    "Changes a value until no part of it matches the pattern, so that it fails anchored or not.",
  options: z.strictObject({
    field,
    pattern: z
      .string()
      .min(1)
      .describe("A regular expression, as JavaScript, JSON Schema or Python writes it."),
  }),
  example: orders({ field: "customer", pattern: "^C\\d{2}$" }),
  survey: eachField((field, profile) => {
    const shape = isOwnText(field, profile) && shapeOf(field);
    return shape && { says: shape.says, weight: 0.7, options: { pattern: shape.pattern } };
  }),
  prepare({ table }, options) {
    const column = itemColumn(table, options.field);
    requireText(table, column);
    const pattern = patternOf(options.pattern);
    const fails = (text: string) => text.trim() !== "" && !pattern.occursIn(text);
    const lastResort = lastResorts.find(fails);
    if (lastResort === undefined) {
      throw new SettingError(
        ["pattern"],
        "is found in any text. If it must match the whole value, put it in ^(...)$.",
      );
    }
    return rewriting(table, column, {
      isSite: (row) => isText(column, row) && pattern.occursIn(column.text(row)),
      value: (row) => ({
        text: firstThat(departures(column.text(row) || "x"), fails) ?? lastResort,
      }),
    });
  },
});
