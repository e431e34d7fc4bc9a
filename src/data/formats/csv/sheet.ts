// The layout of a CSV file: its header, its records and the empty rows between them.
import { counted } from "../../../base/text.js";
import { unsupported } from "../faults.js";
import { looksLikeTotal, mayBeTotal } from "../headers.js";
import { Ranges } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import { pastComment } from "./comments.js";
import { dialectOf } from "./dialect.js";
import type { Scanner } from "./scanner.js";

const quoteProblems = {
  unclosed: "a quoted cell starts here and never ends. Close it",
  trailing:
    "a quoted cell starts here and has text after its closing quote. Double each quote inside it",
};

/** Before an ordinary character the escape is text, as in the C:\temp that Spark leaves bare. */
function unescaped(
  text: string,
  { quote, escape: escaper, delimiter }: Scanner,
  isQuoted: boolean,
): string {
  let plain = "";
  for (let at = 0; at < text.length; at++) {
    const next = text[at + 1];
    const escapes =
      text[at] === escaper && [escaper, quote, delimiter, "\r", "\n"].includes(next as string);
    if (escapes || (isQuoted && text[at] === quote)) at++;
    plain += text.charAt(at);
  }
  return plain;
}

/** Where the rows of a CSV file lie. Cells are found by walking their row. */
export class Sheet {
  readonly scanner: Scanner;
  readonly header: Range | undefined;
  readonly names: readonly string[];
  readonly records = new Ranges();
  /** Rows below the header that are as wide as it, and are no records: ",,," and footers. */
  readonly fillers = new Ranges();
  /** The end of the header. */
  readonly floor: number;

  constructor(
    readonly file: TextFile,
    usualDelimiter: string,
  ) {
    const { scanner, start } = dialectOf(file, usualDelimiter);
    this.scanner = scanner;
    const first = { start, end: scanner.rowEnd(start) };
    this.#checkQuotes();
    const cells = scanner.cellsOf(first);
    this.header = file.reading.headerRow === 0 ? undefined : first;
    this.names = Array.from(
      { length: cells.length },
      (_, at) =>
        file.reading.columns?.[at] ?? (this.header ? this.textAt(cells.at(at + 1)) : `${at + 1}`),
    );
    this.floor = this.header ? first.end : start;
    const line = file.lineOf(start);
    if (this.header) this.#index(file.pastBreak(first.end), line + 1);
    else this.#index(start, line);
  }

  /** A cell with its quotes. Undefined where the row is too short. */
  cell(row: number, index: number): Range | undefined {
    const start = this.scanner.cellStart(this.records.start(row), index);
    return start < 0 ? undefined : { start, end: this.scanner.cellEnd(start) };
  }

  textAt({ start, end }: Range): string {
    const { quote, escape: escaper } = this.scanner;
    const isQuoted = this.scanner.isQuoted(start);
    const text = isQuoted ? this.file.slice(start + 1, end - 1) : this.file.slice(start, end);
    if (escaper !== "") return unescaped(text, this.scanner, isQuoted);
    return isQuoted ? text.replaceAll(quote + quote, quote) : text;
  }

  cannotWrite(text: string): string | undefined {
    if (this.scanner.quote !== "" || !this.#needsQuotes(text)) return this.file.cannotEncode(text);
    return "without quotes, a cell cannot hold the delimiter or a line end, nor be a blank line";
  }

  /** A cell's text as it is written, in the quoting style of the cell at `like`. */
  written(text: string, like?: Range): string {
    const reason = this.cannotWrite(text);
    if (reason) throw unsupported(this.file.name, reason);
    const { quote } = this.scanner;
    let quoted = like !== undefined && this.scanner.isQuoted(like.start);
    // Some readers tell "" from an empty cell, so quotes that only the old text needed go with it.
    if (like && quoted && text === "" && this.#needsQuotes(this.textAt(like))) {
      quoted = this.header !== undefined && this.scanner.isQuoted(this.header.start);
    }
    const { escape: escaper } = this.scanner;
    const body = escaper === "" ? text : text.replaceAll(escaper, () => escaper + escaper);
    if (quote === "" || !(quoted || this.#needsQuotes(text))) return body;
    return quote + body.replaceAll(quote, () => (escaper || quote) + quote) + quote;
  }

  #needsQuotes(text: string): boolean {
    const { delimiter, quote } = this.scanner;
    // Readers skip a blank line.
    if (this.names.length === 1 && text.trim() === "") return true;
    if (text.includes(delimiter) || /[\r\n]/.test(text)) return true;
    const { comment, skipInitialSpace } = this.file.reading;
    if ((comment && text.startsWith(comment)) || (skipInitialSpace && text.startsWith(" ")))
      return true;
    // Outside quotes, readers differ over the escape.
    if (
      quote !== "" &&
      this.scanner.escape !== "" &&
      (text.includes(this.scanner.escape) || text.includes(quote))
    )
      return true;
    // Many readers of tab-separated text know no quoting, and all take a quote inside a bare cell as it is.
    return quote !== "" && (delimiter === "\t" ? text.startsWith(quote) : text.includes(quote));
  }

  #index(from: number, firstNumber: number): void {
    const { file, scanner, records } = this;
    const width = this.names.length;
    let ragged = 0;
    for (let at = from, number = firstNumber; at < file.units.length; number++) {
      const next = pastComment(file, scanner, at, number);
      if (next !== undefined) {
        at = next;
        continue;
      }
      const end = scanner.rowEnd(at);
      if (scanner.fault) this.#checkQuotes();
      // A spreadsheet that quotes every cell writes an empty row as "","".
      const empty =
        scanner.filled === 0 ||
        (width > 1 && end - at === scanner.cells * 3 - 1 && this.#allEmpty(at, end));
      if (!empty) {
        records.add(at, end);
        if (ragged === 0 && (scanner.cells < width || scanner.filled > width))
          ragged = records.length;
      } else if (width > 1 && scanner.cells === width) this.fillers.add(at, end);
      at = file.pastBreak(end);
    }
    for (let left = file.reading.footerRows ?? 0; left > 0 && records.length > 0; left--) {
      const { start, end } = records.at(records.length--);
      if (scanner.cellsOf({ start, end }).length === width) this.fillers.add(start, end);
    }
    if (ragged > 0 && ragged <= records.length && !file.reading.ragged) this.#refuseRagged(ragged);
    if (file.reading.footerRows === undefined && records.length > 1)
      this.#refuseTotal(records.length);
  }

  #refuseTotal(row: number): void {
    const cells = this.scanner.cellsOf(this.records.at(row));
    const texts = Array.from({ length: cells.length }, (_, index) =>
      this.textAt(cells.at(index + 1)),
    );
    const above = (index: number): boolean => {
      const cell = this.cell(row - 1, index);
      return cell !== undefined && this.textAt(cell) !== "";
    };
    if (looksLikeTotal(texts, above)) throw this.file.fault(this.records.start(row), mayBeTotal);
  }

  #allEmpty(start: number, end: number): boolean {
    const { quote, delimiter } = this.scanner;
    if (!this.scanner.isQuoted(start) || !this.scanner.isQuoted(start + 1)) return false;
    return this.file
      .slice(start, end)
      .split(delimiter)
      .every((cell) => cell === quote + quote);
  }

  #checkQuotes(): void {
    const { fault } = this.scanner;
    if (!fault) return;
    const { file, scanner } = this;
    const cell = file.slice(fault.at, file.lineEnd(fault.at));
    const remedy =
      scanner.escape === "" && cell.includes(`\\${scanner.quote}`)
        ? "or set `escape: '\\'` on the corpus if a backslash stands before such quotes, as Spark writes them."
        : "or set `quote: none` on the corpus if quotes are plain text in this file.";
    throw this.file.fault(fault.at, `${quoteProblems[fault.problem]}, ${remedy}`);
  }

  #refuseRagged(row: number): never {
    const cells = counted(this.scanner.cellsOf(this.records.at(row)).length, "cell");
    const first = `${this.header ? "the header on " : ""}line ${this.file.lineOf(this.header?.start ?? this.floor)}`;
    const split = `split at ${JSON.stringify(this.scanner.delimiter)}`;
    const setting =
      row === 1
        ? "`headerRow` or `delimiter`"
        : row > this.records.length - 5
          ? "`footerRows`"
          : "`delimiter`";
    const mark = ["#", "//"].find((one) => this.file.holds(this.records.start(row), one));
    const remedy = mark
      ? `If it is a comment, set \`comment: "${mark}"\` on the corpus. Otherwise mend it.`
      : `Mend the row, or set ${setting} on the corpus, or \`ragged: true\` if such rows are accepted.`;
    throw this.file.fault(
      this.records.start(row),
      `this row has ${cells} (${split}), and ${first} has ${this.names.length}. ${remedy}`,
    );
  }
}
