// A decoy for a check of a range that wrongly leaves out its bound.
import { defineCorruptor } from "../../src/plugin.js";
import { atBound, boundOptions } from "../shared/bounds.js";
import { itemColumn } from "../shared/cells.js";
import { orders } from "../shared/examples.js";

export default defineCorruptor({
  name: "boundary-value",
  summary: "Writes a number or date that is exactly on an inclusive bound.",
  harmless: true,
  options: boundOptions,
  example: orders({ field: "total", max: 500 }),
  prepare: ({ table }, options) => atBound(table, itemColumn(table, options.field), options, "on"),
});
