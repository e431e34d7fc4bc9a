import * as z from "zod";
import { type Change, counted, defineCorruptor } from "../../src/plugin.js";
import { csv } from "../shared/examples.js";
import { groupsOf } from "../shared/groups.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";

export const droppedGroup = defineCorruptor({
  name: "dropped-group",
  summary: "Removes every record with one value of a field, such as a day. Each value is a site, at its first record.",
  options: z.strictObject({ field: names.describe("What the records of a group share: one field, or a list.") }),
  example: csv(
    ["day,shop,sales", "2024-03-14,north,12", "2024-03-14,south,9", "2024-03-15,north,14"],
    { field: "day" },
    "sales.csv",
  ),
  prepare({ table }, { field: fields }) {
    const key = keyOf(table, fields);
    const groups = groupsOf(table.rows, key.isWhole, key.text);
    return {
      fields,
      isSite: (row) => groups.first(row) === row,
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
