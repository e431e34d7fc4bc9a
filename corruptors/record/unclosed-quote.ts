// Measures a check that no row was swallowed by a quote that is left open.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { name } from "../shared/options.js";
import { isDelimited, quoteOf, rawText, type Span } from "../shared/raw.js";

export default defineCorruptor({
  name: "unclosed-quote",
  summary:
    "Opens a quote in a CSV cell and never closes it, so that the cell swallows the rows below.",
  options: z.strictObject({
    field: name
      .optional()
      .describe("The column. The default is the last, where the row keeps its number of cells."),
  }),
  example: orders({ field: "status" }),
  prepare(target, { field }) {
    const { table } = target;
    if (!isDelimited(table))
      throw cannotHold(table, "only CSV has quoted cells", "Use malformed-line");
    const quote = quoteOf(table);
    if (quote === "") throw cannotHold(table, "its cells are never quoted", "Use ragged-row");
    const column = table.column(field ?? (table.fields().at(-1) as string));
    const raw = rawText(target);
    const hasRowBelow = (row: number): boolean =>
      row < table.rows && table.span(row + 1)?.file === table.span(row)?.file;
    return {
      isSite(row) {
        const cell = hasRowBelow(row) && table.span(row, column.field);
        // A quote inside a bare cell would close the new one.
        return cell ? raw.read(cell).indexOf(quote) <= 0 : false;
      },
      inject(row) {
        const cell = table.span(row, column.field) as Span;
        const before = raw.read(cell);
        const after = before.startsWith(quote) ? before.slice(0, -1) : quote + before;
        return {
          changes: raw.replace(row, cell, after).changes,
          field: column.field,
          before,
          after,
        };
      },
      cannotCoexist: () => "one open quote would close another",
    };
  },
});
