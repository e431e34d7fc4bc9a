import { expect, test } from "vitest";
import { callsOf, replaysToPass, samplingFor } from "../../src/init/sampling.js";
import { soundStage, stagesOf } from "../../src/plan/stages.js";
import { gateInterval } from "../../src/results/interval.js";
import { catching, simulate, tolerating } from "../support/simulate.js";

const sampling = { densities: [0.05, 0.25], instances: 2, replayLimit: 50 };
const rows = 2000;

async function callsMade(validator, settings) {
  const { calls } = await simulate(validator, { ...sampling, ...settings }, { rows });
  return calls.filter((kind) => ["replay", "dose", "again"].includes(kind)).length;
}

test.each([0.5, 0.9])(
  "a sound gate makes the calls that were reckoned, at floor %d",
  async (floor) => {
    const reckoned = callsOf({ sites: rows }, sampling, { staged: true, floor }).calls;
    expect(await callsMade(catching(), { version: 2, floor })).toBe(reckoned);
  },
);

test("so does one with a tolerance", async () => {
  const gate = { sites: rows, claim: { tolerance: { share: 0.05 } } };
  const made = await callsMade(tolerating(0.05), { version: 2, densities: [0.025, 0.1] });
  expect(made).toBe(callsOf(gate, sampling).calls);
});

test.each([
  ["mixed", { sites: rows, isMixed: true }, 2],
  ["fixed", { sites: rows }, 1],
])("a %s gate replays its whole draw, but for defects drawn twice", async (_, gate, version) => {
  const { calls } = callsOf(gate, sampling, { staged: version === 2, floor: 0.5 });
  const made = await callsMade(
    catching((row) => row % 2 === 0),
    { version },
  );
  expect(calls).toBe(200 + 4 + 5);
  expect(made).toBeLessThanOrEqual(calls);
  expect(made).toBeGreaterThan(0.9 * calls);
});

test("staged gates keep their limits while the sound ones, and any one that leaks, fit in a minute", () => {
  const workload = (call, count) => [
    {
      found: { cost: { start: 0, call, cells: 0 } },
      gates: Array(count).fill({ sites: 5000 }),
      cells: 0,
    },
  ];
  expect(samplingFor(workload(100, 40))).toMatchObject({ replayLimit: 100, seconds: 44.2 });
  expect(samplingFor(workload(100, 40), { staged: false, floor: 0.5 }).instances).toBe(2);
  expect(samplingFor(workload(1000, 1))).toMatchObject({ replayLimit: 10, seconds: 13 });
});

test("any draw that is enough for a fixed gate to pass is enough for a staged one", () => {
  for (const floor of [0.1, 0.5, 0.68, 0.7, 0.8, 0.9, 0.95, 0.99]) {
    for (let drawn = replaysToPass(floor, 5000); drawn < 500; drawn++) {
      const stages = stagesOf([], drawn, floor);
      const replayed = soundStage(stages, floor);
      const [low] = gateInterval({ stages, floor }, { hits: replayed, replayed });
      expect(low, `${drawn} at ${floor}`).toBeGreaterThanOrEqual(floor);
    }
  }
});
