// Measures a check that a start is not past its end.

import * as z from "zod";
import { defineCorruptor, type Injection, type NewValue, SettingError } from "../../src/plugin.js";
import { nearestPast } from "../shared/bounds.js";
import { dateOfDay, dayNumber, type Moment, secondsInDay } from "../shared/calendar.js";
import { rewriting } from "../shared/cells.js";
import { fitsYear, offsetOf } from "../shared/date-spelling.js";
import { datesOf } from "../shared/dates.js";
import { compareDigits, type Decimal, decimalsOf, parseDecimal } from "../shared/decimal.js";
import { csv } from "../shared/examples.js";
import { numberFor, withQuotedNumbers } from "../shared/numbers.js";
import { columnAt, name } from "../shared/options.js";
import { isFloat32 } from "../shared/readers.js";
import { ordersIn } from "../shared/rules/orders.js";

const pair = z.array(name).length(2, "must list the start and the end").optional();
const clock = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/;

export default defineCorruptor({
  name: "broken-order",
  summary:
    "Moves a start past its end: by a day, by a minute for a time of day, or by the last digit of a number. An end with no day after it, such as 31 December 9999, is moved before its start instead.",
  options: z.strictObject({
    start: name.optional().describe("The field that must not be later or greater."),
    end: name.optional().describe("The field that it is compared with."),
    fields: pair.describe("Or both, as a list."),
    field: pair.describe("Another name for `fields`."),
  }),
  example: csv(
    ["id,arrives,leaves", "1,2024-03-14,2024-03-18"],
    { start: "arrives", end: "leaves" },
    "stays.csv",
  ),
  survey: ordersIn,
  prepare({ table }, options) {
    const list = options.field ? "field" : options.fields && "fields";
    const [from, to] = options.field ?? options.fields ?? [options.start, options.end];
    if (
      from === undefined ||
      to === undefined ||
      from === to ||
      (list && (options.start ?? options.end))
    ) {
      throw new SettingError(
        [],
        "needs two different fields: `start` and `end`, or else `fields: [start, end]`.",
      );
    }
    const start = withQuotedNumbers(table, columnAt(table, from, list ?? "start"));
    const end = withQuotedNumbers(table, columnAt(table, to, list ?? "end"));
    const starts = datesOf(table, start);
    const ends = datesOf(table, end);
    // A function, so that finding the sites spells no value.
    const breach = (row: number): (() => NewValue) | undefined => {
      if (!start.hasValue(row) || !end.hasValue(row)) return undefined;
      const first = starts.at(row);
      const last = ends.at(row);
      if (first && last) {
        if (instantOf(first, start.text(row), 0) > instantOf(last, end.text(row), secondsInDay))
          return undefined;
        return () => starts.value(row, daysAfter(last, 1));
      }
      const low = start.number(row);
      const high = end.number(row);
      if (low === undefined || high === undefined)
        return minuteAfter(start.text(row), end.text(row));
      if (!(compareDigits(low, high) <= 0)) return undefined;
      return () => {
        // A 32-bit float that is shown as 0.1 is a little more.
        const widened = isFloat32(table, end, row) ? Math.fround(Number(high)) : 0;
        const limit = parseDecimal(widened && widened > Number(high) ? String(widened) : high);
        const digits = nearestPast(table, start, row, limit as Decimal, decimalsOf(low), 1);
        return numberFor(table, start, row, digits);
      };
    };
    const injector = rewriting(table, start, {
      isSite: (row) => breach(row) !== undefined,
      value: (row) => breach(row)?.(),
    });
    // An open end is often written as the last day of 9999, and no later day can be spelled.
    const endBeforeStart = (row: number): Injection | undefined => {
      const first = starts.at(row);
      const last = ends.at(row);
      if (!first || !last || fitsYear(start.text(row), daysAfter(last, 1).year)) return undefined;
      const value = ends.value(row, daysAfter(first, -1));
      return { changes: [{ kind: "set", row, field: to, value }] };
    };
    return {
      fields: [from, to],
      isSite: injector.isSite,
      inject: (row, draw) => endBeforeStart(row) ?? injector.inject(row, draw),
    };
  },
});

function daysAfter(moment: Moment, days: number): Moment {
  return { ...dateOfDay(dayNumber(moment) + days), seconds: moment.seconds };
}

function instantOf(moment: Moment, text: string, withoutTime: number): number {
  const seconds =
    moment.seconds === undefined ? Math.max(withoutTime - 1, 0) : moment.seconds - offsetOf(text);
  return dayNumber(moment) * secondsInDay + seconds;
}

function minuteAfter(start: string, end: string): (() => NewValue) | undefined {
  if (!clock.test(start) || !clock.test(end) || start > end || end >= "23:59") return undefined;
  const minutes = Number(end.slice(0, 2)) * 60 + Number(end.slice(3, 5)) + 1;
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return () => ({ text: `${two(minutes / 60)}:${two(minutes % 60)}${start.slice(5)}` });
}
