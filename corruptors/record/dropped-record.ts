// Measures a check that no record is missing.
import * as z from "zod";
import { defineCorruptor, itemsOf, SettingError } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { groupsOf } from "../shared/groups.js";
import { blame, columnAt, name, otherTable } from "../shared/options.js";
import { recordText, ShownLater } from "../shared/shown.js";
import { foldedExactly, plainText, ValueSet } from "../shared/value-set.js";

export default defineCorruptor({
  name: "dropped-record",
  summary: "Removes one record.",
  options: z.strictObject({
    field: name
      .optional()
      .describe(
        "A key. Only a record that alone holds its value is a site, so that the value goes.",
      ),
    referencedBy: z
      .strictObject({
        file: name.optional().describe("Only a record that this table refers to is a site."),
        table: name.optional().describe("The same, in a database."),
        field: name.describe("The field that refers."),
      })
      .refine(otherTable, { path: ["file"], message: "is missing. Name it, or a `table`." })
      .optional(),
  }),
  example: orders(),
  async prepare({ table, corpus }, { field, referencedBy }) {
    const inject = (row: number) =>
      new ShownLater([{ kind: "drop-record", row }], () => ({ before: recordText(table, row) }));
    if (field === undefined) {
      if (referencedBy)
        throw new SettingError(
          ["field"],
          "is missing. Add it: the key that `referencedBy` refers to.",
        );
      return { isSite: () => true, inject };
    }
    const column = table.column(field);
    // Where 7 and 007 are both keys, a lenient check finds the one when the other has gone.
    const keyAt = (row: number) => foldedExactly(plainText(column, row));
    const groups = groupsOf(table.rows, (row) => column.hasValue(row), keyAt);
    const child =
      referencedBy &&
      (await corpus
        .table(otherTable(referencedBy) as string)
        .catch(blame(["referencedBy", referencedBy.table ? "table" : "file"])));
    const referring = child && itemsOf(child, referencedBy.field);
    const referrer = referring && columnAt(referring, referencedBy.field, "referencedBy", "field");
    // A record that refers to itself takes that reference with it.
    const wanted =
      referrer &&
      ValueSet.ofKeys(
        referring.rows,
        referrer,
        (row) =>
          child !== table ||
          foldedExactly(plainText(referrer, row)) !== keyAt(referring.recordOf?.(row) ?? row),
      );
    return {
      fields: [field],
      isSite: (row) =>
        groups.first(row) === row && !groups.next(row) && !wanted?.lacks(plainText(column, row)),
      inject,
      cannotCoexist: () =>
        child === table
          ? "the records that refer to a dropped one could be dropped too"
          : undefined,
    };
  },
});
