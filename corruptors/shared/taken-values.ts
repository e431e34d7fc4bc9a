// Tells whether a column holds a value, in any spelling that a validator might accept.
import type { Column } from "../../src/plugin.js";
import { DateSet } from "./date-set.js";
import { isDate } from "./date-spelling.js";
import { once } from "./rows.js";
import { folded, numeric, plainText, ValueSet } from "./value-set.js";

const uuid = /^(?:urn:uuid:|\{)?((?:[\da-f]{4}-?){8})\}?$/;

/** More lenient still, for a value that must be new: C7 is C007, and a UUID needs no dashes. */
function foldedLoosely(text: string): string {
  const plain = folded(text);
  if (numeric.test(plain)) return plain;
  const hex = plain.length >= 32 ? uuid.exec(plain)?.[1] : undefined;
  return hex?.replaceAll("-", "") ?? plain.normalize().replace(/(?<![\d.,])0+(?=\d)/g, "");
}

/** Gives `visit` the cell's value, or each of its items if it is a list. */
function eachValue(column: Column, row: number, visit: (text: string) => void): void {
  if (!column.hasValue(row)) return;
  visit(plainText(column, row));
  if (column.type(row) !== "list") return;
  // A list is shown as JSON, but for NaN and the like.
  for (const [item] of column.text(row).matchAll(/"(?:[^"\\]|\\.)*"|[^\s"[\]{},:]+/g)) {
    if (item !== "null") visit(item.startsWith('"') ? JSON.parse(item) : item);
  }
}

/** The values that a new one must differ from. `lacks` is sure when it says yes. */
export class TakenValues {
  /** Reading dates is slow, so it waits until one is asked about. */
  readonly dates: () => DateSet;
  readonly #values: ValueSet;

  constructor(rows: number, column: Column, more: readonly string[] = []) {
    let count = rows + more.length;
    for (let row = 1; row <= rows; row++) {
      if (column.type(row) === "list") eachValue(column, row, () => count++);
    }
    this.#values = new ValueSet(count, foldedLoosely);
    const fill = (set: ValueSet | DateSet): void => {
      const add = (text: string) => set.add(text);
      for (let row = 1; row <= rows; row++) eachValue(column, row, add);
      for (const text of more) add(text);
    };
    fill(this.#values);
    this.dates = once(() => {
      const dates = new DateSet();
      fill(dates);
      return dates;
    });
  }

  lacks(text: string): boolean {
    // A comma may be the decimal mark, or stand between thousands.
    const numbers = /^-?[\d.]+,[\d.,]+$/.test(text)
      ? [text.replaceAll(",", ""), text.replaceAll(".", "").replace(",", ".")]
      : [];
    if (![text, ...numbers].every((one) => this.#values.lacks(one))) return false;
    return !isDate(text) || !this.dates().has(text);
  }
}
