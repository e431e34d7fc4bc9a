// Measures a check that every row has as many cells as the header.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { isDelimited, rawText, type Span } from "../shared/raw.js";

export default defineCorruptor({
  name: "ragged-row",
  summary: "Gives a CSV row one cell too many, or one too few.",
  options: z.strictObject({
    cell: z.enum(["extra", "missing"]).default("extra").describe("What happens at the row's end."),
  }),
  example: orders(),
  survey: ({ table }) =>
    isDelimited(table) && table.rows > 0
      ? [{ rule: "every row has as many cells as the header", strength: 0.2 }]
      : [],
  prepare(target, { cell }) {
    const { table } = target;
    if (!isDelimited(table))
      throw cannotHold(table, "only CSV has rows of cells", "Use absent-key or malformed-line");
    const [last = "", beforeLast] = (table.parts?.[0]?.table ?? table).fields().toReversed();
    if (cell === "missing" && beforeLast === undefined)
      throw cannotHold(table, "it has one column", "Use `cell: extra`");
    const raw = rawText(target);
    const cutOf = (row: number) => {
      const record = table.span(row);
      if (
        !record ||
        table.span(row, last)?.end !== record.end ||
        table.column(last).type(row) === "absent"
      )
        return undefined;
      const start =
        cell === "extra" ? record.end : (table.span(row, beforeLast)?.end ?? record.start);
      // An empty line is no row at all.
      return start > record.start ? { ...record, start } : undefined;
    };
    return {
      isSite: (row) => cutOf(row) !== undefined,
      inject: (row) =>
        raw.replace(
          row,
          cutOf(row) as Span,
          cell === "extra" ? `${table.form?.delimiter}extra` : "",
        ),
    };
  },
});
