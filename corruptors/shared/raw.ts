import type { Injection, Table, Target } from "../../src/plugin.js";
import { shortened } from "../../src/plugin.js";

export type Span = NonNullable<ReturnType<Table["span"]>>;

/** Edits of a text file's own characters, for what a change of value cannot say. */
export function rawText({ table, corpus }: Target) {
  const form = table.form as NonNullable<Table["form"]>;
  const read = ({ file, start, end }: Span) => form.decode(corpus.bytes(file).subarray(start, end));
  return {
    read,
    /** Puts `text` in the place of `span`, which lies in this row. */
    replace(row: number, span: Span, text: string): Injection {
      const record = table.span(row) as Span;
      const after = read({ ...record, end: span.start }) + text + read({ ...record, start: span.end });
      return {
        changes: [{ kind: "bytes", ...span, bytes: form.encode(text) }],
        before: shortened(read(record), 200),
        after: shortened(after, 200),
      };
    },
  };
}

/** The character around a quoted CSV cell; "" where the file has none. */
export function quoteOf(table: Table): string {
  return (table.form as { quote?: string } | undefined)?.quote ?? '"';
}
