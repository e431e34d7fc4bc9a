import { expect, test } from "vitest";
import { ordersProject, statusGate } from "../support/orders.js";
import { run } from "../support/project.js";

const part = (first) =>
  `id,status\n${Array.from({ length: 150 }, (_, at) => `${first + at},open\n`).join("")}`;

const checkWhere = (condition) => `import { readFileSync } from "node:fs";
export default (corpus) => ["t/a.csv", "t/b.csv"].flatMap((file) =>
  readFileSync(corpus + "/" + file, "utf8").split("\\n").flatMap((line, row) =>
    line.endsWith(",") && ${condition} ? { code: "EMPTY", file, row } : []));`;

async function gateOnParts(condition) {
  const gates = [statusGate({}, { file: "t" })];
  const root = ordersProject(
    { version: 2, densities: [1], instances: 1, replayLimit: 8, gates },
    { "data/t/a.csv": part(1), "data/t/b.csv": part(151), "checks.mjs": checkWhere(condition) },
  );
  return (await run(root, ["--jobs", "1"])).gate("status");
}

test("in a table of parts, a dose's complaints name records by their own rows", async () => {
  const sound = await gateOnParts("true");
  expect([sound.recall, sound.suspects]).toEqual([1, undefined]);
  const leaky = await gateOnParts('line !== "227,"');
  expect(leaky.leaks).toMatchObject([{ file: "t/b.csv", row: 77 }]);
});
