// Measures a check that a date is on the calendar.

import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { datesOf } from "../shared/dates.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";
import { eachField, kindOf } from "../shared/rules/fields.js";

export default defineCorruptor({
  name: "invalid-date",
  summary: "Moves a date to 30 February, in the cell's own spelling.",
  options: fieldOnly,
  example: orders({ field: "placed" }),
  survey: eachField(
    (field) =>
      kindOf(field) === "date" && {
        says: "is a day of the calendar",
        weight: 0.7,
        nearMissOf: ["wrong-type"],
      },
  ),
  prepare({ table }, { field }) {
    const column = itemColumn(table, field);
    const dates = datesOf(table, column);
    return rewriting(table, column, {
      isSite: (row) => dates.at(row) !== undefined,
      value(row) {
        const moment = dates.at(row);
        return moment && dates.value(row, { year: moment.year, month: 2, day: 30 });
      },
    });
  },
});
