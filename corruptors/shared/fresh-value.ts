import type { Column, NewValue, Table } from "../../src/plugin.js";
import { dateOfDay, dayNumber } from "./calendar.js";
import { isScalar } from "./cells.js";
import { isDate } from "./date-spelling.js";
import { datesOf } from "./dates.js";
import { roughNumber } from "./numbers.js";
import { firstRow, once } from "./rows.js";
import { plainText, ValueSet } from "./value-set.js";

const alphabet = "abcdefghijklmnopqrstuvwxyz";

/** Counts on in the last digits, or else in the last letters before any @. It may come out longer. */
export function advanced(text: string, steps: bigint): string {
  const digits = /^\d+(?=\.0+$)|\d+(?=\D*$)/.exec(text);
  if (digits) {
    const next = String(BigInt(digits[0]) + steps).padStart(digits[0].length, "0");
    return text.slice(0, digits.index) + next + text.slice(digits.index + digits[0].length);
  }
  const letters = [...text];
  let carry = steps;
  for (let at = (letters.includes("@") ? letters.indexOf("@") : letters.length) - 1; at >= 0 && carry > 0n; at--) {
    const letter = letters[at] as string;
    if (!/[a-z]/i.test(letter)) continue;
    carry += BigInt(alphabet.indexOf(letter.toLowerCase()));
    const next = alphabet.charAt(Number(carry % 26n));
    letters[at] = letter < "a" ? next.toUpperCase() : next;
    carry /= 26n;
  }
  return letters.join("") + (carry > 0n ? carry : "");
}

/** Gives each row a value of the column's own form that `taken` lacks. `known` is where the taken values are. */
export function freshValues(
  table: Table,
  column: Column,
  taken: ValueSet,
  known = { table, column },
): (row: number) => NewValue {
  const dates = datesOf(table, column);
  const stepped = (row: number, steps: bigint): string => {
    const moment = isDate(column.text(row)) ? dates.at(row) : undefined;
    return moment
      ? dates.spell(row, dateOfDay(dayNumber(moment) + Number(steps)))
      : advanced(plainText(column, row), steps);
  };
  const spare = once(() => {
    const first = firstRow(table.rows, (row) => isScalar(column, row)) as number;
    if (isDate(column.text(first))) return firstFree((steps) => stepped(first, steps), taken);
    return spareOf(known.table.rows, known.column, taken) ?? firstFree((steps) => stepped(first, steps), taken);
  });
  return (row) => {
    const { length } = plainText(column, row);
    let text: string | undefined;
    for (let steps = 1n; steps <= 3n && text === undefined; steps++) {
      const near = stepped(row, steps);
      if (near.length === length && taken.lacks(near)) text = near;
    }
    return typedLike(table, column, row, text ?? spare());
  };
}

/** Gives each row a key of its own that the column lacks. */
export function unusedKeys(table: Table, column: Column): (row: number) => NewValue {
  const taken = ValueSet.of(table.rows, column);
  const greatest = greatestOf(table.rows, column);
  const past = (row: number, steps: bigint) => advanced(greatest, BigInt(row) + (steps - 1n) * BigInt(table.rows));
  return (row) =>
    typedLike(
      table,
      column,
      row,
      firstFree((steps) => past(row, steps), taken),
    );
}

export function typedLike(table: Table, column: Column, row: number, text: string): NewValue {
  const isNumber = column.type(row) === "number" || (table.format === "csv" && roughNumber(column, row) !== undefined);
  return isNumber && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? { number: text } : { text };
}

function greatestOf(rows: number, column: Column): string {
  let greatest = "";
  for (let row = 1; row <= rows; row++) {
    const text = isScalar(column, row) ? plainText(column, row) : "";
    if (text.length > greatest.length || (text.length === greatest.length && text > greatest)) greatest = text;
  }
  return greatest;
}

// The steps double, so that a long run of taken values, or digits that a double rounds away, are soon passed.
function firstFree(stepped: (steps: bigint) => string, taken: ValueSet): string {
  for (let steps = 1n; ; steps *= 2n) if (taken.lacks(stepped(steps))) return stepped(steps);
}

/** One past the greatest value; or, where that would be longer than any, the first gap. */
function spareOf(rows: number, column: Column, taken: ValueSet): string | undefined {
  const greatest = greatestOf(rows, column);
  if (greatest === "") return undefined;
  const past = firstFree((steps) => advanced(greatest, steps), taken);
  if (past.length === greatest.length) return past;
  const next = (row: number) => advanced(plainText(column, row), 1n);
  const isBeforeGap = (row: number) =>
    isScalar(column, row) && next(row).length === plainText(column, row).length && taken.lacks(next(row));
  const gap = firstRow(Math.min(rows, 10_000), isBeforeGap);
  return gap === undefined ? past : next(gap);
}
