// Measures a check that every superseded rule exists.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { example } from "./example.js";
import { listAt, textsOf, unused } from "./records.js";

export default defineCorruptor({
  name: "dangling-supersession",
  summary: "Makes a rule supersede one that does not exist.",
  options: z.strictObject({}),
  file: "rules.jsonl",
  expect: "DANGLING_SUPERSESSION",
  example: example("rules.jsonl"),
  prepare({ table }) {
    const ids = textsOf(table, "id");
    const taken = new Set(ids);
    return {
      fields: ["supersedes"],
      isSite: (row) => listAt(table, row, "supersedes") !== undefined,
      inject(row) {
        const spell = (count: number) =>
          (ids[row - 1] ?? "").replace(/\d*$/, (digits) =>
            String(count).padStart(digits.length, "0"),
          );
        // It joins the list. Put in a real id's place, it would revive that rule: a second defect.
        const json = [
          ...(listAt(table, row, "supersedes") ?? []),
          unused(spell, (id) => taken.has(id)),
        ];
        return { changes: [{ kind: "set", row, field: "supersedes", value: { json } }] };
      },
    };
  },
});
