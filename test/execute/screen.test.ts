import { expect, test } from "vitest";
import { ordersProject, statusGate } from "../support/orders.js";
import { run } from "../support/project.js";

const part = (first) =>
  `id,status\n${Array.from({ length: 150 }, (_, at) => `${first + at},open\n`).join("")}`;

const checkWhere = (condition, place) => `import { readFileSync } from "node:fs";
export default (corpus) => ["t/a.csv", "t/b.csv"].flatMap((file) =>
  readFileSync(corpus + "/" + file, "utf8").split("\\n").flatMap((line, row) =>
    line.endsWith(",") && ${condition} ? { code: "EMPTY", ${place} } : []));`;

async function gateOnParts(condition, place) {
  const gates = [statusGate({}, { file: "t" })];
  const root = ordersProject(
    { version: 2, densities: [1], instances: 1, replayLimit: 8, gates },
    {
      "data/t/a.csv": part(1),
      "data/t/b.csv": part(151),
      "checks.mjs": checkWhere(condition, place),
    },
  );
  return (await run(root, ["--jobs", "1"])).gate("status");
}

const rowOfTable = 'row: row + (file === "t/b.csv" ? 150 : 0)';

test.each([
  ["their part and their row there", "file, row"],
  ["the table and their row in it", `file: "t", ${rowOfTable}`],
  ["only their row in the table", rowOfTable],
])("in a table of parts, a dose's complaints name records by %s", async (_, place) => {
  const sound = await gateOnParts("true", place);
  expect([sound.recall, sound.suspects]).toEqual([1, undefined]);
  const leaky = await gateOnParts('line !== "227,"', place);
  expect(leaky.leaks).toMatchObject([{ file: "t/b.csv", row: 77 }]);
});

test("a sound check that gives only the row in a part has no suspects", async () => {
  const sound = await gateOnParts("true", "row");
  expect([sound.recall, sound.suspects]).toEqual([1, undefined]);
});
