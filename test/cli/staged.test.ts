import * as fs from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { checks, ordersProject, stagedProject, statusGate } from "../support/orders.js";
import { folder, gatespike, read, run } from "../support/project.js";

const outputs = (out) =>
  ["report.json", "replays.jsonl", "answers.jsonl"].map((name) => read(out, name));

let root: string;
let plain: Awaited<ReturnType<typeof run>>;
beforeAll(async () => {
  root = stagedProject();
  plain = await run(root, ["--jobs", "1", "--cache", "cache"]);
});

test("one gate stops with a leak and the other goes on, and verify derives both", async () => {
  expect(plain.gate("status")).toMatchObject({ stoppedEarly: true, suspects: { hits: 0 } });
  expect(plain.gate("amount").stoppedEarly).toBeUndefined();
  expect((await gatespike(root, ["verify", plain.out])).code).toBe(0);
});

test("a leak is printed, and can be shown and replayed", async () => {
  const [{ defect }] = plain.gate("status").leaks;
  expect(plain.stdout).toContain(`gatespike replay ${defect}`);
  for (const command of ["show", "replay"])
    expect((await gatespike(root, [command, defect])).stdout).toMatch(/^miss \(silent\)/m);
});

test("merged shards give the same bytes", async () => {
  for (const k of [1, 2]) await run(root, ["--jobs", "1", "--shard", `${k}/2`, "--out", `s${k}`]);
  await gatespike(root, ["merge", "s2", "s1", "--out", "merged"]);
  expect(outputs(join(root, "merged"))).toEqual(outputs(plain.out));
});

test("a cached run gives the same bytes", async () => {
  const { out, stderr } = await run(root, ["--jobs", "1", "--cache", "cache", "--out", "cached"]);
  expect(stderr).toMatch(/Cache: reused \d\d of/);
  expect(outputs(out)).toEqual(outputs(plain.out));
});

test("a run that is resumed from half its answers gives the same bytes", async () => {
  const { subject } = JSON.parse(read(plain.out, "manifest.json"));
  const answers = read(plain.out, "answers.jsonl").split("\n");
  const half = answers.filter((line, at) => line.startsWith('{"job"') && at % 2 === 0);
  const head = JSON.stringify({ tool: "gatespike", format: 1, subject });
  const out = folder({ "journal.jsonl": `${[head, ...half].join("\n")}\n` });
  const { stderr } = await run(root, ["--jobs", "1", "--resume", "--out", out]);
  expect(stderr).toContain(`Resuming after ${half.length} answers`);
  expect(outputs(out)).toEqual(outputs(plain.out));
});

test("gates that make the same edit share its call, and judge it each for itself", async () => {
  const gates = [statusGate(), statusGate({ id: "other" }, { expect: "OTHER" })];
  const script = checks(`fs.appendFileSync(process.env.CALLS, empty.length + "\\n");
    return empty.map(({ row }) => ({ code: "EMPTY", row }));`);
  const project = ordersProject(
    { version: 2, densities: [1], instances: 1, gates },
    { "checks.mjs": script, "data/orders.csv": "id,status\n1,new\n2,new\n3,paid\n" },
  );
  const { gate } = await run(project, ["--jobs", "1"], { CALLS: join(project, "calls") });
  expect([gate("status").hits, gate("other").offTarget]).toEqual([3, { EMPTY: 3 }]);
  const calls = fs.readFileSync(join(project, "calls"), "utf8").trim().split("\n");
  // Two controls, three replays and one dose, and each gate's repeat unless they repeat the same edit.
  expect(calls.join("")).toMatch(/^011131{1,2}0$/);
});
