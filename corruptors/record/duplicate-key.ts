// Measures a check that a key is unique.

import * as z from "zod";
import { type Change, defineCorruptor } from "../../src/plugin.js";
import { donorsOf } from "../shared/donors.js";
import { orders } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";
import { eachField } from "../shared/rules/fields.js";
import { keyWeight } from "../shared/rules/keys.js";

export default defineCorruptor({
  name: "duplicate-key",
  summary: "Gives a record the key of another within the gate's `where`, drawn at random.",
  options: z.strictObject({ field: names.describe("The key: one field, or a list.") }),
  example: orders({ field: "id" }),
  survey: eachField((field, profile) => {
    const weight = keyWeight(field, profile);
    return weight !== undefined && { says: "is unique", weight };
  }),
  prepare({ table, where }, { field: fields }) {
    const key = keyOf(table, fields);
    const donors = donorsOf(table.rows, key.isWhole, key.text, where);
    return {
      fields,
      isSite: donors.existFor,
      inject(row, draw) {
        const donor = donors.draw(row, draw);
        const changes = key.columns
          .filter((column) => column.text(row) !== column.text(donor))
          .map(
            ({ field }): Change => ({
              kind: "set",
              row,
              field,
              value: { copyOf: { row: donor, field } },
            }),
          );
        return {
          changes,
          field: fields.join(", "),
          before: key.shown(row),
          after: key.shown(donor),
          donors: [donor],
        };
      },
    };
  },
});
