import { expect, test } from "vitest";
import { checksWhere, ordersCsv, ordersProject } from "../support/orders.js";
import { gatespike, read, run, write } from "../support/project.js";

test("a hit lost outside the draw blocks a run, its shards, its cache and diff alike", async () => {
  const root = ordersProject({ densities: [0.1], instances: 1 });
  const flags = ["--jobs", "1", "--baseline", "base"];
  const [{ row }] = (await run(root, ["--jobs", "1", "--out", "base"])).replays;
  write(root, {
    "data/orders.csv": ordersCsv().replace("\n", "\n0,new,9\n"),
    "checks.mjs": checksWhere(`row !== ${row + 1}`),
  });
  const { code, report } = await run(root, [...flags, "--cache", "cache"]);
  const [{ defect }] = report.baseline[0].defects;
  expect([code, report.gates[0].recall]).toEqual([1, 1]);
  const codeOf = async (...args) => (await gatespike(root, args)).code;
  expect(await codeOf("verify", "gatespike-out")).toBe(0);
  expect(await codeOf("diff", "base", "gatespike-out")).toBe(1);
  expect(await codeOf("replay", defect)).toBe(1);

  const shard = (index, out, given = flags) =>
    run(root, [...given, "--cache", "cache", "--shard", `${index}/2`, "--out", out]);
  await shard(1, "one");
  await shard(2, "two");
  expect(await codeOf("merge", "one", "two", "--out", "merged")).toBe(1);
  expect(read(root, "merged/report.json")).toBe(read(root, "gatespike-out/report.json"));
  await shard(2, "other", ["--jobs", "1"]);
  const mixed = await gatespike(root, ["merge", "one", "other", "--out", "mixed"]);
  expect([mixed.code, mixed.stderr]).toEqual([4, expect.stringContaining("differ in --baseline")]);
});
