import { expect, test } from "vitest";
import { compareRuns } from "../../src/results/baseline/compare.js";
import { baselineSchema } from "../../src/results/baseline/outcomes.js";
import { statusGate } from "../support/orders.js";
import { catching, crash, simulate } from "../support/simulate.js";

const weakened = catching((row) => row % 5 > 0);

test("a gate that misses what it caught blocks above the floor, and the defects are named", async () => {
  const { report, gate, replays, codes } = await simulate(
    weakened,
    {},
    { baseline: await simulate(catching()) },
  );
  expect([gate.status, report.verdict, codes]).toEqual([
    "sensitive",
    "blocked",
    ["gate-leaks", "regressed"],
  ]);
  const missed = new Set(
    replays.filter(({ outcome }) => outcome === "miss").map(({ defect }) => defect),
  );
  expect(report.baseline).toMatchObject([{ gate: "status", change: "regressed" }]);
  expect(report.baseline[0].defects).toEqual(
    [...missed]
      .sort()
      .map((defect) => expect.objectContaining({ defect, was: "hit", now: "miss" })),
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
    expect([report.verdict, report.baseline.map((gate) => gate.change)]).toEqual([
      "pass",
      ["new", change],
    ]);
  }
});

test("a baseline is read back whole, with the digest of its data", async () => {
  const { outcomes, plan } = await simulate(weakened);
  expect([baselineSchema.parse(outcomes), outcomes[0].data]).toEqual([
    outcomes,
    plan.corpora[0].digest,
  ]);
});

test("only the gate that regressed blocks", async () => {
  const gates = [statusGate({ id: "a" }), statusGate({ id: "b" })];
  const validator = (view) => (view.gate === "b" ? weakened : catching())(view);
  const { report } = await simulate(
    validator,
    { gates },
    { baseline: await simulate(catching(), { gates }) },
  );
  expect(report.gates.map(({ blocking }) => blocking)).toEqual([false, true]);
  expect(report.gates[1].findings.at(-1)).toEqual({
    code: "regressed",
    blocking: true,
    message: report.baseline[1].message,
  });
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
  expect(retired.report).toMatchObject({
    verdict: "pass",
    baseline: [{ gate: "old", change: "retired" }, {}],
  });
  const skipped = await simulate(catching(), { gates }, { baseline, gates: ["status"] });
  expect([skipped.report.verdict, skipped.report.baseline.length]).toEqual(["pass", 1]);
});

test("a gate that was withheld on either side is not compared", async () => {
  const [sound, withheld] = [await simulate(catching()), await simulate(() => crash())];
  const after = async (validator, baseline) =>
    (await simulate(validator, {}, { baseline })).report.baseline;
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
  compareRuns(runOf("a", old), runOf("b", now), { retired: [], skippedGates: [] }).map(
    ({ change }) => change,
  );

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
  expect(changes(sound, { ...sound, a: [15, 20] })).toEqual([
    "inconclusive",
    "unchanged",
    "unchanged",
  ]);
  expect(changes(sound, { ...sound, a: [15, 20], b: [5, 20] })).toEqual([
    "regressed",
    "regressed",
    "unchanged",
  ]);
  expect(changes(sound, { a: [15, 20], b: [15, 20], c: [15, 20] })).toEqual([
    "inconclusive",
    "inconclusive",
    "inconclusive",
  ]);
});

const outcomes = { h: "hit", m: "miss", e: "error" };
/** One letter a defect, or a space where it was not drawn. */
const lettered = (letters, data = "a") => [
  {
    gate: "g",
    data,
    defects: [...letters].flatMap((at, id) =>
      at === " " ? [] : { id: `${id}`, file: "f", outcome: outcomes[at] },
    ),
  },
];
const compared = (old, now, retired = []) => compareRuns(old, now, { retired, skippedGates: [] });

test.each([
  ["hm", "hm", "unchanged", "It catches the same defects.", undefined],
  ["hm", "he", "unchanged", "It catches the same defects.", ["1"]],
  ["mme", "hem", "improved", "It now catches 1 defect that it missed.", ["0", "1", "2"]],
  ["hhm", "meh", "regressed", "It now misses 2 defects that it caught.", ["0", "1", "2"]],
  [
    "hm ",
    " hh",
    "unchanged",
    "The draw changed. Recall was 50% (1 of 2), and is 100% (2 of 2).",
    ["1"],
  ],
  [
    "hh ",
    " hm",
    "inconclusive",
    "The draw changed. Recall was 100% (2 of 2), and is 50% (1 of 2). The fall is inconclusive.",
    undefined,
  ],
])("on the same data, %j and then %j is %s", (old, now, change, message, defects) => {
  const [found] = compared(lettered(old), lettered(now));
  expect([found.change, found.message, found.defects?.map(({ defect }) => defect)]).toEqual([
    change,
    message,
    defects,
  ]);
});

test("the words for a changed corpus, and for a gate that is new, retired or removed", () => {
  const message = (...runs) => compared(...runs)[0].message;
  expect(message(lettered("hhhhh"), lettered("mmmmm", "b"))).toBe(
    "The corpus changed. Recall was 100% (5 of 5), and is 0% (0 of 5). The fall is significant.",
  );
  expect([
    message([], lettered("h")),
    message(lettered("h"), [], ["g"]),
    message(lettered("h"), []),
  ]).toEqual(["It is new.", "It is listed under `retired`.", expect.stringContaining("gone now")]);
});

test("a gate that is not tested does not weaken the test of another", () => {
  expect(changes({ a: [20, 20] }, { a: [15, 20], b: [1, 1], c: [1, 1] })).toEqual([
    "regressed",
    "new",
    "new",
  ]);
});

test("on changed data, a defect that is now missed is named and proves nothing", () => {
  const [comparison] = compareRuns(runOf("a", { g: [20, 20] }), runOf("b", { g: [19, 20] }), {
    retired: [],
    skippedGates: [],
  });
  expect(comparison).toMatchObject({
    change: "inconclusive",
    defects: [{ defect: "19", was: "hit", now: "miss" }],
  });
});
