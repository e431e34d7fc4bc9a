import { counted } from "../../../base/text.js";
import { unsupported } from "../faults.js";
import { Ranges } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import { dialectOf } from "./dialect.js";
import type { Scanner } from "./scanner.js";

const quoteProblems = {
  unclosed: "a quoted cell starts here and never ends. Close it",
  trailing: "a quoted cell starts here and has text after its closing quote. Double each quote inside it",
};

/** Where the rows of a CSV file lie. Cells are found by walking their row, which is as quick as a cache of them. */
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
    this.names = Array.from({ length: cells.length }, (_, at) =>
      this.header ? this.textAt(cells.at(at + 1)) : `${at + 1}`,
    );
    this.floor = this.header ? first.end : start;
    this.#index(this.header ? file.pastBreak(first.end) : start);
  }

  /** A cell with its quotes. Undefined where the row is too short. */
  cell(row: number, index: number): Range | undefined {
    const start = this.scanner.cellStart(this.records.start(row), index);
    return start < 0 ? undefined : { start, end: this.scanner.cellEnd(start) };
  }

  textAt({ start, end }: Range): string {
    if (!this.scanner.isQuoted(start)) return this.file.slice(start, end);
    const { quote } = this.scanner;
    return this.file.slice(start + 1, end - 1).replaceAll(quote + quote, quote);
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
    return quoted || this.#needsQuotes(text) ? quote + text.replaceAll(quote, quote + quote) + quote : text;
  }

  #needsQuotes(text: string): boolean {
    const { delimiter, quote } = this.scanner;
    // Readers skip a blank line.
    if (this.names.length === 1 && text.trim() === "") return true;
    if (text.includes(delimiter) || /[\r\n]/.test(text)) return true;
    // Many readers of tab-separated text know no quoting, and all take a quote inside a bare cell as it is.
    return quote !== "" && (delimiter === "\t" ? text.startsWith(quote) : text.includes(quote));
  }

  #index(from: number): void {
    const { file, scanner, records } = this;
    const width = this.names.length;
    let ragged = 0;
    for (let at = from; at < file.units.length; ) {
      const end = scanner.rowEnd(at);
      if (scanner.fault) this.#checkQuotes();
      // A spreadsheet that quotes every cell writes an empty row as "","".
      const empty =
        scanner.filled === 0 || (width > 1 && end - at === scanner.cells * 3 - 1 && this.#allEmpty(at, end));
      if (!empty) {
        records.add(at, end);
        if (ragged === 0 && (scanner.cells < width || scanner.filled > width)) ragged = records.length;
      } else if (width > 1 && scanner.cells === width) this.fillers.add(at, end);
      at = file.pastBreak(end);
    }
    for (let left = file.reading.footerRows ?? 0; left > 0 && records.length > 0; left--) {
      const { start, end } = records.at(records.length--);
      if (scanner.cellsOf({ start, end }).length === width) this.fillers.add(start, end);
    }
    if (ragged > 0 && ragged <= records.length && !file.reading.ragged) this.#refuseRagged(ragged);
    if (file.reading.footerRows === undefined && records.length > 1) this.#refuseTotal(records.length);
  }

  /** A spreadsheet's last row often sums some columns and leaves the others empty. */
  #refuseTotal(row: number): void {
    const cells = this.scanner.cellsOf(this.records.at(row));
    const texts = Array.from({ length: cells.length }, (_, index) => this.textAt(cells.at(index + 1)).trim());
    const label = texts.findIndex(Boolean);
    if (!/^(?:grand )?(?:totals?|sum):?$/i.test(texts[label] ?? "")) return;
    const above = (index: number): boolean => {
      const cell = this.cell(row - 1, index);
      return cell !== undefined && this.textAt(cell) !== "";
    };
    if (!texts.some((text, index) => text === "" && above(index))) return;
    const remedy = "Set `footerRows` on the corpus: 1 if it is, or 0 if it is a record.";
    throw this.file.fault(this.records.start(row), `this row may be a total. ${remedy}`);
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
    const remedy = "or set `quote: none` on the corpus if quotes are plain text in this file.";
    throw this.file.fault(fault.at, `${quoteProblems[fault.problem]}, ${remedy}`);
  }

  #refuseRagged(row: number): never {
    const cells = counted(this.scanner.cellsOf(this.records.at(row)).length, "cell");
    const first = `${this.header ? "the header on " : ""}line ${this.file.lineOf(this.header?.start ?? this.floor)}`;
    const split = `split at ${JSON.stringify(this.scanner.delimiter)}`;
    const setting =
      row === 1 ? "`headerRow` or `delimiter`" : row > this.records.length - 5 ? "`footerRows`" : "`delimiter`";
    const remedy = `Mend the row, or set ${setting} on the corpus, or \`ragged: true\` if such rows are accepted.`;
    throw this.file.fault(
      this.records.start(row),
      `this row has ${cells} (${split}), and ${first} has ${this.names.length}. ${remedy}`,
    );
  }
}
