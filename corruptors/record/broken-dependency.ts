// Measures a check that a key settles the value of another field.
import * as z from "zod";
import { type Draw, defineCorruptor, SettingError } from "../../src/plugin.js";
import { isScalar } from "../shared/cells.js";
import { donorsOf } from "../shared/donors.js";
import { csv } from "../shared/examples.js";
import { freshValues } from "../shared/fresh-value.js";
import { groupsOf } from "../shared/groups.js";
import { keyOf } from "../shared/key.js";
import { name, names } from "../shared/options.js";
import { once, oncePer, within } from "../shared/rows.js";
import { TakenValues } from "../shared/taken-values.js";
import { folded, plainText } from "../shared/value-set.js";

export default defineCorruptor({
  name: "broken-dependency",
  summary:
    "Gives one key two values: a record no longer agrees with the others that share its key.",
  options: z.strictObject({
    key: names.describe("What settles the value: one field, or a list."),
    field: name.describe("The field that depends on it."),
  }),
  example: csv(
    ["id,postcode,city", "1,0150,Oslo", "2,0150,Oslo", "3,5003,Bergen"],
    { key: "postcode", field: "city" },
    "shops.csv",
  ),
  prepare({ table, where }, { key: fields, field }) {
    if (fields.includes(field)) throw new SettingError(["field"], "must not be part of `key`.");
    const key = keyOf(table, fields, "key");
    const column = table.column(field);
    const groups = groupsOf(
      table.rows,
      within(where, (row) => key.isWhole(row) && isScalar(column, row)),
      key.text,
    );
    const isSplit = new Uint8Array(table.rows + 1);
    for (let row = 1; row <= table.rows; row++) {
      const first = groups.first(row);
      if (first && first !== row && column.text(row) !== column.text(first)) isSplit[first] = 1;
    }
    const values = donorsOf(
      table.rows,
      (row) => isScalar(column, row),
      (row) => folded(plainText(column, row)),
    );
    const fresh = once(() => freshValues(table, column, new TakenValues(table.rows, column)));
    const spared = oncePer(() => new Map<number, number>());
    const sparedIn = (first: number, draw: Draw): number => {
      let member = spared(draw).get(first) ?? first;
      while (member && draw.isDrawn(member)) member = groups.next(member);
      spared(draw).set(first, member);
      return member;
    };
    return {
      fields: [field],
      isSite: (row) => groups.next(groups.first(row)) !== 0 && !isSplit[groups.first(row)],
      inject(row, draw) {
        const first = groups.first(row);
        const other = first === row ? groups.next(row) : first;
        const value = values.existFor(row)
          ? { copyOf: { row: values.draw(row, draw), field } }
          : fresh()(row);
        // A validator may name the record that it met first, or the next one to disagree.
        const collidesWith = [other, groups.next(row)].filter(Boolean);
        return {
          changes: [{ kind: "set", row, field, value }],
          donors: [sparedIn(first, draw) || other],
          collidesWith,
        };
      },
    };
  },
});
