// Measures whether a pattern is held to the end of a value.

import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { patternOf } from "../shared/pattern.js";
import { eachField } from "../shared/rules/fields.js";
import { isOwnText, shapeOf } from "../shared/rules/texts.js";

export default defineCorruptor({
  name: "trailing-junk",
  summary: "Adds a suffix to a valid value. A pattern with no anchor at its end lets it through.",
  options: z.strictObject({
    field,
    suffix: z.string().min(1).default("~x").describe("The junk."),
    pattern: z
      .string()
      .min(1)
      .optional()
      .describe("Only values that match it whole, and then no longer do, are sites."),
  }),
  example: orders({ field: "customer" }),
  survey: eachField((field, profile) => {
    const shape = isOwnText(field, profile) && shapeOf(field);
    // A pattern that ends in any text takes the junk in.
    if (!shape || /[.\]]\+\$$/.test(shape.pattern)) return undefined;
    return {
      says: shape.says,
      options: { pattern: shape.pattern },
      nearMissOf: ["pattern-mismatch"],
    };
  }),
  prepare({ table }, options) {
    const { suffix } = options;
    const pattern = options.pattern === undefined ? undefined : patternOf(options.pattern);
    return rewritingText(table, itemColumn(table, options.field), (text) => {
      const isDefect = pattern
        ? pattern.matchesWhole(text) && !pattern.matchesWhole(text + suffix)
        : !text.endsWith(suffix);
      return isDefect ? text + suffix : undefined;
    });
  },
});
