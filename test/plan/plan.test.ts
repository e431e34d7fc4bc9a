import { describe, expect, test } from "vitest";
import { jobKey, jobsOf, pairsOf, shardJobs } from "../../src/plan/jobs.js";
import { outlineOf } from "../../src/plan/outline.js";
import { statusGate } from "../support/orders.js";
import { catching, planned, simulate } from "../support/simulate.js";

const ownCorruptor = (inject, more = "") => ({
  "own.mjs": `export default { name: "own", expect: "EMPTY", ${more} prepare: () => ({ isSite: () => true, inject: ${inject} }) };`,
});
const ownGate = { id: "own", corruptor: { use: "./own.mjs", file: "orders.csv" } };
const emptying = (row = "row") => `{ kind: "set", row: ${row}, field: "status", value: { json: null } }`;

describe("a wrong setting is named with its line, before any validator runs", () => {
  test.each([
    [{ flor: 0.5 }, /gatespike\.yaml:\d+:\d+: flor: unknown key "flor"\. Did you mean "floor"\?/],
    [{ floor: 0 }, /floor: must be above 0, not 0/],
    [{ densities: [0] }, /densities: needs a density above 0/],
    [{ densities: [5] }, /densities\[0\]: must be at most 1, not 5/],
    [{ replayLimit: "none" }, /replayLimit: must be a (whole )?number or "all", not "none"/],
    [{ policy: "every_arm" }, /Did you mean "every-arm"/],
    [{ gates: [] }, /gates: needs a gate/],
    [{ gates: [statusGate(), statusGate()] }, /gates\[1\]\.id: another gate is called "status"/],
    [{ gates: [statusGate({ corpus: "shp" })] }, /unknown corpus "shp"\. Did you mean "shop"/],
    [{ corpora: { shop: { path: "dta" } } }, /corpora\.shop\.path: there is no file or folder/],
    [{ gates: [statusGate({}, { use: "missing-valeu" })] }, /corruptor\.use: .*Did you mean "missing-value"/],
    [{ gates: [statusGate({}, { use: "./none.mjs" })] }, /corruptor\.use: there is no file .*none\.mjs/],
    [{ gates: [statusGate({}, { use: "./checks.mjs" })] }, /checks\.mjs exports no corruptor/],
    [{ gates: [statusGate({}, { use: "quoted-value" })] }, /makes no defect\. List it under this gate's `decoys`/],
    [{ gates: [statusGate({}, { file: "order.csv" })] }, /corruptor\.file: .*Did you mean "orders\.csv"/],
    [{ gates: [statusGate({}, { file: undefined })] }, /corruptor\.file: is missing.*: orders\.csv/],
    [{ gates: [statusGate({}, { field: "staus" })] }, /Did you mean "status"/],
    [{ gates: [statusGate({}, { feild: "status" })] }, /unknown key "feild"\. Did you mean "field"/],
    [{ gates: [statusGate({}, { expect: undefined })] }, /corruptor\.expect: is missing.*gatespike probe status/],
    [{ gates: [statusGate({}, { expect: { code: "A", message: "(" } })] }, /expect\.message: Invalid regular/],
    [{ gates: [statusGate({ where: { stat: "new" } })] }, /where\.stat: .*Did you mean "status"/],
    [{ gates: [statusGate({ where: { id: 1 } }, { use: "dropped-column" })] }, /no records to narrow/],
    [{ gates: [statusGate({ policy: "dosed" })] }, /tolerance: is missing/],
    [{ gates: [statusGate({ tolerance: 0.1 })] }, /tolerance: has no effect/],
    [{ gates: [statusGate({ policy: "dosed", tolerance: 0.25 })] }, /needs a density above the tolerance of 0\.25/],
    [
      { gates: [statusGate({ waiver: { reason: "x", until: "soon" } })] },
      /waiver\.until: must be a date as YYYY-MM-DD/,
    ],
    [
      { gates: [statusGate({ decoys: [{ use: "quoted-value", field: "id", where: { id: 0 } }] })] },
      /decoys\[0\]\.use: .*no site/,
    ],
    [{ validators: { checks: { command: ["node", "{corpus}"], output: "exit-code" } } }, /expect: cannot be met/],
  ])("%j", async (settings, message) => {
    await expect(planned(settings)).rejects.toThrow(message);
  });

  test("an unknown --gate", async () => {
    await expect(planned({}, { gates: ["stat"] })).rejects.toThrow('no gate "stat". Did you mean "status"?');
  });

  test.each([
    ["changes nothing", `(row) => ({ changes: [] })`, /own changed nothing at record/],
    ["throws", `() => { throw new Error("oops"); }`, /the corruptor own threw: oops/],
  ])("a corruptor that %s", async (_, inject, message) => {
    await expect(planned({ gates: [ownGate] }, { files: ownCorruptor(inject) })).rejects.toThrow(message);
  });
});

test.each([
  [{ status: "new" }, 14],
  [{ status: ["new", "paid"] }, 27],
  [{ status: "new", amount: [10, 11, 13] }, 2],
  [{ amount: "10" }, 1],
  [{ status: null }, 0],
])("`where: %j` leaves %i sites", async (where, sites) => {
  for (const gate of [statusGate({ where }), statusGate({}, { where })]) {
    expect((await planned({ gates: [gate] })).plan.gates[0].sites).toBe(sites);
  }
});

test("`where` reads booleans and empty cells as spreadsheets write them", async () => {
  const files = { "data/orders.csv": "id,status,gift\n1,new,TRUE\n2,new,false\n3,new,\n4,new,\n" };
  const sites = async (gift) =>
    (await planned({ gates: [statusGate({ where: { gift } })] }, { files })).plan.gates[0].sites;
  expect([await sites(true), await sites(null), await sites(""), await sites(0)]).toEqual([1, 2, 2, 0]);
});

test("a corruptor with one site is measured at density 1, unless its gate lists densities", async () => {
  const armsOf = async (settings) =>
    (await planned({ gates: [statusGate(settings, { use: "dropped-column" })] })).plan.gates[0].arms;
  expect(await armsOf({})).toMatchObject([{ id: "status@1", count: 1 }]);
  expect(await armsOf({ densities: [0.1] })).toMatchObject([{ id: "status@0.1", count: 0, instances: [] }]);
});

describe("a dose", () => {
  const dosed = async (settings, options) =>
    (await simulate(catching(), settings, options)).gate.arms.map((arm) => arm.dosed);

  test("holds all `count` defects, whatever replayLimit is", async () => {
    const sizes = [];
    const validator = (view) => {
      if (view.kind === "dose") sizes.push(view.empty.length);
      return catching()(view);
    };
    await simulate(validator, { replayLimit: 1 });
    expect(sizes).toEqual([4, 4, 10, 10]);
  });

  test("is refused when it leaves no donor alone", async () => {
    const gates = [statusGate({ densities: [0.5, 1] }, { use: "duplicate-key", field: "id" })];
    expect(await dosed({ gates })).toMatchObject([{ runs: 2 }, { refusal: { code: "dose-unrealisable" } }]);
  });

  test("is refused when its defects change one place", async () => {
    const files = ownCorruptor(
      `(row) => ({ changes: [{ kind: "set", row: 1, field: "id", value: { text: "x" + row } }] })`,
    );
    const [{ refusal }] = await dosed({ gates: [ownGate] }, { files });
    expect(refusal.message).toBe("These 4 defects cannot stand together: two of them change the same place.");
  });

  test("of one defect is that defect's replay", async () => {
    const files = ownCorruptor(`(row) => ({ changes: [${emptying()}] })`);
    const { gate, calls } = await simulate(catching(), { densities: [0.025], gates: [ownGate] }, { files });
    expect([gate.arms[0].dosed, calls.includes("dose")]).toEqual([{ runs: 2, caught: 2 }, false]);
  });
});

test("shards share out every job once, and the outline counts the calls that a run makes", async () => {
  const settings = {
    gates: [statusGate({ decoys: [{ use: "quoted-value", field: "status" }] }), statusGate({ id: "b" })],
  };
  const run = await planned(settings);
  const all = run.plan.gates.flatMap(jobsOf).map(jobKey);
  const shards = [1, 2, 3].map((index) => [...shardJobs(run.plan, { index, of: 3 })]);
  expect(shards.flat().sort()).toEqual(all.toSorted());
  expect(Math.max(...shards.map(({ length }) => length))).toBe(Math.ceil(all.length / 3));
  expect(pairsOf(run.plan)).toMatchObject([
    { validator: "checks", corpus: "shop", gates: [{ id: "b" }, { id: "status" }] },
  ]);
  expect(outlineOf(run).calls).toBe((await simulate(catching(), settings)).calls.length);
});
