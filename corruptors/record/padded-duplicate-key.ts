// Measures a check that a key is unique once it is trimmed.

import * as z from "zod";
import { type Change, type Column, defineCorruptor } from "../../src/plugin.js";
import { isText, requireText } from "../shared/cells.js";
import { donorsOf } from "../shared/donors.js";
import { orders } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";
import { firstRow, oncePer, rowsWhere, within } from "../shared/rows.js";
import { eachField } from "../shared/rules/fields.js";
import { keyWeight } from "../shared/rules/keys.js";
import { isFreeText } from "../shared/rules/texts.js";

export default defineCorruptor({
  name: "padded-duplicate-key",
  summary: "Gives a record the key of another within the gate's `where`, with a space after it.",
  options: z.strictObject({
    field: names.describe("The key: one field, or a list. Its last text is padded."),
  }),
  example: orders({ field: "customer" }),
  survey: eachField((field, profile) => {
    const isKey = (keyWeight(field, profile) ?? 0) > 0.5 && isFreeText(field, profile);
    return isKey && { says: "is unique", nearMissOf: ["duplicate-key"] };
  }),
  prepare({ table, where }, { field: fields }) {
    const key = keyOf(table, fields);
    const holdsText = (column: Column) =>
      firstRow(table.rows, (row) => isText(column, row)) !== undefined;
    const padded = key.columns.findLast(holdsText) ?? (key.columns[0] as Column);
    requireText(table, padded);
    const isPlain = (row: number) =>
      key.isWhole(row) && isText(padded, row) && /\S$/.test(padded.text(row));
    const donors = donorsOf(table.rows, isPlain, key.text, where);
    const uses = oncePer(() => new Uint8Array(table.rows + 1));
    return {
      fields,
      isSite: donors.existFor,
      inject(row, draw) {
        const donor = donors.draw(row, draw);
        // Two records with the same padding would be exact duplicates, and a dose would be caught for that.
        const earlier = uses(draw)[donor] as number;
        uses(draw)[donor] = earlier + 1;
        const text = padded.text(donor) + padding(earlier);
        const changes = key.columns
          .filter((column) => column === padded || column.text(row) !== column.text(donor))
          .map(({ field }): Change => {
            return {
              kind: "set",
              row,
              field,
              value: field === padded.field ? { text } : { copyOf: { row: donor, field } },
            };
          });
        const after = key.columns
          .map((column) => (column === padded ? text : column.text(donor)))
          .join(", ");
        return {
          changes,
          field: fields.join(", "),
          before: key.shown(row),
          after,
          donors: [donor],
        };
      },
      cannotCoexist(rows) {
        const drawn = new Uint8Array(table.rows + 1);
        for (const row of rows) drawn[row] = 1;
        const spared = rowsWhere(
          table.rows,
          within(where, (row) => !drawn[row] && isPlain(row)),
        ).length;
        return rows.length > spared * 8
          ? "too few records are left to give each a padded key of its own"
          : undefined;
      },
    };
  },
});

/** One space, then more. Past any dose that can be realised, it starts again. */
function padding(earlier: number): string {
  return " ".repeat(1 + (earlier % 64));
}
