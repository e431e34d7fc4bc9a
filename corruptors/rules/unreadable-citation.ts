// Measures a check that every cited document can be read.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { example } from "./example.js";
import { columnOf, listAt, unused } from "./records.js";

export default defineCorruptor({
  name: "unreadable-citation",
  summary: "Points one citation of a rule at an edition of its document that the corpus lacks.",
  options: z.strictObject({}),
  file: "rules.jsonl",
  expect: "UNREADABLE_CITATION",
  example: example("rules.jsonl"),
  prepare({ table, corpus }) {
    // Some file systems ignore case.
    const names = corpus.files.map((file) => file.toLowerCase());
    const exists = (path: string) =>
      names.some((name) => name.endsWith(path.toLowerCase().replace(/.*\//, "")));
    const cited = (row: number) => listAt(table, row, "citations")?.length ?? 0;
    return {
      fields: ["citations"],
      isSite: (row) => cited(row) > 0,
      inject(row, draw) {
        const field = `citations.${Math.floor(draw.random() * cited(row))}.document`;
        const document = columnOf(table, field).text(row);
        const text = unused((edition) => document.replace(/(\.\w+)?$/, `-v${edition}$1`), exists);
        return { changes: [{ kind: "set", row, field, value: { text } }] };
      },
    };
  },
});
