// A decoy for a check that depends on the order of records.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { recordText, ShownLater } from "../shared/shown.js";

export default defineCorruptor({
  name: "swapped-records",
  summary:
    "Exchanges two neighbouring records. Each pair is a site: rows 1 and 2, rows 3 and 4, and so on.",
  harmless: true,
  options: z.strictObject({}),
  example: orders(),
  prepare({ table }) {
    if (table.key) throw cannotHold(table, "its rows have no order", "Choose another decoy");
    if (table.documents) throw cannotHold(table, "documents have no order", "Choose another decoy");
    const columns = table.fields().map((field) => table.column(field));
    return {
      // No row is in two pairs, so no exchange can undo another.
      isSite: (row) =>
        row % 2 === 1 &&
        row < table.rows &&
        table.place(row).file === table.place(row + 1).file &&
        columns.some((one) => one.text(row) !== one.text(row + 1)),
      inject: (row) =>
        new ShownLater([{ kind: "swap-records", row, other: row + 1 }], () => ({
          before: recordText(table, row),
          after: recordText(table, row + 1),
        })),
    };
  },
});
