import { expect, test } from "vitest";
import { callKey, callsOf, pairsOf, shardCalls, unreadCall } from "../../src/plan/calls.js";
import { outlineOf } from "../../src/plan/outline.js";
import { statusGate } from "../support/orders.js";
import { catching, planned, simulate } from "../support/simulate.js";

const gate = {
  id: "g",
  defects: [
    { id: "a", site: 9 },
    { id: "b", site: 2 },
    { id: "c", site: 5 },
  ],
  arms: [
    { count: 1, instances: [{ seed: "s1", defects: ["c"] }] },
    { count: 2, instances: [{ seed: "s2", defects: ["a", "b"] }] },
  ],
  decoys: [{ id: "d" }],
};

test("jobs go along the file, then doses, decoys and repeats, and shards take them in turn", () => {
  const keys =
    "replay:b:g replay:c:g replay:a:g dose:s2:g decoy:d:g again:a:g again:b:g again:c:g".split(" ");
  expect(callsOf(gate).map(callKey)).toEqual(keys);
  expect(callKey(unreadCall(gate))).toBe("unread::g");
  expect([...shardCalls({ gates: [gate] }, { index: 2, of: 3 })]).toEqual([
    keys[1],
    keys[4],
    keys[7],
  ]);
});

test("a gate without defects has no jobs, not even its decoys", () => {
  expect(callsOf({ ...gate, defects: [], arms: [] })).toEqual([]);
});

test("pairs are sorted, each with its gates", () => {
  const gates = ["wa", "vb", "va", "vb"].map(([validator, corpus], id) => ({
    id,
    validator,
    corpus,
  }));
  expect(pairsOf({ gates })).toEqual([
    { validator: "v", corpus: "a", gates: [gates[2]] },
    { validator: "v", corpus: "b", gates: [gates[1], gates[3]] },
    { validator: "w", corpus: "a", gates: [gates[0]] },
  ]);
});

test("the outline counts two controls for each validator and corpus", async () => {
  const validators = { v: { module: "./checks.mjs" }, w: { module: "./checks.mjs" } };
  const gates = ["v", "w"].map((id) => statusGate({ id, validator: id }));
  expect((await outlineOf((await planned({ validators, gates })).project)).controls).toBe(4);
});

test("the outline gives each arm and refusal, and counts the calls that a run makes", async () => {
  const gates = [
    statusGate(
      { id: "a", densities: [0.01, 0.1, 1], replayLimit: 4 },
      { use: "duplicate-key", field: "id" },
    ),
    statusGate({ id: "b", densities: [1], decoys: [{ use: "line-ends" }] }),
    statusGate({ id: "c", densities: [0.01] }),
    statusGate({ id: "d", where: { status: "lost" } }),
  ];
  const outline = await outlineOf((await planned({ gates }, { rows: 10 })).project);
  const [a, b, c, d] = outline.gates;
  const arm = (density, figures) => ({ id: `a@${density}`, requestedDensity: density, ...figures });
  expect(a.arms).toEqual([
    arm(0.01, { count: 0, refusal: "density-unrealisable" }),
    arm(0.1, { realisedDensity: 0.1, count: 1, injected: 2, replayed: 2, unrealisableDoses: 0 }),
    arm(1, {
      realisedDensity: 1,
      count: 10,
      injected: 20,
      replayed: 8,
      unrealisableDoses: 2,
      doseRefusal: "dose-unrealisable",
    }),
  ]);
  expect(b).toMatchObject({
    id: "b",
    file: "orders.csv",
    sites: 10,
    defects: 10,
    decoys: 1,
    calls: 18,
    refusal: undefined,
  });
  expect([c.refusal, d.refusal, d.arms]).toEqual(["density-unrealisable", "no-eligible-sites", []]);
  const validator = (view) =>
    view.gate === "a" ? { rejected: true, blockers: [{ code: "EMPTY" }] } : catching()(view);
  const { calls } = await simulate(validator, { gates }, { rows: 10 });
  expect([outline.seed, outline.controls, outline.calls]).toEqual(["0", 2, calls.length]);
});
