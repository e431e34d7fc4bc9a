// Numbers in CSV cells, whose decimal mark may be a point or a comma.
import { plainDecimal } from "../numbers.js";
import type { Sheet } from "./sheet.js";

type Mark = "." | ",";

const grouped = {
  ".": /^[+-]?[1-9]\d{0,2}(?:[,' \xa0\u202f’]\d{3})+(?:\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(?:[.' \xa0\u202f’]\d{3})+(?:,\d*)?$/,
};

function read(text: string, mark: Mark): string | undefined {
  const bare = grouped[mark].test(text)
    ? text.replace(mark === "." ? /[^\d.+-]/g : /[^\d,+-]/g, "")
    : text;
  if (mark === ".") return plainDecimal(bare);
  return bare.includes(".") ? undefined : plainDecimal(bare.replace(",", "."));
}

/** The mark that a cell proves, by being a number under that one alone. */
function provedBy(text: string): Mark | undefined {
  if (!/\d[.,]\d|^[+-]?[.,]\d/.test(text)) return undefined;
  const point = read(text, ".") !== undefined;
  const comma = read(text, ",") !== undefined;
  return point === comma ? undefined : point ? "." : ",";
}

/** Reads and writes numbers with the decimal mark of their column, or else of their file. */
export class Decimals {
  readonly #proved = new Map<number, Mark | undefined>();

  constructor(private readonly sheet: Sheet) {}

  number(row: number, index: number): string | undefined {
    const text = this.#text(row, index);
    if (!/[.,]/.test(text)) return read(text, ".");
    const point = read(text, ".");
    const comma = read(text, ",");
    // Looking for the mark in a column of prose would read all of it.
    if (point === undefined && comma === undefined) return undefined;
    const mark = this.#markOf(index);
    if (mark) return mark === "." ? point : comma;
    if (point === undefined || comma === undefined) return point ?? comma;
    if (text.includes(".") && this.sheet.scanner.delimiter !== ";") return point;
    const remedy = 'Set `decimal: "."` or `decimal: ","` on the corpus.';
    throw this.sheet.file.fault(
      this.sheet.records.start(row),
      `${text} may mean ${point} or ${comma}. ${remedy}`,
    );
  }

  spell(number: string, index: number): string {
    return number.includes(".") && this.#markOf(index) === "," ? number.replace(".", ",") : number;
  }

  #text(row: number, index: number): string {
    const cell = this.sheet.cell(row, index);
    return cell ? this.sheet.textAt(cell).trim() : "";
  }

  #markOf(index: number): Mark | undefined {
    return this.sheet.file.reading.decimal ?? this.#once(index) ?? this.#once(-1);
  }

  /** Index -1 stands for the whole file. */
  #once(index: number): Mark | undefined {
    if (!this.#proved.has(index))
      this.#proved.set(index, index < 0 ? this.#ofFile() : this.#ofColumn(index));
    return this.#proved.get(index);
  }

  /** By the majority of the first cells that prove one. */
  #ofColumn(index: number, rows = this.sheet.records.length): Mark | undefined {
    const votes = { ".": 0, ",": 0 };
    for (let row = 1; row <= rows && votes["."] + votes[","] < 25; row++) {
      const mark = provedBy(this.#text(row, index));
      if (mark) votes[mark]++;
    }
    return votes[","] > votes["."] ? "," : votes["."] > 0 ? "." : undefined;
  }

  #ofFile(): Mark | undefined {
    const { names, records } = this.sheet;
    const marks = new Set(
      names.slice(0, 100).map((_, index) => this.#ofColumn(index, Math.min(records.length, 500))),
    );
    return marks.has(".") === marks.has(",") ? undefined : marks.has(".") ? "." : ",";
  }
}
