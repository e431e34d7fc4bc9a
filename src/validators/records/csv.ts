// Reads the records of a CSV copy as strictly as a tool would, in the dialect of the accepted file.
import { formats } from "../../config/formats.js";
import type { DataFile } from "./data-files.js";
import { Unparseable } from "./unparseable.js";

const lineEnd = "\\r\\n|\\r|\\n";

/** A character as a regular expression spells it. */
function escaped(character: string): string {
  return `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
}

/** `cell` matches a cell and what ends it. `plain` takes the escapes out of its text. */
function syntaxOf(
  data: DataFile,
  delimiter: string,
): { cell: RegExp; plain(text: string, isQuoted: boolean): string } {
  const { quote = '"', escape: escaper = quote } = data;
  const d = escaped(delimiter);
  const q = quote === "none" ? "" : escaped(quote);
  const e = escaper === quote ? "" : escaped(escaper);
  // Runs of ordinary characters are matched whole, since a long cell would otherwise overflow the stack.
  const run = (stops: string, pairs: string): string =>
    `([^${stops}]*(?:(?:${pairs})[^${stops}]*)*)`;
  const pair = e ? `${e}[^]` : "(?!)";
  const quoted = q ? `${q}${run(q + e, `${q}${q}|${pair}`)}${q}|(?!${q})` : "(?!)()|";
  const space = data.skipInitialSpace && delimiter !== " " ? " *(?! )" : "";
  const cell = new RegExp(
    `${space}(?:${quoted}${run(`${d}${e}\\r\\n`, pair)})(${d}|${lineEnd}|$)`,
    "y",
  );
  const special = e ? `${e}(?=[${e}${q}${d}\\r\\n])` : "(?!)";
  const inBare = new RegExp(`${special}([^])`, "g");
  const inQuotes = new RegExp(`(?:${special}|${q || "(?!)"})([^])`, "g");
  return {
    cell,
    plain: (text, isQuoted) =>
      isQuoted || e ? text.replace(isQuoted ? inQuotes : inBare, "$1") : text,
  };
}

function csvRows(text: string, data: DataFile): string[][] {
  const {
    delimiter = formats[data.format].delimiter ?? ",",
    headerRow = 1,
    comment,
    commentRows,
  } = data;
  const { cell, plain } = syntaxOf(data, delimiter);
  const line = new RegExp(`[^\\r\\n]*(?:${lineEnd}|$)`, "y");
  const firstRow = headerRow === 0 && /^"?sep=\W"?[\r\n]/.test(text) ? 2 : headerRow;
  const rows: string[][] = [];
  for (let number = 1; cell.lastIndex < text.length; number++) {
    if (number < firstRow || (comment !== undefined && text.startsWith(comment, cell.lastIndex))) {
      line.lastIndex = cell.lastIndex;
      line.test(text);
      cell.lastIndex = line.lastIndex;
      continue;
    }
    const cells: string[] = [];
    let isBlank = false;
    for (let end: string | undefined = delimiter; end === delimiter; ) {
      const [, inQuotes, bare, after] = cell.exec(text) ?? [];
      end = after;
      if (end === undefined) {
        const row = rows.length + (headerRow === 0 ? 1 : 0);
        throw new Unparseable("A quoted cell is not closed where it ends.", row || undefined);
      }
      // In a file of one column, a line of spaces is a record.
      isBlank = cells.length === 0 && (rows[0]?.length === 1 ? bare : bare?.trim()) === "";
      cells.push(plain(bare ?? inQuotes ?? "", bare === undefined));
    }
    if (!isBlank && !commentRows?.includes(number)) rows.push(cells);
  }
  return rows;
}

export function csvRecords(text: string, data: DataFile): Record<string, string>[] {
  const { headerRow, footerRows = 0, columns } = data;
  const rows = csvRows(text, data);
  const written = headerRow === 0 ? rows[0]?.map((_, index) => `${index + 1}`) : rows.shift();
  if (!written) return [];
  const header = written.map((name, index) => columns?.[index] ?? name);
  return rows.slice(0, rows.length - footerRows).map((cells, index) => {
    if (cells.length !== header.length && !data.ragged) {
      throw new Unparseable(
        `The row has ${cells.length} cells, and the header has ${header.length}.`,
        index + 1,
      );
    }
    return Object.fromEntries(cells.slice(0, header.length).map((cell, at) => [header[at], cell]));
  });
}
