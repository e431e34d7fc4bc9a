// What the common readers make of a value. A defect that one of them reads as valid data is no defect.
import type { Column, Table } from "../../src/plugin.js";

/** The cells that pandas reads as missing, unless it is told otherwise. */
const nullWords =
  /^(NA|N\/A|n\/a|NULL|null|None|-?NaN|-?nan|<NA>|#NA|#N\/A( N\/A)?|-?1\.#(IND|QNAN))$/;

/** Whether this text would be taken for no value, which most checks let through. */
export function readsAsMissing(table: Table, text: string): boolean {
  return table.capabilities.types === "none" && nullWords.test(text);
}

/** Whether a column stores 32-bit floats, which have no odd number past 2^24. */
export function isFloat32(table: Table, column: Column, row: number): boolean {
  return (
    row > 0 &&
    table.capabilities.types === "column" &&
    column.type(row) === "number" &&
    column.preview(row, { number: "16777217" }) === "16777216"
  );
}

/** Turns a number in plain decimal into the double that a check then sees. */
export type NumberReader = (digits: string) => number;

/** The ways in which a number that is written to this cell may be read. Row 0 stands for no cell. */
export function numberReaders(table: Table, column: Column, row: number): NumberReader[] {
  if (row === 0) return [Number];
  if (column.type(row) === "text") return [Number, asPandasReadsText];
  if (isFloat32(table, column, row)) return [Number, (digits) => Math.fround(Number(digits))];
  return table.capabilities.brackets ? [Number, asPandasReadsJson] : [Number];
}

function partsOf(digits: string): { sign: number; whole: string; fraction: string } {
  const [whole = "", fraction = ""] = digits.replace("-", "").split(".");
  return { sign: digits.startsWith("-") ? -1 : 1, whole, fraction };
}

/** pandas 2 adds up the first 17 digits in a double, and counts leading zeros among them. */
function asPandasReadsText(digits: string): number {
  const { sign, whole, fraction } = partsOf(digits);
  if (fraction === "" || whole.length >= 17) return Number(digits);
  const kept = fraction.slice(0, 17 - whole.length);
  let units = 0;
  for (const digit of whole + kept) units = units * 10 + Number(digit);
  return (sign * units) / Number(`1e${kept.length}`);
}

/** `read_json` keeps 15 decimals. */
function asPandasReadsJson(digits: string): number {
  const { sign, whole, fraction } = partsOf(digits);
  const kept = fraction.slice(0, 15);
  return sign * (Number(whole) + Number(kept) * Number(`1e-${kept.length}`));
}
