import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { armDensities, armId, countOf, plainDecimal } from "../../src/plan/density.js";
import { instanceSeed, loadHash } from "../../src/plan/seed.js";
import { wilson } from "../../src/results/interval.js";

describe("known answers", () => {
  test.each([
    ["0.25", 2, 1],
    ["0.25", 10, 3],
    ["0.05", 10, 1],
    ["0.04", 10, 0],
    ["0.01", 99, 1],
    ["0.29", 100, 29],
    ["0.58", 25, 15],
    ["0.29", 50, 15],
    ["0.35", 90, 32],
    ["0.145", 100, 15],
    ["0.285", 100, 29],
    ["0.57", 50, 29],
    ["0.0000005", 1000000, 1],
    ["1", 7, 7],
  ])("%s of %i sites is %i", (density, sites, count) => {
    expect(countOf(Number(density), sites)).toBe(count);
    expect(plainDecimal(Number(density))).toBe(density);
  });

  test.each([
    ["0", "0", "g@0.25", "8365cf5375248c9c", 0.4893812623461969],
    ["nightly", "3", "order-id-unique@0.05", "09cd5e7286f820ec", 0.47715595492644247],
    ["é", "0", "a@1", "29f2affc8ac85348", 0.22991250864792612],
    ["a", "11", "b@0.1", "5a4da45bff6c3dca", 0.06439092418298221],
    ["a1", "1", "b@0.1", "4db666181d6c793a", 0.27905025257512156],
  ])("the seed of %s, %s, %s", async (runSeed, instance, arm, seed, firstRandom) => {
    expect(instanceSeed(await loadHash(), runSeed, instance, arm)).toBe(seed);
    expect(seedrandom(seed)()).toBe(firstRandom);
  });

  test.each([
    [0, 10, [0, 0.277533]],
    [4, 14, [0.117214, 0.546491]],
    [5, 10, [0.236593, 0.763407]],
    [81, 263, [0.255289, 0.36621]],
    [30, 30, [0.886487, 1]],
  ])("the interval of %i in %i", (hits, replayed, [low, high]) => {
    const interval = wilson({ hits, replayed });
    expect(interval[0]).toBeCloseTo(low, 6);
    expect(interval[1]).toBeCloseTo(high, 6);
  });
});

test("an interval ends at exactly 0 and 1", () => {
  for (let replayed = 1; replayed < 200; replayed++) {
    expect([wilson({ hits: 0, replayed })[0], wilson({ hits: replayed, replayed })[1]]).toEqual([
      0, 1,
    ]);
  }
});

test("arms are named in plain decimal, each once and in order, without the control", () => {
  expect([armId("g", 1), armId("g", 0.1), armId("g", 1.25e-7)]).toEqual([
    "g@1",
    "g@0.1",
    "g@0.000000125",
  ]);
  expect(armDensities([0.25, 0, 1, 0.05, 0.25])).toEqual([0.05, 0.25, 1]);
});
