// Measures a check of a least or greatest value.

import { defineCorruptor } from "../../src/plugin.js";
import { atBound, boundOptions } from "../shared/bounds.js";
import { itemColumn } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { eachField } from "../shared/rules/fields.js";
import { isQuantity } from "../shared/rules/keys.js";

export default defineCorruptor({
  name: "out-of-range",
  summary: "Writes the nearest number or date past an inclusive bound, at the column's precision.",
  options: boundOptions,
  example: orders({ field: "total", min: 0 }),
  survey: eachField((field, profile) => {
    if (!field.range || !isQuantity(field, profile)) return undefined;
    const { min, max } = field.range;
    // The data does not show where a check's bound lies, so the defect goes far past any likely one.
    const largest = Math.ceil(Math.max(max, -min));
    const far = 10 ** (String(largest).length + 2);
    const low =
      min >= 0
        ? { says: "is never negative", weight: 0.82, options: { min: 0 } }
        : { says: `is never below ${min}`, weight: 0.25, options: { min: -far } };
    const high = { says: `is never above ${max}`, weight: 0.25, options: { max: far } };
    // A hundred times more would be past a 32-bit integer, where it is the type that fails.
    if (largest >= 1e7) return min >= 0 && low;
    return [low, high];
  }),
  prepare: ({ table }, options) =>
    atBound(table, itemColumn(table, options.field), options, "past"),
});
