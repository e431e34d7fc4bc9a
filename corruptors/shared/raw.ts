// Edits a text file's own characters, for defects of its syntax.
import type { Injection, Table, Target } from "../../src/plugin.js";
import { brief, ShownLater } from "./shown.js";

export type Span = NonNullable<ReturnType<Table["span"]>>;

/** Edits of a text file's own characters, for what a change of value cannot say. */
export function rawText({ table, corpus }: Target) {
  const form = table.form as NonNullable<Table["form"]>;
  const read = ({ file, start, end }: Span) => form.decode(corpus.bytes(file).subarray(start, end));
  return {
    read,
    /** Puts `text` in the place of `span`, which lies in this row. */
    replace(row: number, span: Span, text: string): Injection {
      const { file, start, end } = span;
      return new ShownLater([{ kind: "bytes", file, start, end, bytes: form.encode(text) }], () => {
        const record = table.span(row) as Span;
        const after = read({ ...record, end: start }) + text + read({ ...record, start: end });
        return { before: brief(read(record)), after: brief(after) };
      });
    },
  };
}

/** Whether the records are rows of text with a character between their cells, as in CSV. */
export function isDelimited(table: Table): boolean {
  return table.form?.delimiter !== undefined;
}

/** The character around a quoted CSV cell; "" where the file has none. */
export function quoteOf(table: Table): string {
  return table.form?.quote ?? '"';
}
