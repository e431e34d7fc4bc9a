// A decoy for a check that splits CSV without reading its quotes.
import * as z from "zod";
import { type Column, defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { name } from "../shared/options.js";
import { isDelimited, quoteOf, rawText, type Span } from "../shared/raw.js";
import { pick } from "../shared/rows.js";

export default defineCorruptor({
  name: "quoted-value",
  summary: "Quotes a CSV cell that needs no quotes.",
  harmless: true,
  options: z.strictObject({
    field: name.optional().describe("The column. The default is a cell drawn at random."),
  }),
  example: orders({ field: "status" }),
  prepare(target, { field }) {
    const { table } = target;
    if (!isDelimited(table))
      throw cannotHold(table, "only in CSV do quotes change nothing", "Choose another decoy");
    const quote = quoteOf(table);
    if (quote === "") throw cannotHold(table, "its cells are never quoted", "Choose another decoy");
    const raw = rawText(target);
    const columns = (field === undefined ? table.fields() : [field]).map((one) =>
      table.column(one),
    );
    // Readers differ over a quote inside a bare cell, and over spaces around one.
    const isBare = (column: Column, row: number): boolean => {
      const cell = column.hasValue(row) ? raw.read(table.span(row, column.field) as Span) : quote;
      return (
        cell === cell.trim() && !cell.includes(quote) && !cell.includes(table.form?.escape ?? quote)
      );
    };
    return {
      isSite: (row) => columns.some((column) => isBare(column, row)),
      inject(row, draw) {
        const column = pick(
          columns.filter((one) => isBare(one, row)),
          draw.random(),
        );
        const cell = table.span(row, column.field) as Span;
        const before = raw.read(cell);
        const after = quote + before + quote;
        return {
          changes: raw.replace(row, cell, after).changes,
          field: column.field,
          before,
          after,
        };
      },
    };
  },
});
