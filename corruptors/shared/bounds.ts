// Finds the number or date that lies on a bound, or just past it.

import * as z from "zod";
import { type Column, type Injector, SettingError, type Table } from "../../src/plugin.js";
import { dateOfDay, dayNumber, type Moment, secondsInDay } from "./calendar.js";
import { isScalar, rewriting } from "./cells.js";
import { datePartsOf, fitsYear, momentOf, offsetOf } from "./date-spelling.js";
import { datesOf } from "./dates.js";
import {
  compareDigits,
  type Decimal,
  decimalsOf,
  floorAt,
  parseDecimal,
  spellDecimal,
} from "./decimal.js";
import { numberFor } from "./numbers.js";
import { field } from "./options.js";
import { isFloat32, type NumberReader, numberReaders } from "./readers.js";
import { byText, firstRow } from "./rows.js";
import { nameOf } from "./shown.js";

const bound = z.union([z.number(), z.string()]).optional();

export const boundOptions = z.strictObject({
  field,
  min: bound.describe(
    "The least value allowed: a number, or a date as YYYY-MM-DD with or without a time.",
  ),
  max: bound.describe("The greatest value allowed. Give `min` or `max`, and a gate to each."),
});

interface Bound {
  option: "min" | "max";
  /** The way out of the range. */
  sign: 1 | -1;
  isPast: boolean;
}

/** Moves values that are in the range onto its bound, or to the nearest value past it. */
export function atBound(
  table: Table,
  column: Column,
  options: z.output<typeof boundOptions>,
  place: "on" | "past",
): Injector {
  if (options.min === undefined && options.max === undefined)
    throw new SettingError([], "needs `min` or `max`.");
  if (options.min !== undefined && options.max !== undefined) {
    throw new SettingError(
      ["max"],
      "give `min` or `max`, not both: a check can be blind on one side. List each apart.",
    );
  }
  const option = options.min === undefined ? "max" : "min";
  const side: Bound = { option, sign: option === "max" ? 1 : -1, isPast: place === "past" };
  const text = String(options[option]);
  const number = parseDecimal(text);
  if (number && Number.isFinite(Number(text))) return atNumber(table, column, number, side);
  const parts = /^\d{4}-/.test(text) ? datePartsOf(text) : undefined;
  const moment = parts && momentOf(parts, "day-first");
  if (moment) return atDate(table, column, moment, offsetOf(text), side);
  throw new SettingError(
    [option],
    `must be a number, or a date as YYYY-MM-DD, not ${JSON.stringify(text)}.`,
  );
}

function atNumber(
  table: Table,
  column: Column,
  bound: Decimal,
  { option, sign, isPast }: Bound,
): Injector {
  const limit = spellDecimal(bound);
  const inRange = new Uint8Array(table.rows + 1);
  let scale = 0;
  let model = 0;
  for (let row = 1; row <= table.rows; row++) {
    const digits = column.number(row);
    if (digits === undefined) inRange[row] = Number(isPast && isScalar(column, row));
    else {
      model ||= row;
      scale = Math.max(scale, decimalsOf(digits));
      const excess = compareDigits(digits, limit) * sign;
      inRange[row] = Number(isPast ? excess <= 0 : excess < 0);
    }
  }
  if (model === 0 && firstRow(table.rows, (row) => column.hasValue(row))) {
    throw new SettingError(
      [option],
      `is a number, and "${column.field}" in ${nameOf(table)} holds none. Check the field.`,
    );
  }
  const digits = isPast
    ? nearestPast(table, column, model, bound, scale, sign)
    : onBound(table, column, model, bound, scale, sign);
  // A float that is stored beside the bound may be the very one that would be written.
  const stored = isFloat32(table, column, model) && column.preview(model, { number: digits });
  return rewriting(table, column, {
    isSite: (row) => inRange[row] === 1 && (!stored || column.text(row) !== stored),
    value: (row) =>
      numberFor(table, column, column.number(row) === undefined ? model : row, digits),
  });
}

/** The bound with the column's decimals. Where a 32-bit float would round it outward, the nearest one inside. */
function onBound(
  table: Table,
  column: Column,
  model: number,
  bound: Decimal,
  scale: number,
  sign: 1 | -1,
): string {
  const limit = spellDecimal(bound);
  const isOutside = (digits: string) =>
    numberReaders(table, column, model).some((read) => (read(digits) - Number(limit)) * sign > 0);
  const wide = Math.max(scale, bound.scale);
  const padded = spellDecimal({ units: floorAt(bound, wide), scale: wide });
  if (!isOutside(padded)) return padded;
  if (isFloat32(table, column, model))
    return nearestPast(table, column, model, bound, wide + 9, sign === 1 ? -1 : 1);
  return isOutside(limit) ? padded : limit;
}

/**
 * The nearest number that every reader finds past the bound, once it is in the cell at `model`.
 * It has `scale` decimals, or fewer where a reader would drop the last.
 */
export function nearestPast(
  table: Table,
  column: Column,
  model: number,
  bound: Decimal,
  scale: number,
  sign: 1 | -1,
): string {
  const limit = spellDecimal(bound);
  const readers = numberReaders(table, column, model);
  // The bound is a double in the check's code, or else is read as the value is.
  const isPastFor = (digits: string) => (read: NumberReader) =>
    (read(digits) - Number(limit)) * sign > 0 && (read(digits) - read(limit)) * sign > 0;
  // Only these round in order, as a search by halves needs.
  const rounding = isFloat32(table, column, model) ? readers : [Number];
  const isOutside = (digits: string) => rounding.every(isPastFor(digits));
  for (let decimals = scale; ; decimals--) {
    const digits = firstOutside(bound, decimals, sign, isOutside);
    if (decimals === 0 || readers.every(isPastFor(digits))) return digits;
  }
}

function firstOutside(
  bound: Decimal,
  scale: number,
  sign: 1 | -1,
  isOutside: (digits: string) => boolean,
): string {
  const way = BigInt(sign);
  const inside = floorAt({ ...bound, units: bound.units * way }, scale);
  const at = (steps: bigint) => spellDecimal({ units: (inside + steps) * way, scale });
  let near = 0n;
  let far = 1n;
  while (!isOutside(at(far)) && Number.isFinite(Number(at(far)))) {
    near = far;
    far *= 2n;
  }
  while (far - near > 1n) {
    const middle = (near + far) / 2n;
    if (isOutside(at(middle))) far = middle;
    else near = middle;
  }
  return at(far);
}

function atDate(
  table: Table,
  column: Column,
  bound: Moment,
  offset: number,
  { option, sign, isPast }: Bound,
): Injector {
  const dates = datesOf(table, column);
  if (
    !firstRow(table.rows, (row) => dates.at(row) !== undefined) &&
    firstRow(table.rows, (row) => column.hasValue(row))
  ) {
    throw new SettingError(
      [option],
      `is a date, and "${column.field}" in ${nameOf(table)} holds none. Check the field.`,
    );
  }
  const goal = byText(column, (row): Moment | undefined => {
    const moment = dates.at(row);
    if (!moment) return undefined;
    const midnight = (date: Moment) => dayNumber(date) * secondsInDay;
    const hasTime = moment.seconds !== undefined;
    const shift = hasTime ? offsetOf(column.text(row)) : 0;
    const tick = !hasTime ? secondsInDay : datePartsOf(column.text(row))?.second ? 1 : 60;
    // Some validators read a `max` with no time as midnight, and some as its whole day. Stay clear of both.
    const wholeDay = bound.seconds === undefined && isPast && sign > 0 ? secondsInDay - 1 : 0;
    const shiftsOutward = shift * sign > 0;
    const dayShift = shiftsOutward === isPast ? shift : 0;
    const zone = bound.seconds === undefined ? dayShift : shift - offset;
    const limit = midnight(bound) + (bound.seconds ?? wholeDay) + zone;
    const on = Math.floor((limit * sign) / tick) * tick * sign;
    if ((midnight(moment) + (moment.seconds ?? 0) - on) * sign >= (isPast ? 1 : 0))
      return undefined;
    const instant = isPast ? on + tick * sign : on;
    const days = Math.floor(instant / secondsInDay);
    return { ...dateOfDay(days), seconds: instant - days * secondsInDay };
  });
  const isSite = (row: number): boolean => {
    const moment = goal(row);
    return moment !== undefined && fitsYear(column.text(row), moment.year);
  };
  const first = firstRow(table.rows, (row) => goal(row) !== undefined);
  if (first && !firstRow(table.rows, isSite)) {
    throw new SettingError(
      [option],
      `needs a date in the year ${goal(first)?.year}, which "${column.field}" in ${nameOf(table)} cannot spell. ` +
        "No value there can break this bound, so choose another.",
    );
  }
  return rewriting(table, column, {
    isSite,
    value: (row) => dates.value(row, goal(row) as Moment),
  });
}
