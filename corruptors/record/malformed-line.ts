// Measures a check that every record parses.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold, isScalar } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { unitsOf } from "../shared/files.js";
import { isDelimited, quoteOf, rawText, type Span } from "../shared/raw.js";

// Each fault stays within its record, so that two of them cannot mend each other, as two open quotes would.
export default defineCorruptor({
  name: "malformed-line",
  summary:
    "Breaks one record's syntax: a lost brace in JSON, text after a closing quote in CSV, a stray @ in YAML or TOML.",
  options: z.strictObject({}),
  example: jsonl(
    [
      { id: 1, status: "shipped" },
      { id: 2, status: "returned" },
    ],
    {},
    "orders.jsonl",
  ),
  prepare(target) {
    const { table, corpus } = target;
    if (table.key) throw cannotHold(table, "a table of a database has no lines");
    if (!table.form)
      throw cannotHold(table, "it is not text, so it has no lines", "Use truncated-file");
    const raw = rawText(target);
    if (table.capabilities.brackets) {
      const { width, at } = unitsOf(table.form.encoding);
      const braceOf = (row: number) => {
        const record = table.span(row);
        const isClosed =
          record &&
          "}]".includes(String.fromCharCode(at(corpus.bytes(record.file), record.end - width)));
        return isClosed ? { ...record, start: record.end - width } : undefined;
      };
      return {
        isSite: (row) => braceOf(row) !== undefined,
        inject: (row) => raw.replace(row, braceOf(row) as Span, ""),
      };
    }
    const quote = quoteOf(table);
    if (quote === "") throw cannotHold(table, "it has no quotes to misplace", "Use ragged-row");
    const columns = table.fields().map((field) => table.column(field));
    const cellOf = (row: number) => {
      const column = columns.findLast((one) => isScalar(one, row));
      return column && table.span(row, column.field);
    };
    const broken = (cell: string) => {
      if (!isDelimited(table)) return `@${cell}`;
      return cell.startsWith(quote)
        ? `${cell}x`
        : `${quote}${cell.replaceAll(quote, quote + quote)}${quote}x`;
    };
    return {
      isSite: (row) => cellOf(row) !== undefined,
      inject: (row) => raw.replace(row, cellOf(row) as Span, broken(raw.read(cellOf(row) as Span))),
    };
  },
});
