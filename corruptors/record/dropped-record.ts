import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { groupsOf } from "../shared/groups.js";
import { blame, columnAt, name } from "../shared/options.js";
import { recordText, ShownLater } from "../shared/shown.js";
import { plainText, ValueSet } from "../shared/value-set.js";

export const droppedRecord = defineCorruptor({
  name: "dropped-record",
  summary: "Removes one record.",
  options: z.strictObject({
    field: name
      .optional()
      .describe("A key. Only a record that alone holds its value is a site, so that the value goes."),
    referencedBy: z
      .strictObject({
        file: z.string().min(1).describe("Only a record that this table refers to is a site."),
        field: name.describe("The field that refers."),
      })
      .optional(),
  }),
  example: orders(),
  async prepare({ table, corpus }, { field, referencedBy }) {
    const inject = (row: number) =>
      new ShownLater([{ kind: "drop-record", row }], () => ({ before: recordText(table, row) }));
    if (field === undefined) {
      if (referencedBy) throw new SettingError(["field"], "is missing. Add it: the key that `referencedBy` refers to.");
      return { isSite: () => true, inject };
    }
    const column = table.column(field);
    const groups = groupsOf(
      table.rows,
      (row) => column.hasValue(row),
      (row) => column.text(row),
    );
    const child = referencedBy && (await corpus.table(referencedBy.file).catch(blame(["referencedBy", "file"])));
    const wanted = child && ValueSet.of(child.rows, columnAt(child, referencedBy.field, "referencedBy", "field"));
    return {
      fields: [field],
      isSite: (row) => groups.first(row) === row && !groups.next(row) && !wanted?.lacks(plainText(column, row)),
      inject,
      cannotCoexist: () =>
        child === table ? "the records that refer to a dropped one could be dropped too" : undefined,
    };
  },
});
