// Measures a check that no two rules in force contradict each other.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { example } from "./example.js";
import { columnOf, textsOf, unused } from "./records.js";

export default defineCorruptor({
  name: "contradicting-rules",
  summary: "Adds a rule that says the opposite of another, from the same day.",
  options: z.strictObject({}),
  file: "rules.jsonl",
  expect: "CONTRADICTING_RULES",
  example: example("rules.jsonl"),
  prepare({ table }) {
    const ids = new Set(textsOf(table, "id"));
    const cell = (row: number, field: string) => columnOf(table, field).text(row);
    return {
      fields: ["effect"],
      // The format has every rule in force on its first day, so its opposite always meets it.
      isSite: (row) => cell(row, "effect") !== "",
      inject(row) {
        const effect = cell(row, "effect") === "forbid" ? "permit" : "forbid";
        const verb = effect === "permit" ? "may" : "may not";
        const id = unused(
          (count) => `${cell(row, "id")}/${count}`,
          (name) => ids.has(name),
        );
        const text = `${cell(row, "subject")} ${verb} ${cell(row, "action")}.`.replaceAll("-", " ");
        const set = { id: { text: id }, text: { text }, effect: { text: effect } };
        const before = cell(row, "text");
        const after = `${id}: ${text}`;
        return { changes: [{ kind: "append-record", row, set }], before, after, donors: [row] };
      },
    };
  },
});
