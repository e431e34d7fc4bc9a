// Measures a check that no record is repeated.

import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { names } from "../shared/options.js";
import { strengthOf } from "../shared/rules/fields.js";
import { hasDistinctRecords } from "../shared/rules/keys.js";
import { counted, recordText, ShownLater } from "../shared/shown.js";

export default defineCorruptor({
  name: "duplicate-record",
  summary: "Repeats a whole record after the last one.",
  options: z.strictObject({
    field: names.optional().describe("Only records with a value there are sites."),
  }),
  example: orders(),
  survey: (profile) => {
    const { rows, keyed, documents } = profile.table;
    if (rows < 5 || keyed || documents || !hasDistinctRecords(profile)) return [];
    return [
      { rule: `none of ${counted(rows, "record")} is repeated`, strength: strengthOf(0.65, rows) },
    ];
  },
  prepare({ table }, { field: fields = [] }) {
    return {
      fields,
      isSite: keyOf(table, fields).isWhole,
      inject: (row) =>
        new ShownLater([{ kind: "append-record", row }], () => ({ after: recordText(table, row) })),
    };
  },
});
