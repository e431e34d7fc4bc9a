// Makes up values of a column's own form that it does not hold.
import { type Column, type NewValue, SettingError, type Table } from "../../src/plugin.js";
import { dateOfDay, dayNumber } from "./calendar.js";
import { isScalar } from "./cells.js";
import { isDate, offsetOf } from "./date-spelling.js";
import { datesOf } from "./dates.js";
import { roughNumber } from "./numbers.js";
import { readsAsMissing } from "./readers.js";
import { firstRow, once } from "./rows.js";
import { TakenValues } from "./taken-values.js";
import { plainText } from "./value-set.js";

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
  for (
    let at = (letters.includes("@") ? letters.indexOf("@") : letters.length) - 1;
    at >= 0 && carry > 0n;
    at--
  ) {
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
  taken: TakenValues,
  known = { table, column },
): (row: number) => NewValue {
  const dates = datesOf(table, column);
  const isFree = (row: number, text: string): boolean => {
    if (!taken.lacks(text) || readsAsMissing(table, text)) return false;
    // A column of floats may round it to a value that is taken.
    const isStored = table.capabilities.types === "column" && column.type(row) === "number";
    return !isStored || taken.lacks(column.preview(row, typedLike(table, column, row, text)));
  };
  /** The row's value so many steps on, if that is free. */
  const stepped = (row: number, steps: bigint): string | undefined => {
    const moment = isDate(column.text(row)) ? dates.at(row) : undefined;
    if (!moment) {
      const text = advanced(plainText(column, row), steps);
      return isFree(row, text) ? text : undefined;
    }
    const day = dateOfDay(dayNumber(moment) + Number(steps));
    const text = dates.spell(row, day);
    const isTaken = taken.dates().hasMoment({ ...day, seconds: moment.seconds }, offsetOf(text));
    return !isTaken && isFree(row, text) ? text : undefined;
  };
  const spare = once(() => {
    const first = firstRow(table.rows, (row) => isScalar(column, row)) as number;
    const ofKnown = isDate(column.text(first))
      ? undefined
      : spareOf(known.table.rows, known.column, (text) => isFree(first, text));
    return ofKnown ?? firstFree(column, (steps) => stepped(first, steps));
  });
  return (row) => {
    const { length } = plainText(column, row);
    let text: string | undefined;
    for (let steps = 1n; steps <= 3n && text === undefined; steps++) {
      const near = stepped(row, steps);
      if (near?.length === length) text = near;
    }
    return typedLike(table, column, row, text ?? spare());
  };
}

/** Gives each row a key of its own that the column lacks. */
export function unusedKeys(table: Table, column: Column): (row: number) => NewValue {
  const taken = new TakenValues(table.rows, column);
  const greatest = greatestOf(table.rows, column);
  const past = (row: number, steps: bigint): string | undefined => {
    const text = advanced(greatest, BigInt(row) + (steps - 1n) * BigInt(table.rows));
    return taken.lacks(text) ? text : undefined;
  };
  return (row) =>
    typedLike(
      table,
      column,
      row,
      firstFree(column, (steps) => past(row, steps)),
    );
}

export function typedLike(table: Table, column: Column, row: number, text: string): NewValue {
  // The other table may pad its keys, and a number has no padding.
  if (column.type(row) === "number" && /^0\d+$/.test(text)) return { number: String(BigInt(text)) };
  const isNumber =
    column.type(row) === "number" ||
    (table.capabilities.types === "none" && roughNumber(column, row) !== undefined);
  return isNumber && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? { number: text } : { text };
}

function greatestOf(rows: number, column: Column): string {
  let greatest = "";
  for (let row = 1; row <= rows; row++) {
    const text = isScalar(column, row) ? plainText(column, row) : "";
    if (text.length > greatest.length || (text.length === greatest.length && text > greatest))
      greatest = text;
  }
  return greatest;
}

// The steps double, so that a long run of taken values, or digits that a double rounds away, are soon passed.
function firstFree(column: Column, free: (steps: bigint) => string | undefined): string {
  for (let steps = 1n; steps < 2n ** 1024n; steps *= 2n) {
    const text = free(steps);
    if (text !== undefined) return text;
  }
  throw new SettingError(
    ["field"],
    `no value was found that is like those of "${column.field}" and is not taken. Give one with set-value.`,
  );
}

/** One past the greatest value; or, where that would be longer than any, the first gap. */
function spareOf(
  rows: number,
  column: Column,
  isFree: (text: string) => boolean,
): string | undefined {
  const greatest = greatestOf(rows, column);
  if (greatest === "") return undefined;
  const past = firstFree(column, (steps) => [advanced(greatest, steps)].find(isFree));
  if (past.length === greatest.length) return past;
  const next = (row: number) => advanced(plainText(column, row), 1n);
  const isBeforeGap = (row: number) =>
    isScalar(column, row) &&
    next(row).length === plainText(column, row).length &&
    isFree(next(row));
  const gap = firstRow(Math.min(rows, 10_000), isBeforeGap);
  return gap === undefined ? past : next(gap);
}
