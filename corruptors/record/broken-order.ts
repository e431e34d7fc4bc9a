import * as z from "zod";
import { defineCorruptor, type NewValue, SettingError } from "../../src/plugin.js";
import { nearestPast, offsetOf } from "../shared/bounds.js";
import { dateOfDay, dayNumber, type Moment, secondsInDay } from "../shared/calendar.js";
import { rewriting } from "../shared/cells.js";
import { datesOf } from "../shared/dates.js";
import { compareDigits, type Decimal, decimalsOf, parseDecimal } from "../shared/decimal.js";
import { csv } from "../shared/examples.js";
import { numberFor, withQuotedNumbers } from "../shared/numbers.js";
import { columnAt, name } from "../shared/options.js";

const pair = z.array(name).length(2, "must list the start and the end").optional();
const clock = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/;

export const brokenOrder = defineCorruptor({
  name: "broken-order",
  summary: "Moves a start past its end: by a day, by a minute for a time of day, or by the last digit of a number.",
  options: z.strictObject({
    start: name.optional().describe("The field that must not be later or greater."),
    end: name.optional().describe("The field that it is compared with."),
    fields: pair.describe("Or both, as a list."),
    field: pair.describe("Another name for `fields`."),
  }),
  example: csv(["id,arrives,leaves", "1,2024-03-14,2024-03-18"], { start: "arrives", end: "leaves" }, "stays.csv"),
  prepare({ table }, options) {
    const list = options.field ? "field" : options.fields && "fields";
    const [from, to] = options.field ?? options.fields ?? [options.start, options.end];
    if (from === undefined || to === undefined || from === to || (list && (options.start ?? options.end))) {
      throw new SettingError([], "needs two different fields: `start` and `end`, or else `fields: [start, end]`.");
    }
    const start = withQuotedNumbers(table, columnAt(table, from, list ?? "start"));
    const end = withQuotedNumbers(table, columnAt(table, to, list ?? "end"));
    const [starts, ends] = [datesOf(table, start), datesOf(table, end)];
    // A function, so that finding the sites spells no value.
    const breach = (row: number): (() => NewValue) | undefined => {
      if (!start.hasValue(row) || !end.hasValue(row)) return undefined;
      const [first, last] = [starts.at(row), ends.at(row)];
      if (first && last) {
        if (instantOf(first, start.text(row), 0) > instantOf(last, end.text(row), secondsInDay)) return undefined;
        return () => starts.value(row, { ...dateOfDay(dayNumber(last) + 1), seconds: last.seconds });
      }
      const [low, high] = [start.number(row), end.number(row)];
      if (low === undefined || high === undefined) return minuteAfter(start.text(row), end.text(row));
      if (!(compareDigits(low, high) <= 0)) return undefined;
      return () =>
        numberFor(table, start, row, nearestPast(table, start, row, parseDecimal(high) as Decimal, decimalsOf(low), 1));
    };
    const injector = rewriting(table, start, {
      isSite: (row) => breach(row) !== undefined,
      value: (row) => breach(row)?.(),
    });
    return { ...injector, fields: [from, to] };
  },
});

function instantOf(moment: Moment, text: string, withoutTime: number): number {
  const seconds = moment.seconds === undefined ? Math.max(withoutTime - 1, 0) : moment.seconds - offsetOf(text);
  return dayNumber(moment) * secondsInDay + seconds;
}

function minuteAfter(start: string, end: string): (() => NewValue) | undefined {
  if (!clock.test(start) || !clock.test(end) || start > end || end >= "23:59") return undefined;
  const minutes = Number(end.slice(0, 2)) * 60 + Number(end.slice(3, 5)) + 1;
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return () => ({ text: `${two(minutes / 60)}:${two(minutes % 60)}${start.slice(5)}` });
}
