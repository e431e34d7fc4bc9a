import { expect, test } from "vitest";
import { catching, simulate } from "../support/simulate.js";

// An exhaustive run that was flawless may miss none anyway, so these runs leave one site out.
const settings = { densities: [0.98], instances: 1, replayLimit: 40, floor: 0.5 };
const missing = (...rows) => catching((row) => !rows.includes(row));
const comparison = ({ report }) => report.baseline[0];

/** The record of each changed row differs from the first night's. */
function night(validator, baseline, changed = []) {
  const lines = Array.from({ length: 40 }, (_, at) => at + 1).map(
    (row) => `${row},new,${changed.includes(row) ? "FR" : "DE"}\n`,
  );
  const files = { "data/orders.csv": `id,status,country\n${lines.join("")}` };
  return simulate(validator, settings, { baseline, files });
}

test("a lost hit stays a regression when its record changes, while the check still misses", async () => {
  const first = await night(missing(8), await night(catching()));
  const second = await night(missing(8), first, [8]);
  const third = await night(missing(8), second, [8]);
  const mended = await night(catching(), third, [8]);
  expect([first, second, third, mended].map((run) => comparison(run).change)).toEqual([
    "regressed",
    "regressed",
    "regressed",
    "unchanged",
  ]);
  expect(comparison(second)).toMatchObject({
    message:
      "The baseline holds it to an earlier run of its chain. It regressed since then, on a defect that cannot be made again. It misses 1 defect now, and missed none then.",
    defects: [{ row: 8, was: "not known to leak", now: "miss" }],
  });
  expect(mended.outcomes[0].owed).toBeUndefined();
});

test("a miss in a changed record is no regression once the lost hit is caught again", async () => {
  const first = await night(missing(8), await night(catching()));
  expect(comparison(first).change).toBe("regressed");
  expect(comparison(await night(missing(9), first, [9])).change).toBe("inconclusive");
});

test("nor if the check had misses before it regressed", async () => {
  const first = await night(missing(8, 9), await night(missing(9)));
  expect(comparison(first).change).toBe("regressed");
  expect(comparison(await night(missing(9), first, [8])).change).toBe("unchanged");
});
