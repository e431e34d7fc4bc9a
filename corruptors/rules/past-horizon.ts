// Measures a check that no rule starts after the corpus's horizon.
import * as z from "zod";
import { defineCorruptor, SettingError, type Target } from "../../src/plugin.js";
import { example } from "./example.js";
import { columnOf, listAt, rowsOf, textsOf } from "./records.js";

function dayAfterHorizon({ corpus }: Target): string {
  try {
    const bytes = corpus.bytes("corpus.json");
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    const horizon = z.iso.date().parse(JSON.parse(new TextDecoder(encoding).decode(bytes)).horizon);
    return z.iso
      .date()
      .parse(new Date(Date.parse(horizon) + 86_400_000).toISOString().slice(0, 10));
  } catch (error) {
    const remedy = 'Give the corpus a corpus.json such as { "horizon": "2026-12-31" }.';
    throw new SettingError(
      ["use"],
      `past-horizon needs a declared horizon that has a day after it. ${remedy}`,
      { cause: error },
    );
  }
}

export default defineCorruptor({
  name: "past-horizon",
  summary: "Makes a rule take effect on the day after the declared horizon.",
  options: z.strictObject({}),
  file: "rules.jsonl",
  expect: "PAST_HORIZON",
  example: example("rules.jsonl"),
  prepare(target) {
    const { table } = target;
    const day = dayAfterHorizon(target);
    const ids = textsOf(table, "id");
    const actions = textsOf(table, "action");
    const topics = textsOf(table, "subject").map((subject, index) =>
      `${subject} ${actions[index]}`.normalize(),
    );
    const replaces = (row: number) => (listAt(table, row, "supersedes") ?? []).map(String);
    const replaced = new Set(rowsOf(table).flatMap(replaces));
    const until = table.fields().includes("effectiveUntil")
      ? columnOf(table, "effectiveUntil")
      : undefined;

    // A rule that starts later keeps those that it supersedes alive, and they could then clash with a third.
    const keepsRivalAlive = (row: number) =>
      replaces(row).some((id) => {
        const old = ids.indexOf(id);
        return topics.some(
          (topic, index) => topic === topics[old] && index !== old && index !== row - 1,
        );
      });

    return {
      fields: ["effectiveFrom"],
      // Nor may a rule be made to start after its own end.
      isSite: (row) =>
        columnOf(table, "effectiveFrom").text(row) < day &&
        (until?.text(row) || day) >= day &&
        !replaced.has(ids[row - 1] ?? "") &&
        !keepsRivalAlive(row),
      inject: (row) => ({
        changes: [{ kind: "set", row, field: "effectiveFrom", value: { text: day } }],
      }),
    };
  },
});
