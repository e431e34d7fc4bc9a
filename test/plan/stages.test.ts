import { expect, test } from "vitest";
import { drawToleranceDose } from "../../src/plan/arms.js";
import {
  callKey,
  callsOf,
  countCalls,
  doseCount,
  pairCall,
  shardCalls,
} from "../../src/plan/calls.js";
import { countAbove } from "../../src/plan/density.js";
import { outlineOf } from "../../src/plan/outline.js";
import { repeatsOf, soundStage, stagesOf, upToStage } from "../../src/plan/stages.js";
import { statusGate } from "../support/orders.js";
import { armOf, gateOf, upTo } from "../support/recorded.js";
import { catching, planned, simulate } from "../support/simulate.js";

test.each([
  [1, 200, 0.5, [12, 60, 200]],
  [1, 200, 0.9, [12, 44, 60, 200]],
  [1, 200, 0.05, [12, 60, 90, 200]],
  [1, 200, 1, [12, 60, 200]],
  [1, 60, 0.5, [12, 60]],
  [1, 12, 0.5, [12]],
  [20, 200, 0.5, [20, 60, 200]],
  [70, 200, 0.5, [70, 200]],
])("%i instances and %i defects under a floor of %d have stages", (heads, drawn, floor, stages) => {
  const arms = [armOf("a", 2, ...upTo(heads).map((site) => [site, 99]), [1])];
  expect(stagesOf(arms, drawn, floor)).toEqual(stages);
});

test("a sound gate ends at the first stage that can pass, or else at the last", () => {
  const floors = [0.5, 0.01 ** (1 / 12), 0.9, 1];
  expect(floors.map((floor) => soundStage([12, 44, 60], floor))).toEqual([12, 12, 44, 60]);
  expect([repeatsOf(24, true), repeatsOf(7, false)]).toEqual([2, 4]);
});

test("a stage takes a defect of each instance in turn, across the arms", () => {
  const arms = [armOf("a", 3, [1, 2, 3], [4]), armOf("b", 3, [1, 5, 6], [7, 8, 9])];
  const decoys = [..."xxxxyx"].map((use, id) => ({ id, use }));
  const gate = gateOf(9, { arms, decoys, traits: [{}] });
  const taken = (size) =>
    upToStage(gate, size).arms.flatMap(({ instances }) =>
      instances.map(({ defects }) => defects.length),
    );
  expect([1, 3, 4, 5, 6, 7].map(taken)).toEqual([
    [1, 1, 1, 1],
    [1, 1, 1, 1],
    [2, 1, 1, 1],
    [2, 1, 2, 1],
    [2, 1, 2, 2],
    [3, 1, 2, 2],
  ]);
  const cut = upToStage(gate, 3);
  expect([cut.defects.map(({ site }) => site), cut.traits]).toEqual([[1, 4, 7], []]);
  expect(cut.decoys.map(({ id }) => id)).toEqual([0, 1, 2, 4]);
  expect(upToStage(gate, 9)).toBe(gate);
});

test("a staged gate goes to one shard whole", () => {
  const gates = [gateOf(2, { id: "x", stages: [2] }), gateOf(2, { id: "y", stages: [2] })];
  const keys = shardCalls({ gates: [...gates, gateOf(1)] }, { index: 2, of: 2 });
  expect([...keys]).toEqual(["again:d1:g", ...callsOf(gates[1]).map(callKey)]);
});

test("rechecks, doses at the tolerance and harmless edits are calls, and each dose has its size", () => {
  const gate = gateOf(1, {
    arms: [armOf("a", 3, [1], [1]), armOf("b", 9, [1])],
    rechecks: [{ rows: "4,2" }],
    toleranceDose: { count: 5, seeds: ["t"] },
    harmless: [{ id: "h" }],
    repeats: 0,
  });
  expect(callsOf(gate).map(callKey).join(" ")).toBe(
    "replay:d1:g recheck:4,2:g dose:a0:g dose:a1:g dose:b0:g dose:t:g decoy:h:g",
  );
  expect([countCalls(gate), callKey(pairCall(gate))]).toEqual([7, "dose:pair:g"]);
  const sizes = ["a1", "b0", "t", "pair", "none"].map((seed) => doseCount(gate, seed));
  expect(sizes).toEqual([3, 9, 5, 2, undefined]);
});

test("the dose at a tolerance is the smallest above it, and one defect needs no run of its own", () => {
  expect([0.1, 0.104, 0.106, 0].map((share) => countAbove(share, 100))).toEqual([11, 11, 11, 1]);
  const maker = { owner: "g", sites: upTo(100) };
  const dose = (share) => drawToleranceDose(String, maker, { seed: "s", instances: 2 }, share);
  expect(dose(0.01)).toEqual({ count: 2, seeds: ["s,0,g@tolerance", "s,1,g@tolerance"] });
  expect(dose(0.001)).toEqual({ count: 1, seeds: [] });
});

test("the outline of a staged run counts the calls that sound gates then make", async () => {
  const gates = [
    statusGate({ id: "a", densities: [0.5] }),
    statusGate({ id: "b" }, { expect: { any: true } }),
    statusGate({ id: "c", sampling: "fixed" }),
  ];
  const settings = { version: 2, gates };
  const outline = await outlineOf((await planned(settings)).project);
  expect(outline.callsIfSound).toBe((await simulate(catching(), settings)).calls.length);
  expect(outline.callsIfSound).toBeLessThan(outline.calls);
  expect(outline.gates.map(({ decoys }) => decoys)).toEqual([undefined, 4, undefined]);
  expect((await outlineOf((await planned()).project)).callsIfSound).toBeUndefined();
});

test("a dose that cannot be made is no call", async () => {
  const gates = [statusGate({ densities: [1] }, { use: "duplicate-key", field: "id" })];
  const { project } = await planned({ version: 2, gates }, { rows: 5 });
  const [gate] = (await outlineOf(project)).gates;
  expect(gate.callsIfSound).toBe(gate.defects + 1);
});
