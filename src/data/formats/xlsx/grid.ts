// The rows and cells of one sheet, with their places in its XML.
import type { Range } from "../text-file.js";
import { broken } from "./archive.js";
import type { Cell } from "./cells.js";
import type { SheetEntry, Workbook } from "./workbook.js";
import { type Element, runText, unescaped, walk } from "./xml.js";

/** By column, from 0. It has holes. */
export type Cells = (Cell | undefined)[];

export interface Row extends Range {
  /** As the sheet shows it, from 1. */
  number: number;
  /** The end of its opening tag. */
  inside: number;
  cells: Cells;
}

export const columnLimit = 16_384;
export const rowLimit = 1_048_576;

export function lettersOf(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,3}(?=\d)/.exec(reference)?.[0] ?? "";
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

export class Grid {
  readonly xml: string;
  readonly rows: Row[] = [];
  /** What the names of its elements start with, such as "x:". */
  prefix = "";
  /** The element that states the range in use. */
  dimension: Range | undefined;
  #cells: Cells = [];
  #stored = "";
  #formula: string | undefined;

  constructor(
    readonly book: Workbook,
    readonly entry: SheetEntry,
  ) {
    this.xml = book.xml(entry.part);
    walk({ shownAs: book.shownAs, part: entry.part }, this.xml, (element) => this.#visit(element));
  }

  /** For messages. */
  place(row?: number): string {
    return `${this.book.shownAs}, sheet "${this.entry.name}"${row ? `, row ${row}` : ""}`;
  }

  #visit(element: Element): void {
    const { name, parent, start, end } = element;
    if (name === "dimension") this.dimension = { start, end };
    else if (name === "row" && parent?.name === "sheetData") this.#addRow(element);
    else if (name === "c" && parent?.name === "row") this.#addCell(element, parent);
    else if (name === "f" && parent?.name === "c") this.#formula = this.xml.slice(start, end);
    else if (name === "v" && parent?.name === "c") this.#stored = unescaped(element.text);
    else this.#stored += runText(element);
  }

  #numberOf(row: Element): number {
    const above = this.rows.at(-1)?.number ?? 0;
    const number = Number(row.attributes.r ?? above + 1);
    if (Number.isInteger(number) && number > above && number <= rowLimit) return number;
    throw broken(this.place(above + 1), "its rows are out of order");
  }

  #addRow(element: Element): void {
    const { start, inside, end, written } = element;
    this.rows.push({ number: this.#numberOf(element), start, inside, end, cells: this.#cells });
    this.prefix = written.slice(0, -"row".length);
    this.#cells = [];
  }

  #addCell({ attributes, start, end }: Element, rowElement: Element): void {
    const { r: reference, s: style, t: kind = "n" } = attributes;
    const row = this.#numberOf(rowElement);
    const column = reference === undefined ? this.#cells.length : columnOf(reference);
    if (column < this.#cells.length || column >= columnLimit)
      throw broken(this.place(row), "its cells are out of order");
    const stored = this.#stored;
    const isLost = kind === "s" && this.book.strings[Number(stored)] === undefined;
    if (stored !== "" && (isLost || (kind === "n" && !Number.isFinite(Number(stored)))))
      throw broken(this.place(row), `the value of cell ${lettersOf(column)}${row} cannot be read`);
    const xml = reference === undefined ? undefined : { start, end };
    this.#cells[column] = {
      kind,
      stored,
      style,
      formula: this.#formula,
      origin: { row, column, xml },
    };
    this.#stored = "";
    this.#formula = undefined;
  }
}
