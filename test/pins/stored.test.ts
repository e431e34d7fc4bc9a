// recorded/project and recorded/fixture were written by 0.1.0, and are never written again.
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOf, gatespike, loadLibrary, read, readJson, recorded } from "./program.js";

const signed = join(recorded, "project/signed");
const figures = [
  ["id-unique", "sensitive", 6, 6],
  ["name-present", "not-sensitive", 2, 5],
  ["price-positive", "sensitive", 4, 4],
];
const changes = [
  ["id-unique", "unchanged"],
  ["name-present", "unchanged"],
  ["price-positive", "improved"],
];
const missedDefect = "1ce052317432";
const caughtDefect = "75e5569d8ff0";

const figuresOf = (report) => report.gates.map(({ id, status, hits, replayed }) => [id, status, hits, replayed]);
const changesOf = (gates) => gates.map(({ gate, change }) => [gate, change]);
const json = async (cwd: string, args: string[], code = 0) =>
  JSON.parse(await gatespike(cwd, [...args, "--json"], code));

test("verify accepts the signed run and its baseline, but no missing signature or changed byte", async () => {
  const project = copyOf("project");
  await gatespike(project, ["verify", "signed", "--key", "signer.pub"]);
  await gatespike(project, ["verify", "baseline"]);
  await gatespike(project, ["verify", "baseline", "--key", "signer.pub"], 4);
  appendFileSync(join(project, "signed/report.md"), "\n");
  await gatespike(project, ["verify", "signed", "--key", "signer.pub"], 4);
});

test("check promotes the signed run, until the data changes", async () => {
  const project = copyOf("project");
  await gatespike(project, ["check", "signed", "--key", "signer.pub"]);
  appendFileSync(join(project, "data/items.csv"), "13,item 13,1.50\n");
  await gatespike(project, ["check", "signed", "--key", "signer.pub"], 4);
});

test("report gives the stored figures, with the waiver and the baseline", async () => {
  const report = await json(copyOf("project"), ["report", "signed"]);
  expect([report.verdict, figuresOf(report), changesOf(report.baseline)]).toEqual(["pass", figures, changes]);
  expect(report.gates[0].decoys).toMatchObject({ replayed: 4, fired: 0 });
  expect(report.gates[1]).toMatchObject({ blocking: false, waiver: { until: "2999-12-31", active: true } });
});

test("readReport opens both runs", async () => {
  const { readReport } = await loadLibrary();
  const project = copyOf("project");
  const now = await readReport(join(project, "signed/report.json"));
  expect([now.verdict, figuresOf(now), now.gate("name-present").recall]).toEqual(["pass", figures, 0.4]);
  const before = await readReport(join(project, "baseline/report.json"));
  expect([before.verdict, before.gate("price-positive").recall]).toEqual(["blocked", 0.25]);
});

test("show finds a stored defect, and replay makes it again", async () => {
  const project = copyOf("project");
  expect(await gatespike(project, ["show", missedDefect, "--out", "signed"])).toContain("item 6");
  await gatespike(project, ["replay", missedDefect, "--out", "signed"], 1);
  await gatespike(project, ["replay", caughtDefect, "--out", "signed", "--keep", "kept"]);
  expect(read(project, "kept/items.csv")).toBe(read(project, "data/items.csv").replace("\n3,", "\n6,"));
});

test("diff compares the two runs, either way", async () => {
  const project = copyOf("project");
  expect(changesOf((await json(project, ["diff", "baseline", "signed"])).gates)).toEqual(changes);
  const worse = (await json(project, ["diff", "signed", "baseline"], 1)).gates[2];
  expect([worse.change, worse.defects.length]).toEqual(["regressed", 3]);
});

test("a new run takes the stored baseline, and replays the same defects", async () => {
  const project = copyOf("project");
  const report = await json(project, ["run", "--jobs", "1", "--baseline", "baseline", "--out", "new"]);
  expect([figuresOf(report), changesOf(report.baseline)]).toEqual([figures, changes]);
  expect(read(project, "new/replays.jsonl")).toBe(read(signed, "replays.jsonl"));
});

test("merge joins the shards, and refuses a set that lacks one", async () => {
  const project = copyOf("project");
  const report = await json(project, [
    "merge",
    "shards/1",
    "shards/2",
    "shards/3",
    "--baseline",
    "signed",
    "--out",
    "all",
  ]);
  expect(figuresOf(report)).toEqual(figures);
  expect(changesOf(report.baseline)).toEqual(changes.map(([gate]) => [gate, "unchanged"]));
  expect(read(project, "all/replays.jsonl")).toBe(read(signed, "replays.jsonl"));
  await gatespike(project, ["merge", "shards/1", "shards/3", "--out", "some"], 4);
});

test("a run resumes from the journal that was cut in mid-line", async () => {
  const project = copyOf("project");
  expect(read(project, "cut/journal.jsonl").endsWith("\n")).toBe(false);
  await gatespike(project, ["run", "--jobs", "1", "--resume", "--out", "cut"]);
  // A whole run makes 41 calls, and the journal holds 17 whole answers.
  expect(read(project, "calls.log").length).toBe(41 - 17);
  expect(figuresOf(readJson(project, "cut/report.json"))).toEqual(figures);
  expect(read(project, "cut/replays.jsonl")).toBe(read(signed, "replays.jsonl"));
  expect(existsSync(join(project, "cut/journal.jsonl"))).toBe(false);
});

test("score opens the pinned fixture and its recorded run, until a label changes", async () => {
  const fixture = copyOf("fixture");
  const score = ["score", "fixture.yaml", "--run", "run.jsonl"];
  expect(await json(fixture, score)).toMatchObject({
    verdict: "pass",
    bound: true,
    discovery: { truePositives: 2, falsePositives: 2, falseNegatives: 1, recall: 2 / 3, precision: 0.5 },
    rails: { correctAllows: 1, correctRefusals: 1, overRefusals: 1, escapes: 0 },
  });
  writeFileSync(join(fixture, "fixture.yaml"), read(fixture, "fixture.yaml").replace("row 7", "row 8"));
  await gatespike(fixture, score, 4);
});

test("pinning the fixture again changes no byte", async () => {
  const fixture = copyOf("fixture");
  await gatespike(fixture, ["pin", "fixture.yaml"]);
  expect(read(fixture, "fixture.yaml")).toBe(read(recorded, "fixture/fixture.yaml"));
});
