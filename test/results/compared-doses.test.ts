import { expect, test } from "vitest";
import { mendedLeaks } from "../../src/results/baseline/new-leaks.js";
import { toleranceChange } from "../../src/results/baseline/tolerance.js";
import { keepsTolerance } from "../../src/results/doses.js";
import { packed } from "../../src/results/screening.js";
import { answersOf, armOf, gateOf, hit, replays, silent } from "../support/recorded.js";

const terms = { definitionDigests: {}, definition: {}, tolerance: 0.1 };
const narrowed = { terms: { ...terms, definition: { corpus: { footerRows: 1 } } } };
const run = (more) => ({ gate: "g", edition: 3, data: "monday", terms, ...more });

test.each([
  [true, false, "lost"],
  [false, true, "gained"],
  [true, true, undefined],
  [false, false, undefined],
  [undefined, false, undefined],
  [false, undefined, undefined],
])("a tolerance that was kept: %s, and is kept: %s, is %s", (was, is, change) => {
  const old = run({ keepsTolerance: was });
  expect(toleranceChange(old, run({ keepsTolerance: is }))).toBe(change);
  expect(toleranceChange(old, run({ keepsTolerance: is, ...narrowed }))).toBeUndefined();
});

test("a leak is mended only if the answer to the very same dose names it", () => {
  const old = run({ leaks: [1, 2, 3].map((position) => ({ seed: "a0", position })) });
  const unnamed = { a0: packed([2]) };
  expect(mendedLeaks(old, run({ unnamed }))).toBe(2);
  const unproven = [
    { unnamed, data: "tuesday" },
    { unnamed, ...narrowed },
    { unnamed: { a1: "" } },
    {},
  ];
  expect(unproven.map((now) => mendedLeaks(old, run(now)))).toEqual([0, 0, 0, 0]);
  expect(mendedLeaks(run(), run({ unnamed }))).toBe(0);
});

test("a tolerance of less than one record is kept by the single defects and every larger dose", () => {
  const gate = gateOf(2, {
    sites: 100,
    tolerance: 0.001,
    toleranceDose: { count: 1, instances: [] },
    arms: [armOf("a", 60, [1])],
  });
  const kept = (singles, dose) =>
    keepsTolerance(gate, answersOf({ ...replays(...singles), "dose:a0": dose }));
  expect([kept([hit, hit], hit), kept([hit, silent], hit), kept([hit, hit], silent)]).toEqual([
    true,
    false,
    false,
  ]);
});
