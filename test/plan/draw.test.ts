import fc from "fast-check";
import { expect, test } from "vitest";
import { drawSites } from "../../src/plan/draw.js";
import { statusGate } from "../support/orders.js";
import { catching, planned, simulate } from "../support/simulate.js";

const sitesOf = (count) => Uint32Array.from({ length: count }, (_, index) => 2 * index + 1);

test("a draw is `count` different sites, and knows which", () => {
  fc.assert(
    fc.property(fc.string(), fc.integer({ min: 1, max: 60 }), fc.nat(), (seed, total, pick) => {
      const [sites, count] = [sitesOf(total), (pick % total) + 1];
      const { rows, isDrawn } = drawSites(seed, sites, count);
      expect(new Set(rows).size).toBe(count);
      expect([...sites].filter(isDrawn)).toEqual([...rows].sort((a, b) => a - b));
      expect(sites).toEqual(sitesOf(total));
    }),
  );
});

test("every site is as likely as another, in each place of the draw", () => {
  const counts = [0, 1, 2].map(() => new Array(10).fill(0));
  for (let seed = 0; seed < 3000; seed++) {
    for (const [place, row] of drawSites(`s${seed}`, sitesOf(10), 3).rows.entries())
      counts[place][(row - 1) / 2]++;
  }
  // 27.9 is the 99.9th percentile of chi-squared with 9 degrees of freedom.
  for (const place of counts)
    expect(place.reduce((sum, n) => sum + (n - 300) ** 2 / 300, 0)).toBeLessThan(27.9);
});

test("a seed keeps drawing the same defects, under the same ids", async () => {
  const gates = [statusGate({}, { use: "duplicate-key", field: "id" })];
  const { plan } = await planned({ seed: "nightly", densities: [0.1], instances: 1, gates });
  const [{ arms, defects }] = plan.gates;
  const drawn = arms[0].instances[0].defects.map((id) =>
    defects.find((defect) => defect.id === id),
  );
  expect(
    drawn.map(({ id, row, after }) => `${id} row ${row} gets ${after}`),
  ).toMatchInlineSnapshot(`
    [
      "afa0dfddced4 row 15 gets 23",
      "6295c2f9c9f0 row 8 gets 12",
      "7e19f22d97cf row 32 gets 30",
      "8044b3f4e383 row 35 gets 23",
    ]
  `);
});

test("adding or reordering densities, instances and gates changes no other arm", async () => {
  const leaky = catching((row) => row % 3 > 0);
  const before = await simulate(leaky);
  const gates = [statusGate({ id: "z" }), statusGate(), statusGate({ id: "a" })];
  const after = await simulate(leaky, { densities: [0.5, 0.25, 0.1], gates });
  expect(after.report.gates.map(({ id }) => id)).toEqual(["a", "status", "z"]);
  expect(after.report.gates[1].arms.slice(0, 2)).toEqual(before.gate.arms);
  expect(after.replays.filter(({ arm }) => /^status@0\.(1|25)$/.test(arm))).toEqual(before.replays);
  const more = await simulate(leaky, { instances: 3 });
  expect(more.replays.filter(({ instance }) => instance !== "2")).toEqual(before.replays);
});

test("replayLimit keeps the first defects of the same draw", async () => {
  const firstInstance = async (replayLimit) =>
    (await planned({ replayLimit })).plan.gates[0].arms[1].instances[0].defects;
  const all = await firstInstance("all");
  expect(all).toHaveLength(10);
  expect(await firstInstance(3)).toEqual(all.slice(0, 3));
});

test("a seed keeps drawing the same decoys", async () => {
  const gates = [statusGate({ decoys: [{ use: "quoted-value", field: "status" }] })];
  const { plan } = await planned({ densities: [0.05], instances: 1, gates });
  expect(plan.gates[0].decoys.map(({ id, row }) => `${id} row ${row}`)).toMatchInlineSnapshot(`
    [
      "9525257147e7 row 35",
      "b1d720f3226d row 30",
    ]
  `);
});
