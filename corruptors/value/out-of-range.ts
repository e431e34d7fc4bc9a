import { defineCorruptor } from "../../src/plugin.js";
import { atBound, boundOptions } from "../shared/bounds.js";
import { itemColumn } from "../shared/cells.js";
import { orders } from "../shared/examples.js";

export const outOfRange = defineCorruptor({
  name: "out-of-range",
  summary: "Writes the nearest number or date past an inclusive bound, at the column's precision.",
  options: boundOptions,
  example: orders({ field: "total", min: 0 }),
  prepare: ({ table }, options) => atBound(table, itemColumn(table, options.field), options, "past"),
});
