// Measures a check that dates keep to one spelling.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { type Moment, monthNames } from "../shared/calendar.js";
import { cannotHold, itemColumn, rewriting } from "../shared/cells.js";
import { datePartsOf } from "../shared/date-spelling.js";
import { datesOf } from "../shared/dates.js";
import { orders } from "../shared/examples.js";
import { field } from "../shared/options.js";
import { byText, firstRow } from "../shared/rows.js";

function spelled(format: string, { year, month, day }: Moment): string {
  const padded = (value: number, length: number) => String(value).padStart(length, "0");
  const monthName = monthNames[month - 1] as string;
  const tokens: Record<string, string> = {
    YYYY: padded(year, 4),
    YY: padded(year % 100, 2),
    MMMM: monthName,
    MMM: monthName.slice(0, 3),
    MM: padded(month, 2),
    M: String(month),
    DD: padded(day, 2),
    D: String(day),
  };
  return format.replace(/YYYY|YY|M{1,4}|DD?/g, (token) => tokens[token] as string);
}

/** Whether a date with its day and month exchanged is just another date in the old spelling. */
function passesFor(text: string, old: string): boolean {
  const shape = (date: string) => date.replace(/\d/g, "0");
  const { left, right } = datePartsOf(text) ?? {};
  return shape(text) === shape(old) && Number(left) <= 12 && Number(right) <= 12;
}

export default defineCorruptor({
  name: "date-respelled",
  summary: "Writes the same date in another spelling. Its time stays.",
  options: z.strictObject({
    field,
    format: z
      .string()
      .regex(/^(?=.*YY)(?=.*M)(?=.*D)/, "needs a year, a month and a day, such as DD/MM/YYYY")
      .optional()
      .describe(
        "Made of YYYY, YY, MMMM, MMM, MM, M, DD and D. The default is DD/MM/YYYY for ISO dates, else YYYY-MM-DD.",
      ),
  }),
  example: orders({ field: "placed" }),
  prepare({ table }, { field, format }) {
    const column = itemColumn(table, field);
    const dates = datesOf(table, column);
    const first = firstRow(table.rows, (row) => dates.at(row) !== undefined);
    const spelling =
      format ?? (first && /^ *\d{4}-\d/.test(column.text(first)) ? "DD/MM/YYYY" : "YYYY-MM-DD");
    if (first && table.capabilities.types === "column" && column.type(first) === "date") {
      throw cannotHold(table, `"${field}" stores dates as numbers, which have no spelling`);
    }
    return rewriting(table, column, {
      value: byText(column, (row) => {
        const moment = dates.at(row);
        if (!moment) return undefined;
        const date = spelled(spelling, moment);
        const text = column.text(row).trim();
        const time = datePartsOf(text)?.time ?? "";
        const isAsBefore = date + time === text || passesFor(date + time, text);
        return isAsBefore ? undefined : { text: date + time.replace(/^T/, " ") };
      }),
    });
  },
});
