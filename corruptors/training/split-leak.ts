// Measures a check that no test record is in the training set.
import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { jsonl, withFile } from "../shared/examples.js";
import { keyOf } from "../shared/key.js";
import { blame, names } from "../shared/options.js";
import { recordText, ShownLater } from "../shared/shown.js";

export default defineCorruptor({
  name: "split-leak",
  summary:
    "Copies a test record to the end of the training file, which is `file`. The sites are the test records.",
  options: z.strictObject({
    from: z.string().min(1).describe("The test file."),
    field: names.optional().describe("Only test records with a value there are sites."),
  }),
  example: withFile(
    jsonl([{ question: "What is 2 + 2?", answer: "4" }], { from: "test.jsonl" }, "train.jsonl"),
    jsonl([{ question: "What is 7 - 4?", answer: "3" }], {}, "test.jsonl"),
  ),
  async prepare({ table, corpus }, { from, field: fields = [] }) {
    const test = await corpus.table(from).catch(blame(["from"]));
    if (test.name === table.name) {
      throw new SettingError(
        ["from"],
        "must be the test file, and `file` the training file. Within one file, use duplicate-record.",
      );
    }
    keyOf(table, fields);
    return {
      fields,
      sitesFrom: test,
      isSite: keyOf(test, fields).isWhole,
      inject: (row) =>
        new ShownLater([{ kind: "append-record", row, from }], () => ({
          after: recordText(test, row),
        })),
    };
  },
});
