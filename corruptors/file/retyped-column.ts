// Measures a check of a column's type.
import * as z from "zod";
import { type Change, type Column, defineCorruptor } from "../../src/plugin.js";
import { cannotHold, isScalar } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { oneSite } from "../shared/files.js";
import { field } from "../shared/options.js";

/** Where each value has a type of its own, each is written anew. */
function everyCell(column: Column, rows: number, to: "text" | "integer"): Change[] {
  const changes: Change[] = [];
  for (let row = 1; row <= rows; row++) {
    if (!isScalar(column, row) || column.type(row) === (to === "text" ? "text" : "number"))
      continue;
    const text = column.text(row);
    const value = to === "text" ? { text } : { number: String([...text].length) };
    changes.push({ kind: "set", row, field: column.field, value });
  }
  return changes;
}

export default defineCorruptor({
  name: "retyped-column",
  summary: "Gives a whole column another type.",
  scope: "file",
  options: z.strictObject({
    field,
    to: z
      .enum(["text", "integer"])
      .default("text")
      .describe("As text, each value keeps its spelling. As an integer, it is its length."),
  }),
  example: jsonl(
    [
      { id: 1, total: 19.9 },
      { id: 2, total: 5 },
    ],
    { field: "total" },
    "orders.jsonl",
  ),
  prepare({ table }, { field, to }) {
    const column = table.column(field);
    if (!table.inDatabase && table.capabilities.types !== "cell")
      throw cannotHold(table, "its columns cannot be given another type", "Use wrong-type");
    const changes: Change[] = table.inDatabase
      ? [{ kind: "retype-column", field, to }]
      : everyCell(column, table.rows, to);
    return oneSite(changes.length > 0, () => ({ changes, field, after: to }), [field]);
  },
});
