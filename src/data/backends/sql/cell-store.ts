// One column's cells, packed so that a million of them are a few buffers and no objects.
import type { ValueType } from "../../table.js";
import type { Cell } from "./snapshot.js";

const types: readonly ValueType[] = ["null", "text", "number", "boolean", "date", "list", "object"];
const pageCells = 4096;

interface Page {
  bytes: Buffer;
  /** Where each cell starts, and after them where the last one ends. */
  starts: Uint32Array;
  types: Uint8Array;
  /** Absent where no cell of the page has a spelling of its own. */
  spellings: Page | undefined;
}

function packed(cells: readonly Cell[]): Page {
  const starts = new Uint32Array(cells.length + 1);
  const codes = new Uint8Array(cells.length);
  let end = 0;
  cells.forEach(({ type, text }, at) => {
    end += Buffer.byteLength(text);
    starts[at + 1] = end;
    codes[at] = types.indexOf(type);
  });
  const bytes = Buffer.from(cells.map(({ text }) => text).join(""));
  const hasSpellings = cells.some(({ spelling }) => spelling !== undefined);
  const spellings = hasSpellings ? packed(cells.map(spellingAsCell)) : undefined;
  return { bytes, starts, types: codes, spellings };
}

function spellingAsCell({ spelling }: Cell): Cell {
  return { type: spelling === undefined ? "null" : "text", text: spelling ?? "" };
}

function typeIn(page: Page, index: number): ValueType {
  return types[page.types[index % pageCells] as number] as ValueType;
}

function textIn({ bytes, starts }: Page, index: number): string {
  return bytes.toString("utf8", starts[index % pageCells], starts[(index % pageCells) + 1]);
}

/** Cells count from 0. */
export class CellStore {
  readonly #pages: Page[] = [];
  #waiting: Cell[] = [];

  add(cell: Cell): void {
    this.#waiting.push(cell);
    if (this.#waiting.length === pageCells) this.pack();
  }

  /** To be called after the last cell. */
  pack(): void {
    this.#pages.push(packed(this.#waiting));
    this.#waiting = [];
  }

  type(index: number): ValueType {
    return typeIn(this.#pageOf(index), index);
  }

  isEmpty(index: number): boolean {
    const { starts } = this.#pageOf(index);
    return starts[index % pageCells] === starts[(index % pageCells) + 1];
  }

  text(index: number): string {
    return textIn(this.#pageOf(index), index);
  }

  spelling(index: number): string | undefined {
    const { spellings } = this.#pageOf(index);
    return spellings && typeIn(spellings, index) === "text" ? textIn(spellings, index) : undefined;
  }

  #pageOf(index: number): Page {
    return this.#pages[Math.floor(index / pageCells)] as Page;
  }
}
