// Chains of baselines: each night's run is held against the last, while the data grows.
import { expect, test } from "vitest";
import { ordersCsv, statusGate } from "../support/orders.js";
import { accept, catching, crash, reject, simulate, tolerating } from "../support/simulate.js";

const small = { densities: [0.25], instances: 1 };
const appended = (start) => (night) => ({ rows: start + night });

/** The newest record comes first, so every other one moves down each night. */
const inserted = (start) => (night) => {
  const [header, ...lines] = ordersCsv(start + night)
    .trimEnd()
    .split("\n");
  return { files: { "data/orders.csv": `${[header, ...lines.reverse()].join("\n")}\n` } };
};

/** Catches an empty status in the records whose id it sees. */
const byId = (sees) => (view) => catching((row) => sees(Number(view.rows[row - 1][0])))(view);

async function nights(count, checkOf, dataOf, settings = small) {
  const runs = [];
  for (let night = 0; night < count; night++)
    runs.push(
      await simulate(checkOf(night), settings, { ...dataOf(night), baseline: runs.at(-1) }),
    );
  return runs;
}

const verdicts = (runs) => runs.map(({ report }) => report.verdict);
const blockedFrom = (night, count) =>
  Array.from({ length: count }, (_, at) => (at + 1 < night ? "pass" : "blocked"));

test.each([
  ["appended", appended],
  ["inserted", inserted],
])("nine nights of decay are blocked from the second, with rows %s", async (_, data) => {
  const decaying = (night) => byId((id) => id % 17 >= night);
  const runs = await nights(9, decaying, data(100), { ...small, instances: 3 });
  expect(verdicts(runs)).toEqual(blockedFrom(2, 9));
  expect(runs[1].finding("regressed").message).toMatch(
    /^It now misses \d+ defects? that it caught/,
  );
});

test("a check that sees no new row is blocked once it has caught every site", async () => {
  const runs = await nights(3, () => byId((id) => id <= 10), appended(10), { densities: [1] });
  expect(verdicts(runs)).toEqual(blockedFrom(2, 3));
});

test("a former hit outside the draw is tried again, and enters no figure", async () => {
  const baseline = await simulate(catching(), small, inserted(40)(0));
  const tonight = { ...inserted(40)(1), baseline };
  const { plan, gate, replays } = await simulate(catching(), small, tonight);
  const alone = await simulate(catching(), small, inserted(40)(1));
  expect([gate, replays]).toEqual([alone.gate, alone.replays]);
  const [{ row, id }] = plan.gates[0].rechecks;
  const lost = await simulate(
    catching((at) => at !== row),
    small,
    tonight,
  );
  expect([lost.gate.recall, lost.codes]).toEqual([1, ["regressed"]]);
  expect(lost.report.baseline[0].defects).toMatchObject([{ defect: id, row, now: "miss" }]);
});

test("a record that changed is not held to its former hit", async () => {
  const baseline = await simulate(catching(), small);
  const { row } = baseline.replays[0];
  const files = { "data/orders.csv": ordersCsv().replace(new RegExp(`,${9 + row}\n`), ",0\n") };
  const { codes } = await simulate(
    catching((at) => at !== row),
    small,
    { baseline, files },
  );
  expect(codes).toEqual(["gate-leaks"]);
});

test("a loss blocks when only another file changed, even against a baseline that knows no records", async () => {
  const [old] = (await simulate(catching(), small)).outcomes;
  const defects = old.defects.map((defect) => ({ ...defect, identity: undefined }));
  const { codes } = await simulate(
    catching((row) => row !== defects[0].row),
    small,
    { baseline: { outcomes: [{ ...old, defects }] }, files: { "data/package.json": "{}" } },
  );
  expect(codes).toContain("regressed");
});

const rejectIf = (isBad) => (view) => (isBad(view.rows) ? reject({ code: "EMPTY" }) : accept());
const unique = rejectIf((rows) => new Set(rows.map(([id]) => id)).size < rows.length);
const duplicates = { ...small, gates: [statusGate({}, { use: "duplicate-key", field: "id" })] };

test("a duplicate is tried again with the key that it had, wherever its donor has moved", async () => {
  const [first, second] = await nights(2, () => unique, inserted(40), duplicates);
  const edits = (defects) => defects.map(({ before, after }) => `${before}>${after}`);
  const { defects, rechecks } = second.plan.gates[0];
  expect(edits([...defects, ...rechecks])).toEqual(expect.arrayContaining(edits(first.replays)));
});

test.each([
  ["a required value", catching(), small],
  ["a unique key", unique, duplicates],
  ["a tolerance", tolerating(1 / 42), { ...small, policy: "dosed", tolerance: 1 / 42 }],
])("a sound check of %s is never blocked as rows come", async (_, check, settings) => {
  expect(verdicts(await nights(5, () => check, inserted(40), settings))).not.toContain("blocked");
});

test("a key that dangled yesterday and exists today is not tried again", async () => {
  const references = { field: "id" };
  const gates = [statusGate({}, { use: "dangling-reference", field: "amount", references })];
  const data = (night) => {
    const lines = Array.from({ length: 20 + night }, (_, at) => `${at + 1},new,1\n`);
    return { files: { "data/orders.csv": `id,status,amount\n${lines.join("")}` } };
  };
  const check = rejectIf((rows) => rows.some(([, , parent]) => parent > rows.length));
  const runs = await nights(3, () => check, data, { ...small, gates });
  expect([runs[0].replays[0].after, verdicts(runs)]).toEqual(["21", ["pass", "pass", "pass"]]);
});

// Sixty nights for each surviving mutant would be a third of the mutation run.
test.skipIf(process.env.TEST_MUTATION)(
  "a check that steadily catches 80% is blocked on under 5% of nights",
  async () => {
    const steady = byId((id) => id % 5 > 0);
    const runs = await nights(60, () => steady, inserted(160), { ...small, floor: 0.1 });
    expect(new Set(runs.map(({ gate }) => gate.recall)).size).toBeGreaterThan(5);
    expect(verdicts(runs).filter((verdict) => verdict !== "pass").length).toBeLessThan(3);
  },
);

test("a chain remembers the best figure when every record is new each night", async () => {
  const data = (night) => ({
    files: { "data/orders.csv": ordersCsv(100).replace(/(?<=\d)\n/g, `${night}\n`) },
  });
  const decaying = (night) => byId((id) => id % 25 >= night);
  const runs = await nights(5, decaying, data, { densities: [0.99], instances: 1 });
  expect(verdicts(runs).at(1)).toBe("pass");
  expect(runs.at(-1).finding("regressed").message).toMatch(/^Its best recall in 4 runs was 100%/);
});

test("a baseline with no figure blocks, unless its chain has one", async () => {
  const sound = await simulate(catching());
  const gates = [statusGate(), statusGate({ id: "other" })];
  const weakened = catching((row) => row % 5 > 0);
  for (const [check, options] of [
    [() => crash(), {}],
    [catching(), { gates: ["other"] }],
  ]) {
    const after = async (chain, tonight) => {
      const baseline = await simulate(check, { gates }, { ...options, baseline: chain });
      return (await simulate(tonight, { gates }, { baseline, gates: ["status"] })).codes;
    };
    expect(await after(undefined, catching())).toEqual(["not-compared"]);
    expect(await after(sound, catching())).toEqual([]);
    expect(await after(sound, weakened)).toContain("regressed");
  }
});
