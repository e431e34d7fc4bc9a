import * as fs from "node:fs";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { beforeAll, describe, expect, test } from "vitest";
import {
  checks,
  ordersConfig,
  ordersCsv,
  ordersProject,
  statusGate,
  until,
} from "../support/orders.js";
import { folder, gatespike, read, run, start, write } from "../support/project.js";

// BLIND stands for something that the validator reads and that its identity does not cover.
const script =
  checks(`if (process.env.CALLS) fs.appendFileSync(process.env.CALLS, empty.length + "\\n");
  if (process.env.SLOW) await new Promise((resume) => setTimeout(resume, 30));
  if (process.env.BLIND) return [];
  return empty.filter(({ row }) => row % 5).map(({ row }) => ({ row, message: "no status", code: "EMPTY" }));`);
const settings = {
  densities: [0.25, 1],
  gates: [statusGate(), statusGate({ id: "silent", densities: [0.1] }, { field: "amount" })],
};
const project = () => ordersProject(settings, { "checks.mjs": script });
const outputs = (out) => [read(out, "report.json"), read(out, "replays.jsonl")];
const lines = (...path) =>
  fs.existsSync(join(...path)) ? read(...path).split("\n").length - 1 : 0;

let plain;
beforeAll(async () => {
  plain = outputs((await run(project())).out);
});

test("plan calls no validator", async () => {
  const root = project();
  const { code, stdout } = await gatespike(root, ["plan", "--json"], {
    CALLS: join(root, "calls"),
  });
  expect([code, lines(root, "calls")]).toEqual([0, 0]);
  expect(JSON.parse(stdout).gates[1]).toMatchObject({
    id: "status",
    sites: 40,
    arms: [{ count: 10 }, { count: 40 }],
  });
});

describe("shards", () => {
  let root;
  const merge = (...shards) => gatespike(root, ["merge", ...shards, "--out", "merged"]);

  beforeAll(async () => {
    root = project();
    const shards = await Promise.all(
      [1, 2, 3].map((k) => run(root, ["--shard", `${k}/3`, "--out", `s${k}`])),
    );
    for (const shard of shards)
      expect([shard.code, shard.stdout, shard.report]).toEqual([0, "", undefined]);
    await run(root, ["--shard", "3/3", "--out", "foreign", "--seed", "other"]);
  });

  test("merge to the bytes of a plain run, which verifies", async () => {
    expect((await merge("s3", "s1", "s2")).code).toBe(1);
    expect(outputs(join(root, "merged"))).toEqual(plain);
    expect((await gatespike(root, ["verify", "merged"])).code).toBe(0);
  });

  test.each([
    [["s1", "s3"], "2/3 is missing"],
    [["s1", "s2", "s2", "s3"], "2/3 is given twice"],
    [["s1", "s2", "foreign"], "differ in the draw"],
    [["s1", "s2", "nowhere"], "there is no folder"],
  ])("%j do not merge, and leave no report", async (shards, reason) => {
    const { code, stderr } = await merge(...shards);
    expect([code, fs.existsSync(join(root, "merged/report.json"))]).toEqual([4, false]);
    expect(stderr).toMatch(new RegExp(`RUN INCOMPLETE / CUSTODY INVALID: .*${reason}`));
  });

  test("one alone is no run, and is not the place to merge into", async () => {
    expect((await gatespike(root, ["check", "s1"])).code).toBe(4);
    expect((await gatespike(root, ["merge", "s1", "s2", "s3", "--out", "s1"])).code).toBe(2);
    expect(fs.existsSync(join(root, "s1/manifest.json"))).toBe(true);
  });
});

describe("--resume", () => {
  async function killAfter(root, answers) {
    const before = lines(root, "gatespike-out/journal.jsonl");
    const { child, done } = start(root, ["run", "--resume", "--jobs", "1"], {
      SLOW: "1",
      TMPDIR: folder(),
    });
    await until(() => lines(root, "gatespike-out/journal.jsonl") > before + answers);
    child.kill("SIGKILL");
    await done;
  }

  test("a run killed five times gives the bytes of a plain one, and runs the controls again", async () => {
    const [root, random] = [project(), seedrandom("kills")];
    for (let kill = 0; kill < 5; kill++) {
      await killAfter(root, 1 + Math.floor(random() * 5));
      fs.appendFileSync(join(root, "gatespike-out/journal.jsonl"), '{"job":"cut sh');
    }
    const [known, planned] = [
      lines(root, "gatespike-out/journal.jsonl") - 1,
      JSON.parse((await gatespike(root, ["plan", "--json"])).stdout),
    ];
    const { out } = await run(root, ["--resume", "--jobs", "1"], { CALLS: join(root, "calls") });
    expect(outputs(out)).toEqual(plain);
    expect(lines(root, "calls")).toBe(planned.calls - known);
    expect(read(root, "calls")).toMatch(/^0\n[\s\S]*\n0\n$/);
  });

  test("refuses the journal of another corpus, validator, configuration or seed, and keeps it", async () => {
    const root = project();
    await killAfter(root, 2);
    const journal = read(root, "gatespike-out/journal.jsonl");
    for (const [name, content, words] of [
      ["data/orders.csv", ordersCsv(41), 'corpus "shop"'],
      ["checks.mjs", checks(), 'validator "checks"'],
      ["gatespike.yaml", ordersConfig({ ...settings, floor: 0.4 }), "the configuration"],
    ]) {
      const was = read(root, name);
      write(root, { [name]: content });
      expect(await run(root, ["--resume"])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(words),
      });
      write(root, { [name]: was });
    }
    expect((await run(root, ["--resume", "--seed", "other"])).stderr).toContain("the draw");
    expect(read(root, "gatespike-out/journal.jsonl")).toBe(journal);
  });
});

test("--cache reuses answers for the same bytes, and one mismatch discards it", async () => {
  const root = project();
  const cached = async (log, env) => ({
    ...(await run(root, ["--cache", "cache"], { CALLS: join(root, log), ...env })),
    calls: lines(root, log),
  });
  const [cold, warm] = [await cached("cold"), await cached("warm")];
  expect(outputs(warm.out)).toEqual(plain);
  expect([cold.stderr, warm.stderr]).toEqual([
    expect.stringContaining("reused 0 of"),
    expect.stringMatching(/reused [1-9]\d of/),
  ]);
  expect(warm.calls).toBeLessThan(cold.calls / 2);
  const blind = await cached("blind", { BLIND: "1" });
  expect([blind.gate("status").hits, blind.stderr]).toEqual([
    0,
    expect.stringContaining("the cache is discarded"),
  ]);
  expect(blind.gate("status").findings.map(({ code }) => code)).toEqual(["gate-blind"]);
  write(root, { "checks.mjs": checks() });
  const mended = await cached("mended");
  expect([mended.gate("status").recall, mended.stderr]).toEqual([
    1,
    expect.stringContaining("reused 0 of"),
  ]);
});

test("a validator that names no file is refused by --cache, --resume and check", async () => {
  const validators = {
    checks: { command: "! grep -q ,, {corpus}/orders.csv", output: "exit-code" },
  };
  const root = ordersProject({ validators, gates: [statusGate({}, { expect: undefined })] });
  expect((await run(root)).code).toBe(0);
  for (const args of [
    ["check", "gatespike-out"],
    ["run", "--resume"],
    ["run", "--cache", "cache"],
  ]) {
    expect(await gatespike(root, args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("validator-unpinned"),
    });
  }
});
