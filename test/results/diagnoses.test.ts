import { expect, test } from "vitest";
import { planDigest } from "../../src/plan/edition.js";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { resultsOf } from "../../src/results/results.js";
import { statusGate } from "../support/orders.js";
import { accept, catching, crash, reject, simulate, tolerating } from "../support/simulate.js";

const printed = (results) =>
  renderTerminal(results, { color: false, width: 100 }).replace(/\s+/g, " ");
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const idGate = statusGate({ id: "id" }, { use: "duplicate-key", field: "id" });
const withoutFileCheck = (view) => (view.rows ? catching()(view) : accept());

test("corpus-not-read is not raised when the validator caught another defect in that file", async () => {
  const { codes } = await simulate(withoutFileCheck, { gates: [idGate, statusGate()] });
  expect(codes).toEqual(["gate-blind"]);
});

test("a validator that answers for another file is not said to ignore the copy", async () => {
  const gates = [statusGate({ id: "other" }, { file: "other.csv" }), statusGate()];
  const { finding } = await simulate(
    (view) => (view.gate === "status" ? reject({ code: "EMPTY" }) : accept()),
    { gates, densities: [1], instances: 1 },
    { rows: 2, files: { "data/other.csv": "id,status\n1,a\n2,b\n" } },
  );
  expect(finding("corpus-not-read").message).toContain("It did answer an edit of orders.csv");
});

test("a check that is blind to half the rows has no tolerance, however few are replayed", async () => {
  const settings = { densities: [0.25], instances: 1, replayLimit: 2 };
  const tried = (await simulate(catching(), settings)).replays.map(({ row }) => row);
  const results = await simulate(
    catching((row) => row % 2 === 0 && !tried.includes(row)),
    settings,
  );
  expect([results.gate.arms[0].dosed.caught, results.codes]).toEqual([1, ["gate-blind"]]);
  expect(printed(results)).not.toMatch(/policy: dosed|Detection limit/);
});

test("a dose of two tells a duplicate from a tolerance", async () => {
  const emptied = (most) => (view) =>
    view.rows.filter(([id]) => id === "").length > most ? reject({ code: "EMPTY" }) : accept();
  const settings = { gates: [statusGate({}, { field: "id" })] };
  expect((await simulate(emptied(1), settings)).codes).toEqual(["gate-blind"]);
  expect((await simulate(emptied(3), settings)).codes).toEqual(["gate-blind", "tolerance"]);
  // Statuses repeat anyway, so two empty ones cannot be what a check of uniqueness caught.
  expect((await simulate(tolerating(0.025))).codes).toEqual(["gate-blind", "tolerance"]);
});

test.each([
  [0.001, /fired at 0\.15%, the lowest density tried.* caught 2 of 2 copies .* PASS/],
  [0.03, /Defects in 0\.15% .* tolerance of 0\.1%.* passed 0\.15%, fired at 5%.* BLOCKED/],
])("the dose just above a tolerance bounds the limit of a check at %d", async (share, words) => {
  const settings = { policy: "dosed", tolerance: 0.001, densities: [0.05], replayLimit: 10 };
  expect(printed(await simulate(tolerating(share), settings, { rows: 2000 }))).toMatch(words);
});

test("misses in a CSV of one column are told with what polars makes of them", async () => {
  const emptying = (settings, text) =>
    simulate(
      () => accept(),
      { densities: [1], gates: [statusGate({}, settings)] },
      { files: { "data/orders.csv": text } },
    );
  const results = await emptying({}, "status\nnew\npaid\n");
  const verbose = renderTerminal(results, { color: false, width: 200, verbose: true });
  for (const text of [printed(results), verbose]) expect(text).toMatch(/One column: .* polars/);
  const others = [
    await emptying({}, "id,status\n1,new\n2,paid\n"),
    await emptying({ use: "padded-value" }, "status\nnew\npaid\n"),
  ];
  for (const other of others) expect(printed(other)).not.toContain("polars");
});

const stoppedFirst = (view) =>
  view.empty.length === 1 ? reject({ code: "SCHEMA" }) : catching()(view);

test("a defect that another check rejects is a miss that was stopped, and no tolerance", async () => {
  const results = await simulate(stoppedFirst);
  const { replayed } = results.gate;
  expect(results.gate).toMatchObject({ hits: 0, stopped: { by: { SCHEMA: replayed } } });
  expect(results.codes).toEqual(["gate-blind"]);
  expect(printed(results)).toContain(`${replayed} were stopped by another check (SCHEMA)`);
  expect(printed(results)).not.toContain("got through");
});

test("a leak says what became of each miss", async () => {
  const answers = { 1: reject({ code: "SCHEMA" }), 15: accept({ code: "NOTE" }), 30: crash() };
  const { finding } = await simulate((view) => answers[view.empty.join()] ?? catching()(view), {
    densities: [1],
    instances: 1,
  });
  expect(finding("gate-leaks").message).toBe(
    "It caught 37 of 40 defects; 1 was stopped by another check (SCHEMA), and 1 ended in an error, and 1 got through.",
  );
});

test("a replay that only timed out once is not put down to state", async () => {
  const { finding } = await simulate((view) =>
    view.kind === "again" ? crash("timeout") : catching()(view),
  );
  expect(finding("hidden-state").message).toMatch(/`timeout` may be too short\.$/);
});

test.each([
  [withoutFileCheck, { gates: [idGate, statusGate()] }, ["corpus-not-read", "gate-blind"]],
  [stoppedFirst, {}, ["gate-blind", "tolerance"]],
  [catching((row) => row <= 24), { densities: [1] }, ["gate-leaks"]],
  [
    tolerating(0.1),
    { policy: "dosed", tolerance: 0.001, densities: [0.25] },
    ["gate-leaks", "tolerance"],
  ],
])(
  "a plan of the first edition keeps its findings and its digest: %#",
  async (check, settings, codes) => {
    const { plan, answers, gate } = await simulate(check, settings);
    // The keys of the later edition follow the released ones.
    const released = (planned) =>
      Object.fromEntries(Object.entries(planned).slice(0, Object.keys(planned).indexOf("edition")));
    const old = { ...plan, gates: plan.gates.map(released) };
    const [judged] = resultsOf(old, answers, { today: "2026-06-15" }).report.gates;
    expect([codesOf(judged), planDigest(old)]).toEqual([codes, planDigest(plan)]);
    expect(codesOf(gate)).not.toEqual(codes);
    for (const key of ["definition", "stopped", "toleranceDose"])
      expect(judged).not.toHaveProperty(key);
  },
);

test("no limit is given where a smaller dose was caught and a larger one passed", async () => {
  const erratic = (view) => ([4, 20].includes(view.empty.length) ? catching()(view) : accept());
  const text = printed(await simulate(erratic, { densities: [0.1, 0.25, 0.5] }));
  expect(text).toContain("passed 25%, fired at 50%. It also caught a dose at 10%");
  expect(text).not.toContain("the limit lies");
});

test("a brief report gives the where of a gate that it tells of", async () => {
  const gates = [statusGate({ where: { status: "paid" } })];
  expect(printed(await simulate(() => accept(), { gates }))).toContain(
    "Tried: missing-value in orders.csv where status is paid,",
  );
});
