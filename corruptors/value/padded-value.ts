import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";

export const paddedValue = defineCorruptor({
  name: "padded-value",
  summary: "Adds a space after a value, or before it.",
  options: z.strictObject({ field, side: z.enum(["end", "start"]).default("end").describe("Where the space goes.") }),
  example: orders({ field: "status" }),
  prepare: ({ table }, { field, side }) =>
    rewritingText(table, itemColumn(table, field), (text) => {
      if (text === "" || text !== text.trim()) return undefined;
      return side === "end" ? `${text} ` : ` ${text}`;
    }),
});
