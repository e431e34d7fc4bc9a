// Finds the ends of cells and rows in delimited text.
import type { Reading } from "../../../config/corpus-schema.js";
import { Ranges } from "../ranges.js";
import { CR, LF, type Range, SPACE, TAB, type Units } from "../text-file.js";

/** Walks the rows and cells of delimited text. It leaves what it saw in its fields, so that it allocates nothing. */
export class Scanner {
  /** The last row's cells, and how many of them there are up to the last that is not blank. */
  cells = 0;
  filled = 0;
  /** The first badly quoted cell. */
  fault: { at: number; problem: "unclosed" | "trailing" } | undefined;
  /** "" where cells are never quoted. */
  readonly quote: string;
  /** "" where a quote inside a cell is doubled. */
  readonly escape: string;
  readonly #delimiter: number;
  readonly #quote: number;
  readonly #escape: number;
  readonly #skipsSpace: boolean;

  constructor(
    private readonly units: Units,
    readonly delimiter: string,
    { quote = '"', escape: escaper = quote, skipInitialSpace = false }: Reading,
  ) {
    this.quote = quote === "none" ? "" : quote;
    this.escape = escaper === quote ? "" : escaper;
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = this.quote === "" ? -1 : this.quote.charCodeAt(0);
    this.#escape = this.escape === "" ? -1 : this.escape.charCodeAt(0);
    this.#skipsSpace = skipInitialSpace && delimiter !== " ";
  }

  isQuoted(start: number): boolean {
    return this.units[start] === this.#quote;
  }

  cellEnd(start: number): number {
    const { units } = this;
    const { length } = units;
    const delimiter = this.#delimiter;
    const escaper = this.#escape;
    const from = start < length && units[start] === this.#quote ? this.#pastQuotes(start) : start;
    let at = from;
    for (; at < length; at++) {
      const unit = units[at] as number;
      if (unit === delimiter || (unit <= CR && (unit === LF || unit === CR))) break;
      if (unit === escaper && at + 1 < length) at++;
    }
    if (from > start && at > from) this.fault ??= { at: start, problem: "trailing" };
    return at;
  }

  rowEnd(start: number): number {
    const { units } = this;
    let cells = 0;
    let filled = 0;
    for (let at = start; ; at++) {
      const from = this.#pastSpace(at);
      at = this.cellEnd(from);
      cells++;
      if (at > from && ((units[from] as number) > SPACE || !this.#isBlank(from, at)))
        filled = cells;
      if (at < units.length && units[at] === this.#delimiter) continue;
      this.cells = cells;
      this.filled = filled;
      return at;
    }
  }

  /** Where a row's cell starts, counting from 0, or -1 if the row is too short. */
  cellStart(rowStart: number, index: number): number {
    let at = this.#pastSpace(rowStart);
    for (let left = index; left > 0; left--) {
      at = this.cellEnd(at);
      if (this.units[at++] !== this.#delimiter) return -1;
      at = this.#pastSpace(at);
    }
    return at;
  }

  cellsOf({ start, end }: Range, cells = new Ranges()): Ranges {
    cells.length = 0;
    for (let at = start; at <= end; at = cells.end(cells.length) + 1) {
      const from = this.#pastSpace(at);
      cells.add(from, this.cellEnd(from));
    }
    return cells;
  }

  #pastSpace(start: number): number {
    let at = start;
    while (this.#skipsSpace && this.units[at] === SPACE) at++;
    return at;
  }

  #pastQuotes(start: number): number {
    const { units } = this;
    const quote = this.#quote;
    for (let at = start + 1; at < units.length; at++) {
      if (units[at] === this.#escape) at++;
      else if (units[at] === quote && units[++at] !== quote) return at;
    }
    this.fault ??= { at: start, problem: "unclosed" };
    return units.length;
  }

  #isBlank(start: number, end: number): boolean {
    for (let at = start; at < end; at++)
      if (this.units[at] !== SPACE && this.units[at] !== TAB) return false;
    return true;
  }
}
