import * as z from "zod";
import { type Column, type Injector, SettingError, type Table } from "../../src/plugin.js";
import { dateOfDay, dayNumber, type Moment, secondsInDay } from "./calendar.js";
import { isScalar, rewriting } from "./cells.js";
import { datePartsOf, momentOf } from "./date-spelling.js";
import { datesOf } from "./dates.js";
import { compareDigits, type Decimal, decimalsOf, floorAt, parseDecimal, spellDecimal } from "./decimal.js";
import { numberFor } from "./numbers.js";
import { field } from "./options.js";
import { byText, firstRow } from "./rows.js";

const bound = z.union([z.number(), z.string()]).optional();

export const boundOptions = z.strictObject({
  field,
  min: bound.describe("The least value allowed: a number, or a date as YYYY-MM-DD with or without a time."),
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
  if (options.min === undefined && options.max === undefined) throw new SettingError([], "needs `min` or `max`.");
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
  throw new SettingError([option], `must be a number, or a date as YYYY-MM-DD, not ${JSON.stringify(text)}.`);
}

function atNumber(table: Table, column: Column, bound: Decimal, { option, sign, isPast }: Bound): Injector {
  const limit = spellDecimal(bound);
  const inRange = new Uint8Array(table.rows + 1);
  let [scale, model] = [0, 0];
  for (let row = 1; row <= table.rows; row++) {
    const digits = column.number(row);
    if (digits === undefined) inRange[row] = Number(isPast && isScalar(column, row));
    else {
      model ||= row;
      scale = Math.max(scale, decimalsOf(digits));
      inRange[row] = Number(compareDigits(digits, limit) * sign < (isPast ? 1 : 0));
    }
  }
  if (model === 0 && firstRow(table.rows, (row) => column.hasValue(row))) {
    throw new SettingError(
      [option],
      `is a number, and "${column.field}" in ${table.name} holds none. Check the field.`,
    );
  }
  const wide = Math.max(scale, bound.scale);
  const digits = isPast
    ? nearestPast(table, column, model, bound, scale, sign)
    : spellDecimal({ units: floorAt(bound, wide), scale: wide });
  return rewriting(table, column, {
    isSite: (row) => inRange[row] === 1,
    value: (row) => numberFor(table, column, column.number(row) === undefined ? model : row, digits),
  });
}

/** The nearest number with `scale` decimals that is past the bound, also once it is stored in the cell at `model`. */
export function nearestPast(
  table: Table,
  column: Column,
  model: number,
  bound: Decimal,
  scale: number,
  sign: 1 | -1,
): string {
  const limit = spellDecimal(bound);
  // A 32-bit float rounds more than a double does.
  const stored = (digits: string) =>
    table.format === "parquet" && model > 0 && !column.cannotHold(model, { number: digits })
      ? Number(column.preview(model, { number: digits }))
      : Number(digits);
  const isOutside = (digits: string) =>
    (Number(digits) - Number(limit)) * sign > 0 && (stored(digits) - stored(limit)) * sign > 0;
  const way = BigInt(sign);
  const inside = floorAt({ ...bound, units: bound.units * way }, scale);
  const at = (steps: bigint) => spellDecimal({ units: (inside + steps) * way, scale });
  let [near, far] = [0n, 1n];
  while (!isOutside(at(far)) && Number.isFinite(Number(at(far)))) [near, far] = [far, far * 2n];
  while (far - near > 1n) {
    const middle = (near + far) / 2n;
    if (isOutside(at(middle))) far = middle;
    else near = middle;
  }
  return at(far);
}

/** Seconds ahead of UTC. A time with no zone is compared as it is written. */
export function offsetOf(date: string): number {
  if (!/:\d\d.*[+-]/.test(date)) return 0;
  const [, sign, hours, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(datePartsOf(date)?.offset ?? "") ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60) : 0;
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
    throw new SettingError([option], `is a date, and "${column.field}" in ${table.name} holds none. Check the field.`);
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
    const zone = bound.seconds !== undefined ? shift - offset : shift * sign > 0 === isPast ? shift : 0;
    const limit = midnight(bound) + (bound.seconds ?? wholeDay) + zone;
    const on = Math.floor((limit * sign) / tick) * tick * sign;
    if ((midnight(moment) + (moment.seconds ?? 0) - on) * sign >= (isPast ? 1 : 0)) return undefined;
    const instant = isPast ? on + tick * sign : on;
    const days = Math.floor(instant / secondsInDay);
    return { ...dateOfDay(days), seconds: instant - days * secondsInDay };
  });
  return rewriting(table, column, {
    isSite: (row) => goal(row) !== undefined,
    value: (row) => dates.value(row, goal(row) as Moment),
  });
}
