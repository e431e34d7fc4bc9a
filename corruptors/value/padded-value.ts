// Measures a check for spaces around a value.

import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewritingText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { eachField } from "../shared/rules/fields.js";
import { categoriesOf, isOwnText } from "../shared/rules/texts.js";

export default defineCorruptor({
  name: "padded-value",
  summary: "Adds a space after a value, or before it.",
  options: z.strictObject({
    field,
    side: z.enum(["end", "start"]).default("end").describe("Where the space goes."),
  }),
  example: orders({ field: "status" }),
  survey: eachField((field, profile) => {
    if (!isOwnText(field, profile) || !categoriesOf(field)) return undefined;
    return (
      field.every((text) => text === text.trim()) && {
        says: "has no spaces around it",
        nearMissOf: ["unknown-category"],
      }
    );
  }),
  prepare: ({ table }, { field, side }) =>
    rewritingText(table, itemColumn(table, field), (text) => {
      if (text === "" || text !== text.trim()) return undefined;
      return side === "end" ? `${text} ` : ` ${text}`;
    }),
});
