// Measures a check of a least length.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold, itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { lengthOf, startOf } from "../shared/letters.js";
import { field } from "../shared/options.js";
import { readsAsMissing } from "../shared/readers.js";

export default defineCorruptor({
  name: "too-short",
  summary: "Shortens a value to one character under the limit.",
  options: z.strictObject({
    field,
    min: z.int().min(1).describe("The fewest characters allowed."),
  }),
  example: orders({ field: "customer", min: 3 }),
  prepare({ table }, { field, min }) {
    if (min === 1 && table.capabilities.types === "none") {
      throw cannotHold(table, "a cell of no characters is a missing value", "Use missing-value");
    }
    return rewritingText(table, itemColumn(table, field), (text) => {
      if (lengthOf(text) < min) return undefined;
      // JavaScript counts an emoji as two, and a space at the end would be a second defect.
      const cut = startOf(text, min - 1).replace(/[\u{10000}-\u{10ffff}]|\s$/gu, "x");
      return readsAsMissing(table, cut) ? `${cut.slice(0, -1)}x` : cut;
    });
  },
});
