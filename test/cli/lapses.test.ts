import { join } from "node:path";
import { expect, test } from "vitest";
import { checksWhere, ordersCsv, ordersProject } from "../support/orders.js";
import { gatespike, read, run, write } from "../support/project.js";

test("a new leak among many old ones blocks, in every way of making the run", async () => {
  const oldLeaks = "row % 50 !== 0";
  const root = ordersProject(
    { version: 2, blockOn: [], densities: [1], instances: 1, replayLimit: 12, redact: true },
    { "data/orders.csv": ordersCsv(1000), "checks.mjs": checksWhere(oldLeaks) },
  );
  await run(root, ["--out", "base"]);
  write(root, { "checks.mjs": checksWhere(`${oldLeaks} && row !== 7`) });
  const flags = ["--baseline", "base", "--cache", "cache"];
  const plain = await run(root, flags);
  expect(plain.gate("status").leaks.map(({ row }) => row)).not.toContain(7);
  expect([plain.code, plain.report.baseline]).toMatchObject([
    1,
    [{ change: "regressed", defects: [{ row: 7 }] }],
  ]);

  const [{ defect }] = plain.report.baseline[0].defects;
  for (const command of ["show", "replay"])
    expect((await gatespike(root, [command, defect])).stdout).toMatch(/^miss \(silent\)/m);
  expect((await gatespike(root, ["verify", plain.out])).code).toBe(0);
  expect(read(plain.out, "answers.jsonl")).not.toMatch(/"(new|paid|sent)"/);

  await run(root, [...flags, "--out", "cached"]);
  for (const k of [1, 2])
    await run(root, ["--baseline", "base", "--shard", `${k}/2`, "--out", `s${k}`]);
  await gatespike(root, ["merge", "s1", "s2", "--out", "merged"]);
  for (const other of ["cached", "merged"]) {
    for (const name of ["report.json", "answers.jsonl"])
      expect(read(join(root, other), name)).toBe(read(plain.out, name));
  }
});
