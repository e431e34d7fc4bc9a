import { expect, test } from "vitest";
import { compareRuns } from "../../src/results/baseline.js";
import { statusGate } from "../support/orders.js";
import { catching, crash, simulate } from "../support/simulate.js";

const weakened = catching((row) => row % 5 > 0);

test("a gate that misses what it caught blocks above the floor, and the defects are named", async () => {
  const { report, gate, replays, codes } = await simulate(weakened, {}, { baseline: await simulate(catching()) });
  expect([gate.status, report.verdict, codes]).toEqual(["sensitive", "blocked", ["gate-leaks", "regressed"]]);
  const missed = new Set(replays.filter(({ outcome }) => outcome === "miss").map(({ defect }) => defect));
  expect(report.baseline).toMatchObject([{ gate: "status", change: "regressed" }]);
  expect(report.baseline[0].defects).toEqual(
    [...missed].sort().map((defect) => expect.objectContaining({ defect, was: "hit", now: "miss" })),
  );
});

test("the same, a better and a new gate pass", async () => {
  const baseline = await simulate(weakened);
  const gates = [statusGate(), statusGate({ id: "extra" })];
  for (const [validator, change] of [
    [weakened, "unchanged"],
    [catching(), "improved"],
  ]) {
    const { report } = await simulate(validator, { gates }, { baseline });
    expect([report.verdict, report.baseline.map((gate) => gate.change)]).toEqual(["pass", ["new", change]]);
  }
});

test("a gate that is gone blocks, unless it is retired or only skipped", async () => {
  const gates = [statusGate(), statusGate({ id: "old" })];
  const baseline = await simulate(catching(), { gates });
  const gone = await simulate(catching(), {}, { baseline });
  expect(gone.report).toMatchObject({
    verdict: "blocked",
    findings: [{ gate: "old", code: "gate-removed", blocking: true }],
  });
  const retired = await simulate(catching(), { retired: ["old"] }, { baseline });
  expect(retired.report).toMatchObject({ verdict: "pass", baseline: [{ gate: "old", change: "retired" }, {}] });
  const skipped = await simulate(catching(), { gates }, { baseline, gates: ["status"] });
  expect([skipped.report.verdict, skipped.report.baseline.length]).toEqual(["pass", 1]);
});

test("a gate that was withheld on either side is not compared", async () => {
  const [sound, withheld] = [await simulate(catching()), await simulate(() => crash())];
  const after = async (validator, baseline) => (await simulate(validator, {}, { baseline })).report.baseline;
  expect(await after(weakened, withheld)).toEqual([
    { gate: "status", change: "incomparable", message: "It was not measured in the baseline." },
  ]);
  expect(await after(() => crash(), sound)).toEqual([
    { gate: "status", change: "incomparable", message: "It was not measured in this run." },
  ]);
});

const runOf = (data, tallies) =>
  Object.entries(tallies).map(([gate, [hits, replayed]]) => ({
    gate,
    data,
    defects: Array.from({ length: replayed }, (_, id) => ({
      id: `${id}`,
      file: "f",
      outcome: id < hits ? "hit" : "miss",
    })),
  }));
const changes = (old, now) =>
  compareRuns(runOf("a", old), runOf("b", now), { retired: [], skippedGates: [] }).map(({ change }) => change);

test("on a changed corpus, recalls are compared by Fisher's test", () => {
  // One-sided p: 0.053 for 20/20 against 16/20, and 0.024 against 15/20.
  expect(changes({ g: [20, 20] }, { g: [16, 20] })).toEqual(["inconclusive"]);
  expect(changes({ g: [20, 20] }, { g: [15, 20] })).toEqual(["regressed"]);
  expect(changes({ g: [16, 20] }, { g: [20, 20] })).toEqual(["unchanged"]);
  expect(changes({ g: [15, 20] }, { g: [20, 20] })).toEqual(["improved"]);
  expect(changes({ g: [10, 20] }, { g: [5, 10] })).toEqual(["unchanged"]);
});

test("Holm's correction steps down across the gates that are tested", () => {
  const sound = { a: [20, 20], b: [20, 20], c: [20, 20] };
  expect(changes(sound, { ...sound, a: [15, 20] })).toEqual(["inconclusive", "unchanged", "unchanged"]);
  expect(changes(sound, { ...sound, a: [15, 20], b: [5, 20] })).toEqual(["regressed", "regressed", "unchanged"]);
  expect(changes(sound, { a: [15, 20], b: [15, 20], c: [15, 20] })).toEqual([
    "inconclusive",
    "inconclusive",
    "inconclusive",
  ]);
});
