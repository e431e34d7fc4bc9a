import { defineCorruptor } from "../../src/plugin.js";
import { itemColumn, rewriting } from "../shared/cells.js";
import { datesOf } from "../shared/dates.js";
import { orders } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";

export const invalidDate = defineCorruptor({
  name: "invalid-date",
  summary: "Moves a date to 30 February, in the cell's own spelling.",
  options: fieldOnly,
  example: orders({ field: "placed" }),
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
