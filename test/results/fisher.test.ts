import fc from "fast-check";
import { expect, test } from "vitest";
import { fisherLess, logFisherLess } from "../../src/results/fisher.js";

const factorials = [1n];
for (let n = 1n; n <= 480n; n++) factorials.push(factorials.at(-1) * n);
const choose = (n, k) => (k < 0 || k > n ? 0n : factorials[n] / factorials[k] / factorials[n - k]);

function exactly(a, b) {
  const hits = a.hits + b.hits;
  let ways = 0n;
  for (let own = 0; own <= a.hits; own++)
    ways += choose(a.replayed, own) * choose(b.replayed, hits - own);
  return Number(ways) / Number(choose(a.replayed + b.replayed, hits));
}

const tally = fc
  .tuple(fc.nat(120), fc.nat(120))
  .map(([hits, misses]) => ({ replayed: hits + misses, hits }));

test("the lady tasting tea has one chance in 70", () => {
  expect(fisherLess({ replayed: 4, hits: 0 }, { replayed: 4, hits: 4 })).toBeCloseTo(1 / 70, 12);
  expect(fisherLess({ replayed: 4, hits: 1 }, { replayed: 4, hits: 3 })).toBeCloseTo(17 / 70, 12);
  expect(fisherLess({ replayed: 4, hits: 3 }, { replayed: 4, hits: 1 })).toBeCloseTo(69 / 70, 12);
});

test("agrees with the sum in whole numbers", () => {
  fc.assert(
    fc.property(tally, tally, (a, b) => {
      expect(fisherLess(a, b) / exactly(a, b)).toBeCloseTo(1, 9);
    }),
    { numRuns: 200 },
  );
});

test("an empty side is no evidence", () => {
  expect(fisherLess({ replayed: 0, hits: 0 }, { replayed: 9, hits: 9 })).toBe(1);
  expect(fisherLess({ replayed: 9, hits: 0 }, { replayed: 0, hits: 0 })).toBe(1);
});

test("large tables neither overflow nor lose their order", () => {
  const all = { replayed: 50_000, hits: 50_000 };
  const none = { replayed: 50_000, hits: 0 };
  expect(fisherLess({ replayed: 50_000, hits: 49_000 }, { replayed: 50_000, hits: 10 })).toBe(1);
  expect(logFisherLess(none, all)).toBeLessThan(logFisherLess({ ...none, hits: 1 }, all));
  expect(logFisherLess(none, all)).toBeGreaterThan(-1e5);
});
