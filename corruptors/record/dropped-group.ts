// Measures a check that no day, shop or other group is missing.
import * as z from "zod";
import { type Change, defineCorruptor } from "../../src/plugin.js";
import { csv } from "../shared/examples.js";
import { groupsOf } from "../shared/groups.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";
import { within } from "../shared/rows.js";
import { counted } from "../shared/shown.js";

export default defineCorruptor({
  name: "dropped-group",
  summary:
    "Removes every record with one value of a field, such as a day. Each value is a site, at its first record.",
  options: z.strictObject({
    field: names.describe("What the records of a group share: one field, or a list."),
  }),
  example: csv(
    ["day,shop,sales", "2024-03-14,north,12", "2024-03-14,south,9", "2024-03-15,north,14"],
    { field: "day" },
    "sales.csv",
  ),
  prepare({ table, where }, { field: fields }) {
    const key = keyOf(table, fields);
    const groups = groupsOf(table.rows, key.isWhole, key.text);
    // A group's site is its first record within `where`. All of it goes, so that no check finds it.
    const inside = where ? groupsOf(table.rows, within(where, key.isWhole), key.text) : groups;
    return {
      fields,
      isSite: (row) => inside.first(row) === row,
      inject(first) {
        const changes = groups.members(first).map((row): Change => ({ kind: "drop-record", row }));
        return {
          changes,
          field: fields.join(", "),
          before: key.shown(first),
          after: `${counted(changes.length, "record")} dropped`,
        };
      },
    };
  },
});
