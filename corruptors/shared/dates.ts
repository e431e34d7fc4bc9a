// The dates of a column, with the habits of spelling that only the whole column shows.

import { type Column, type NewValue, SettingError, type Table } from "../../src/plugin.js";
import type { Moment } from "./calendar.js";
import {
  type DateHabits,
  type DateOrder,
  type DateParts,
  datePartsOf,
  isDate,
  isLongName,
  momentOf,
  spellLike,
} from "./date-spelling.js";
import { byText, firstRow, once } from "./rows.js";
import { nameOf } from "./shown.js";

/** The dates of a column, read and written in its own spelling. */
interface Dates {
  at(row: number): Moment | undefined;
  /** `moment` as the date in this row is spelled. */
  spell(row: number, moment: Moment): string;
  value(row: number, moment: Moment): NewValue;
}

export function datesOf(table: Table, column: Column): Dates {
  const partsAt = (row: number) =>
    column.hasValue(row) ? datePartsOf(column.text(row)) : undefined;
  const find = (test: (parts: DateParts) => boolean): DateParts | undefined => {
    const row = firstRow(table.rows, (candidate) => test(partsAt(candidate) ?? {}));
    return row === undefined ? undefined : partsAt(row);
  };
  const habits: DateHabits = {
    order: once(() => table.form?.dateOrder ?? orderOf(find) ?? refuseAmbiguous(table, column)),
    isPadded: once(() => {
      const numbers = ({ month, day, left, right }: DateParts) => [month, day, left, right];
      const telling = find((parts) => numbers(parts).some((part) => Number(part) < 10));
      return !telling || !numbers(telling).some((part) => part?.length === 1);
    }),
    hasLongNames: once(
      () => find(({ name }) => name !== undefined && isLongName(name)) !== undefined,
    ),
  };
  // Among amounts, 20950820 is an amount.
  const mostAreDates = once(() => {
    let lead = 0;
    for (let row = 1; row <= table.rows && Math.abs(lead) < 100; row++) {
      if (column.hasValue(row)) lead += isDate(column.text(row)) ? 1 : -1;
    }
    return lead >= 0;
  });
  const spell = (row: number, moment: Moment) => spellLike(column.text(row), moment, habits);
  return {
    at: byText(column, (row) => {
      const parts = partsAt(row);
      if (parts && !parts.mark && !parts.name && !mostAreDates()) return undefined;
      return parts && momentOf(parts, parts.left ? habits.order() : "day-first");
    }),
    spell,
    value: (row, moment) =>
      column.type(row) === "number" ? { number: spell(row, moment) } : { text: spell(row, moment) },
  };
}

function orderOf(
  find: (test: (parts: DateParts) => boolean) => DateParts | undefined,
): DateOrder | undefined {
  const only = (order: DateOrder, other: DateOrder) =>
    find(
      (parts) =>
        parts.left !== undefined && !momentOf(parts, other) && momentOf(parts, order) !== undefined,
    );
  const dayFirst = only("day-first", "month-first");
  const monthFirst = only("month-first", "day-first");
  if (dayFirst && monthFirst) return undefined;
  if (monthFirst) return "month-first";
  // Nobody who puts the month first writes 3.4.2020.
  return dayFirst || find(({ left }) => left !== undefined)?.mark === "." ? "day-first" : undefined;
}

function refuseAmbiguous(table: Table, column: Column): never {
  const example = column.text(
    firstRow(table.rows, (row) => datePartsOf(column.text(row))?.left !== undefined) ?? 1,
  );
  throw new SettingError(
    ["field"],
    `the dates in "${column.field}" of ${nameOf(table)}, such as ${example}, do not settle whether the day or the month ` +
      "comes first. Add `dateOrder: day-first` or `dateOrder: month-first` to the corpus.",
  );
}
