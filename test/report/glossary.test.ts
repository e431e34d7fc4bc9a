import { expect, test } from "vitest";
import * as z from "zod";
import { findingCodeSchema } from "../../src/config/finding-codes.js";
import { armHeadings } from "../../src/report/words/figures.js";
import { replaySchema, reportSchema } from "../../src/results/schema.js";
import { surveySchema } from "../../src/survey/schema.js";
import { read, repository } from "../support/project.js";

const wordsOf = (cell: string): string[] => cell.replaceAll("`", "").split(", ");
const rows = [...read(repository, "docs/glossary.md").matchAll(/^\| (.+?) \| (.{20,}) \|$/gm)];
const entries = new Set(rows.flatMap(([, words]) => wordsOf(words)));

/** Every value that a schema allows under these keys, at any depth. */
function valuesUnder(node, keys: readonly string[]): string[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries<{ enum?: string[]; const?: string }>(node).flatMap(([key, value]) => [
    ...(keys.includes(key) ? (value.enum ?? (value.const ? [value.const] : [])) : []),
    ...valuesUnder(value, keys),
  ]);
}

test.each([
  ["report.json", reportSchema, ["status", "verdict", "code", "change"], "gate-blind"],
  ["replays.jsonl", replaySchema, ["outcome", "reason"], "unreadable-output"],
  ["survey.json", surveySchema, ["result", "outcome", "reason"], "not-tried"],
])("every status, outcome and finding of %s has an entry", (_, schema, keys, known) => {
  const values = valuesUnder(z.toJSONSchema(schema), keys);
  expect(values).toContain(known);
  expect(values.filter((value) => !entries.has(value))).toEqual([]);
});

test("so has every column of a gate's table", () => {
  const singular = armHeadings.map((heading) => heading.replace(/s$/, ""));
  expect(singular.filter((heading) => !entries.has(heading))).toEqual([]);
});

test("the page on reports says of every finding whether it blocks", () => {
  const [, table] = read(repository, "docs/reports.md").split(/^## (?:Findings|Blind regions)$/m);
  expect(findingCodeSchema.options.filter((code) => !table.includes(`\`${code}\``))).toEqual([]);
});
