import { describe, expect, test } from "vitest";
import { expectationOf } from "../../src/plan/expectation.js";
import { statusGate } from "../support/orders.js";
import { catching, ownCorruptor, ownGate, planned, simulate } from "../support/simulate.js";

const emptying = (row = "row") =>
  `{ kind: "set", row: ${row}, field: "status", value: { json: null } }`;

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
    [
      { gates: [statusGate({}, { use: "missing-valeu" })] },
      /corruptor\.use: .*Did you mean "missing-value"/,
    ],
    [
      { gates: [statusGate({}, { use: "./none.mjs" })] },
      /corruptor\.use: there is no file .*none\.mjs/,
    ],
    [{ gates: [statusGate({}, { use: "./checks.mjs" })] }, /checks\.mjs exports no corruptor/],
    [
      { gates: [statusGate({}, { use: "quoted-value" })] },
      /corruptor\.use: quoted-value makes no defect\. List it under this gate's `decoys`/,
    ],
    [
      { gates: [statusGate({}, { file: "order.csv" })] },
      /corruptor\.file: .*Did you mean "orders\.csv"/,
    ],
    [
      { gates: [statusGate({}, { file: undefined })] },
      /corruptor\.file: is missing.*: orders\.csv/,
    ],
    [{ gates: [statusGate({}, { field: "staus" })] }, /^(?!.*threw).*Did you mean "status"/],
    [
      { gates: [statusGate({}, { feild: "status" })] },
      /unknown key "feild"\. Did you mean "field"/,
    ],
    [
      { gates: [statusGate({}, { expect: undefined })] },
      /corruptor\.expect: is missing.*gatespike probe status/,
    ],
    [
      { gates: [statusGate({}, { expect: { code: "A", message: "(" } })] },
      /expect\.message: Invalid regular/,
    ],
    [{ gates: [statusGate({ where: { stat: "new" } })] }, /where\.stat: .*Did you mean "status"/],
    [
      { gates: [statusGate({ where: { id: 1 } }, { use: "dropped-column" })] },
      /where: dropped-column .* no records to narrow/,
    ],
    [{ gates: [statusGate({ policy: "dosed" })] }, /tolerance: is missing/],
    [{ gates: [statusGate({ tolerance: 0.1 })] }, /tolerance: has no effect/],
    [
      { gates: [statusGate({ policy: "dosed", tolerance: 0.25 })] },
      /gates\[0\]\.densities: .* needs a density above the tolerance of 0\.25/,
    ],
    [
      { gates: [statusGate({ waiver: { reason: "x", until: "soon" } })] },
      /waiver\.until: must be a date as YYYY-MM-DD/,
    ],
    [
      { gates: [statusGate({ decoys: [{ use: "quoted-value", field: "id", where: { id: 0 } }] })] },
      /decoys\[0\]\.use: .*no site in orders\.csv/,
    ],
    [
      { validators: { checks: { command: ["node", "{corpus}"], output: "exit-code" } } },
      /expect: cannot be met: .* only blocker is `rejected`/,
    ],
  ])("%j", async (settings, message) => {
    await expect(planned(settings)).rejects.toThrow(message);
  });

  test("an unknown --gate", async () => {
    await expect(planned({}, { gates: ["stat"] })).rejects.toThrow(
      'no gate "stat". Did you mean "status"?',
    );
  });

  test.each([
    ["changes nothing", `(row) => ({ changes: [] })`, /own changed nothing at record/],
    [
      "throws",
      `() => { throw new Error("oops"); }`,
      /corruptor\.use: the corruptor own threw: oops/,
    ],
  ])("a corruptor that %s", async (_, inject, message) => {
    const fault = await planned({ gates: [ownGate] }, { files: ownCorruptor(inject) }).catch(
      (error) => error,
    );
    expect(fault.message).toMatch(message);
  });
});

test.each([
  [{ status: "new" }, 14],
  [{ status: ["new", "paid"] }, 27],
  [{ status: "new", amount: [10, 11, 13] }, 2],
  [{ amount: "10" }, 1],
  [{ status: "NEW" }, 0],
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
  expect([await sites("TRUE"), await sites("true")]).toEqual([1, 0]);
  expect([await sites(true), await sites(null), await sites(""), await sites(0)]).toEqual([
    1, 2, 2, 0,
  ]);
});

test("a corruptor with one site is measured at density 1, unless its gate lists densities", async () => {
  const armsOf = async (settings) =>
    (await planned({ gates: [statusGate(settings, { use: "dropped-column" })] })).plan.gates[0]
      .arms;
  expect(await armsOf({})).toMatchObject([{ id: "status@1", count: 1 }]);
  expect(await armsOf({ densities: [0.1] })).toMatchObject([
    { id: "status@0.1", count: 0, instances: [] },
  ]);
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
    expect(await dosed({ gates })).toMatchObject([
      { runs: 2 },
      { refusal: { code: "dose-unrealisable" } },
    ]);
  });

  test("is refused when its defects change one place", async () => {
    const files = ownCorruptor(
      `(row) => ({ changes: [{ kind: "set", row: 1, field: "id", value: { text: "x" + row } }] })`,
    );
    const [{ refusal }] = await dosed({ gates: [ownGate] }, { files });
    expect(refusal.message).toBe(
      "These 4 defects cannot stand together: two of them change the same place.",
    );
  });

  test("of one defect is that defect's replay", async () => {
    const files = ownCorruptor(`(row) => ({ changes: [${emptying()}] })`);
    const { gate, calls } = await simulate(
      catching(),
      { densities: [0.025], gates: [ownGate] },
      { files },
    );
    expect([gate.arms[0].dosed, calls.includes("dose")]).toEqual([{ runs: 2, caught: 2 }, false]);
  });
});

test("under exit-code, `expect` can only be a bare `rejected`", () => {
  const config = { corpora: { shop: {} }, validators: { checks: {} } };
  const written = (expected) => () =>
    expectationOf(config, { corruptor: { expect: expected } }, {}, false);
  expect(written({ any: true })()).toEqual({ code: "rejected" });
  expect(written({ code: "rejected" })()).toEqual({ code: "rejected" });
  expect(written({ code: "rejected", sameRow: true })).toThrow("cannot be met");
});

test("a tolerance needs a density above it, requested or realised, unless there is no site", async () => {
  const toleranceOf = async (gate) =>
    (await planned({ tolerance: 0.1, policy: "dosed", gates: [statusGate(gate)] }, { rows: 15 }))
      .plan.gates[0].tolerance;
  expect(await toleranceOf({ densities: [0.05, 0.1] })).toBe(0.1);
  expect(await toleranceOf({ where: { status: "lost" } })).toBe(0.1);
  expect(await toleranceOf({ policy: "overall" })).toBeUndefined();
});

test("a gate's digest follows its corruptor's module and its decoys, and not its sampling", async () => {
  const digest = async (gate, comment = "") => {
    const files = ownCorruptor(`(row) => ({ changes: [${emptying()}] }) /* ${comment} */`);
    return (await planned({ gates: [{ ...ownGate, ...gate }] }, { files })).plan.gates[0].digest;
  };
  const plain = await digest({});
  const others = [
    await digest({}, "edited"),
    await digest({ decoys: [{ use: "line-ends" }] }),
    await digest({ instances: 1 }),
  ];
  expect(others.map((other) => other === plain)).toEqual([false, false, true]);
});

test("the plan keeps defects in the order of their ids, and under redact no value", async () => {
  const [plain] = (await planned()).plan.gates;
  const ids = plain.defects.map(({ id }) => id);
  expect([ids, plain.documents, plain.decoys]).toEqual([ids.toSorted(), undefined, undefined]);
  const [redacted] = (await planned({ redact: true })).plan.gates;
  expect(redacted.defects).toStrictEqual(
    plain.defects.map(({ before: _before, after: _after, ...place }) => place),
  );
});

test("the fields that a corruptor does not declare are those that its defects show", async () => {
  const files =
    ownCorruptor(`(row) => ({ changes: [${emptying()}, { kind: "set", row, field: "id", value: { text: "x" } }],
    field: [undefined, "z", "m", "a"][row % 4] })`);
  const { plan } = await planned({ gates: [ownGate], densities: [1] }, { files, rows: 12 });
  expect(plan.gates[0].touchedFields).toEqual(["a", "m", "z"]);
});

test("the plan lists its corpora by id, and the documents of a glob", async () => {
  const corpora = { shop: { path: "data" }, docs: { path: "docs" } };
  const gates = [
    statusGate({ id: "a", corpus: "shop" }),
    statusGate({ id: "b", corpus: "docs" }, { file: "*.json" }),
  ];
  const files = { "docs/x.json": '{"status":"new"}', "docs/y.json": '{"status":"old"}' };
  const { plan } = await planned({ corpora, gates }, { files, seed: "other" });
  expect(plan).toMatchObject({
    seed: "other",
    skippedGates: [],
    corpora: [{ id: "docs" }, { id: "shop" }],
  });
  expect(plan.gates[1].documents).toEqual(["x.json", "y.json"]);
});

test("a signal stops planning", async () => {
  await expect(planned({}, { signal: AbortSignal.abort(new Error("enough")) })).rejects.toThrow(
    "enough",
  );
});

describe("decoys", () => {
  const quoted = { use: "quoted-value", field: "status" };
  const decoysOf = async (decoys, settings) => {
    const files = { "data/old.csv": "status\nlost\nlost\n" };
    return (await planned({ gates: [statusGate({ decoys, ...settings })] }, { files })).plan
      .gates[0].decoys;
  };

  test("are drawn at the gate's densities, the same in any order", async () => {
    const other = { ...quoted, field: "id" };
    const decoys = await decoysOf([quoted, other], { densities: [0.1], instances: 1 });
    expect(decoys).toHaveLength(8);
    expect(await decoysOf([other, quoted], { densities: [0.1], instances: 1 })).toEqual(decoys);
    expect(await decoysOf([])).toBeUndefined();
  });

  test("keep to the gate's `where` in its file, unless they change the whole file", async () => {
    const decoys = await decoysOf([{ ...quoted, file: "orders.csv" }, { use: "line-ends" }], {
      where: { status: "new" },
    });
    expect(new Set(decoys.map(({ use, before }) => `${use} ${before}`))).toEqual(
      new Set(["quoted-value new", "line-ends LF"]),
    );
  });

  test("in another file ignore it, and are all tried where every density rounds to none", async () => {
    const decoys = await decoysOf([{ ...quoted, file: "old.csv" }], {
      where: { status: "new" },
      densities: [0.1],
    });
    expect(decoys).toMatchObject([{ file: "old.csv" }, { file: "old.csv" }]);
  });
});

test("decoys take `where` from the gate or from its corruptor, and an unmeasured gate draws none", async () => {
  const decoys = [{ use: "quoted-value", field: "status" }];
  const decoysOf = async (gate) =>
    (await planned({ densities: [1], gates: [gate] })).plan.gates[0].decoys;
  expect(await decoysOf(statusGate({ decoys, where: { status: "new" } }))).toHaveLength(14);
  expect(await decoysOf(statusGate({ decoys }, { where: { status: "new" } }))).toHaveLength(14);
  expect(await decoysOf(statusGate({ decoys, where: { status: "lost" } }))).toEqual([]);
});
