// Takes the `sep=` line, titles, comments and footers out of qsv's input, since it cannot be told of them.
import { readFileSync, writeFileSync } from "node:fs";
import type { Table } from "../../src/plugin.js";

type Reading = NonNullable<Table["reading"]>;

const line = /[^\r\n]*(?:\r\n|\r|\n|$)/y;

function keptRows(text: string, reading: Reading): string[] {
  const { delimiter = ",", headerRow = 1, comment, commentRows } = reading;
  const d = `\\x${delimiter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  // A broken row is matched too, for qsv to find.
  const cell = `(?:"[^"]*(?:""[^"]*)*"?)?[^${d}\\r\\n]*`;
  const row = new RegExp(`${cell}(?:${d}${cell})*(?:\\r\\n|\\r|\\n|$)`, "y");
  const rows: string[] = [];
  for (let at = 0, number = 1; at < text.length; number++) {
    const isSkipped = number < headerRow || (comment !== undefined && text.startsWith(comment, at));
    const pattern = isSkipped ? line : row;
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? text.slice(at);
    if (!isSkipped && !commentRows?.includes(number)) rows.push(found);
    at += found.length;
  }
  for (let footers = reading.footerRows ?? 0; footers > 0 && rows.length > 1; ) {
    if (rows.pop()?.replaceAll(delimiter, "").trim()) footers--;
  }
  return rows;
}

export function leaveRecords(input: string, reading: Reading): void {
  const { headerRow = 1, comment, commentRows, footerRows } = reading;
  if (headerRow <= 1 && !comment && !commentRows && !footerRows) return;
  // Latin-1 passes every byte through, a defect of the encoding among them.
  const text = readFileSync(input, "latin1").replace(/^\xef\xbb\xbf/, "");
  writeFileSync(input, keptRows(text, reading).join(""), "latin1");
}
