import { Ranges } from "../ranges.js";
import { CR, LF, type Range, SPACE, TAB, type Units } from "../text-file.js";

/** Walks the rows and cells of delimited text. It leaves what it saw in its fields, so that it allocates nothing. */
export class Scanner {
  /** The last row's cells, and how many of them there are up to the last that is not blank. */
  cells = 0;
  filled = 0;
  /** The first badly quoted cell. */
  fault: { at: number; problem: "unclosed" | "trailing" } | undefined;
  readonly #delimiter: number;
  readonly #quote: number;

  /** `quote` is "" where cells are never quoted. */
  constructor(
    private readonly units: Units,
    readonly delimiter: string,
    readonly quote: string,
  ) {
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = quote === "" ? -1 : quote.charCodeAt(0);
  }

  isQuoted(start: number): boolean {
    return this.units[start] === this.#quote;
  }

  cellEnd(start: number): number {
    const { units } = this;
    const { length } = units;
    const delimiter = this.#delimiter;
    const from = start < length && units[start] === this.#quote ? this.#pastQuotes(start) : start;
    let at = from;
    for (; at < length; at++) {
      const unit = units[at] as number;
      if (unit === delimiter || (unit <= CR && (unit === LF || unit === CR))) break;
    }
    if (from > start && at > from) this.fault ??= { at: start, problem: "trailing" };
    return at;
  }

  rowEnd(start: number): number {
    const { units } = this;
    let cells = 0;
    let filled = 0;
    for (let at = start; ; at++) {
      const from = at;
      at = this.cellEnd(from);
      cells++;
      if (at > from && ((units[from] as number) > SPACE || !this.#isBlank(from, at))) filled = cells;
      if (at < units.length && units[at] === this.#delimiter) continue;
      this.cells = cells;
      this.filled = filled;
      return at;
    }
  }

  /** Where a row's cell starts, counting from 0, or -1 if the row is too short. */
  cellStart(rowStart: number, index: number): number {
    let at = rowStart;
    for (let left = index; left > 0; left--) {
      at = this.cellEnd(at);
      if (this.units[at++] !== this.#delimiter) return -1;
    }
    return at;
  }

  cellsOf({ start, end }: Range, cells = new Ranges()): Ranges {
    cells.length = 0;
    for (let at = start; at <= end; at = cells.end(cells.length) + 1) cells.add(at, this.cellEnd(at));
    return cells;
  }

  #pastQuotes(start: number): number {
    const { units } = this;
    const quote = this.#quote;
    for (let at = start + 1; at < units.length; at++) {
      if (units[at] === quote && units[++at] !== quote) return at;
    }
    this.fault ??= { at: start, problem: "unclosed" };
    return units.length;
  }

  #isBlank(start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (this.units[at] !== SPACE && this.units[at] !== TAB) return false;
    return true;
  }
}
