// Edits of a whole file: one that ruins it in every way at once, and one that changes only its size.
import type { Change } from "../data/change.js";
import type { Target } from "../data/corruptor.js";

/** A lenient reader takes rows that it cannot parse for empty ones, so some of these are well formed. */
const junkCells = ["", "-999999999", "999999999", "~junk~", "~junk~"];

function junkRows({ table }: Target): string {
  const delimiter = table.form?.delimiter;
  const rows = junkCells.map((cell) =>
    table
      .fields()
      .map(() => cell)
      .join(delimiter),
  );
  return [...rows, '"~junk\0', ""].join("\n");
}

/** No check that reads the table should stay silent. `mark` ends the junk, to set it apart from that of another table. */
export function garbling(target: Target, mark = ""): Change[] {
  const { table, corpus } = target;
  const first = table.form?.delimiter === undefined ? undefined : table.span(1);
  return table.files.map((file) => {
    const keepsHeader = file === first?.file;
    const text = (keepsHeader ? junkRows(target) : '@~junk: [{"\0\n') + mark;
    const bytes = table.form?.encode(text) ?? Buffer.from(text);
    const start = keepsHeader ? first.start : 0;
    return { kind: "bytes", file, start, end: corpus.bytes(file).length, bytes };
  });
}

/** Takes the last line end off a text file, or else adds one. Undefined for a table that is no text. */
export function resizing({ table, corpus }: Target): Change | undefined {
  const [file] = table.files;
  const { form } = table;
  if (!form || file === undefined) return undefined;
  const bytes = Buffer.from(corpus.bytes(file));
  const end = bytes.length;
  const lineEnd = ["\r\n", "\n"]
    .map((text) => form.encode(text))
    .find((one) => bytes.subarray(-one.length).equals(one));
  if (lineEnd)
    return { kind: "bytes", file, start: end - lineEnd.length, end, bytes: new Uint8Array() };
  return { kind: "bytes", file, start: end, end, bytes: form.encode("\n") };
}
