// Measures a check that two values are each in their own field.
import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { cannotHold, copyOf } from "../shared/cells.js";
import { csv } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { name } from "../shared/options.js";
import { firstRow } from "../shared/rows.js";
import { folded, plainText } from "../shared/value-set.js";

const pair = z.array(name).length(2, "must list two fields").optional();

export default defineCorruptor({
  name: "swapped-fields",
  summary: "Exchanges two different values of one record.",
  options: z.strictObject({
    fields: pair.describe("The two fields, as a list."),
    field: pair.describe("Another name for `fields`."),
  }),
  example: csv(
    ["city,latitude,longitude", "Oslo,59.91,10.75"],
    { fields: ["latitude", "longitude"] },
    "cities.csv",
  ),
  prepare({ table }, options) {
    const option = options.field ? "field" : "fields";
    const fields = options[option] ?? [];
    const key = keyOf(table, fields, option);
    const [left, right] = key.columns;
    if (!left || !right || (options.field && options.fields)) {
      throw new SettingError(
        [option],
        "needs one list of two different fields, such as `fields: [latitude, longitude]`.",
      );
    }
    const differ = (row: number) =>
      key.isWhole(row) && folded(plainText(left, row)) !== folded(plainText(right, row));
    const obstacle = (row: number) =>
      table.capabilities.types === "none"
        ? undefined
        : (left.cannotHold(row, copyOf(right, row)) ?? right.cannotHold(row, copyOf(left, row)));
    const isSite = (row: number) => differ(row) && obstacle(row) === undefined;
    const first = firstRow(table.rows, differ);
    if (first && !firstRow(table.rows, isSite))
      throw cannotHold(table, obstacle(first), "Choose two fields of one type");
    return {
      fields,
      isSite,
      inject: (row) => ({
        changes: [
          { kind: "set", row, field: left.field, value: copyOf(right, row) },
          { kind: "set", row, field: right.field, value: copyOf(left, row) },
        ],
        field: fields.join(", "),
        before: key.shown(row),
        after: `${right.text(row)}, ${left.text(row)}`,
      }),
    };
  },
});
