import { describe, expect, it } from "vitest";
import { CustodyError } from "../../src/base/errors.js";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { Answers } from "../../src/results/answers.js";
import { wilson } from "../../src/results/interval.js";
import { resultsOf } from "../../src/results/results.js";
import { statusGate } from "../support/orders.js";
import { accept, catching, crash, reject, simulate, tolerating } from "../support/simulate.js";

const settings = { version: 2, densities: [0.05, 0.1, 0.25], instances: 3, replayLimit: 12 };
const staged = (validator, more = {}, options = {}) =>
  simulate(validator, { ...settings, ...more }, { rows: 300, ...options });
const nameless = (sees) => (view) =>
  catching(sees)(view).rejected ? reject({ code: "EMPTY" }) : accept();
const count = ({ calls }, kind) => calls.filter((one) => one === kind).length;
const beside = ({ calls }) => calls.length - 2;

describe("stages", () => {
  it("stop a sound gate after the first defects of every instance", async () => {
    const run = await staged(catching());
    expect(run.gate).toMatchObject({ replayed: 12, stoppedEarly: true, findings: [] });
    expect([beside(run), run.gate.replayLimit]).toEqual([22, undefined]);
    expect(run.gate.interval[0] ** 12).toBeCloseTo(0.01, 10);
    for (const arm of run.plan.gates[0].arms) {
      for (const { id, defects } of arm.instances) {
        const lines = run.replays.filter((line) => line.arm === arm.id && line.instance === id);
        expect(lines.length).toBeGreaterThan(0);
        expect(lines.map(({ defect }) => defect).sort()).toEqual(
          defects.slice(0, lines.length).sort(),
        );
      }
    }
  });

  it("measure a check that reads only the first rows as `fixed` does, with a wider interval", async () => {
    const head = nameless((row) => row <= 200);
    const run = await staged(head);
    const fixed = await staged(head, { sampling: "fixed" });
    expect([run.replays, run.gate.blindRegions]).toEqual([fixed.replays, fixed.gate.blindRegions]);
    expect([run.gate.blocking, run.gate.stoppedEarly, fixed.gate.stages]).toEqual([
      true,
      undefined,
      undefined,
    ]);
    expect([run.gate.interval, count(run, "again")]).toEqual([
      wilson(run.gate, 2.17009037758456),
      5,
    ]);
    expect(fixed.gate.interval).toEqual(wilson(fixed.gate));
  });

  it("are version 2's default, which a gate or version 1 may choose too", async () => {
    const stops = async (more) => (await staged(catching(), more)).gate.stoppedEarly;
    expect(await stops({ version: 1 })).toBeUndefined();
    expect(await stops({ version: 1, sampling: "staged" })).toBe(true);
    expect(await stops({ gates: [statusGate({ sampling: "fixed" })] })).toBeUndefined();
  });

  it.each([
    ["is silent", () => accept(), 0.5, 12, "corpus-not-read"],
    ["crashes", ({ empty }) => (empty.length > 0 ? crash() : accept()), 0.9, 12, "gate-blind"],
    ["is blind under a low floor", catching(() => false), 0.1, 44, "gate-blind"],
    ["has a tolerance", tolerating(0.07), 0.5, 60, "tolerance"],
  ])("stop a gate that %s", async (_, validator, floor, replayed, code) => {
    const { gate, codes } = await staged(validator, { floor });
    expect(gate).toMatchObject({ replayed, hits: 0, blocking: true, stoppedEarly: true });
    expect(gate.interval[1]).toBeLessThan(floor);
    expect(codes).toContain(code);
  });

  it.each([
    [{ floor: 0.9 }, 44],
    [{ floor: 0.9, policy: "lower-bound" }, 44],
    [{ policy: "every-arm" }, 12],
    [{ floor: 1, densities: [1], instances: 1, replayLimit: "all" }, 300],
  ])("go on until a sound gate can pass %j", async (more, replayed) => {
    expect((await staged(catching(), more)).gate).toMatchObject({ replayed, findings: [] });
  });

  it("stop under `policy: dosed` with every dose run, and accuse no tolerated defect", async () => {
    const run = await staged(tolerating(0.07), { policy: "dosed", tolerance: 0.07 });
    expect(run.gate).toMatchObject({ replayed: 12, blocking: false });
    expect([count(run, "dose"), count(run, "suspect")]).toEqual([12, 0]);
  });

  it("cut the decoys short, unless one fires", async () => {
    const gates = [statusGate({ decoys: [{ use: "other-category", field: "status" }] })];
    expect((await staged(catching(), { gates })).gate.decoys).toEqual({ replayed: 12, fired: 0 });
    const touchy = (view) => (view.kind === "decoy" ? reject({ code: "ODD" }) : catching()(view));
    const { gate, plan } = await staged(touchy, { gates });
    expect(gate.decoys.fired).toBe(plan.gates[0].decoys.length);
  });

  it("repeat one of three defects, under the plain interval", async () => {
    const run = await staged(catching(), { densities: [0.01], instances: 1 });
    expect([beside(run), run.gate.interval]).toEqual([5, wilson(run.gate)]);
  });

  it("take a run that stopped where they go on for incomplete", async () => {
    const { plan, answers } = await staged(catching());
    const entries = structuredClone(answers.entries());
    const replay = entries.find(({ job }) => job?.startsWith("replay"));
    Object.assign(replay.judgement, { outcome: "miss", reason: "silent" });
    expect(() => resultsOf(plan, new Answers(entries), {})).toThrow(CustodyError);
  });
});

describe("screening", () => {
  const blind = [130, 407, 655, 888];
  const lines = Array.from(
    { length: 1000 },
    (_, at) => `${at + 1},new,${blind.includes(at + 1) ? "XK" : "DE"}\n`,
  );
  const files = { "data/orders.csv": `id,status,country\n${lines.join("")}` };
  const screened = (validator, more, options) => staged(validator, more, { files, ...options });
  const leaky = catching((row) => !blind.includes(row));
  const listing = (validator) => (view) => {
    const answer = validator(view);
    return { ...answer, blockers: answer.blockers.slice(0, 40) };
  };

  it("proves a rare leak and finds its region, outside recall", async () => {
    const run = await screened(leaky);
    const { leaks, blindRegions } = run.gate;
    expect(run.gate).toMatchObject({ recall: 1, replayed: 12, blocking: true });
    expect(run.codes).toEqual(["gate-leaks", "blind-region"]);
    expect(blind).toEqual(expect.arrayContaining(leaks.map(({ row }) => row)));
    expect(blindRegions).toMatchObject([
      {
        field: "country",
        inside: { replayed: leaks.length, hits: 0 },
        outside: { replayed: 12, hits: 12 },
      },
    ]);
  });

  it("keeps values out of a redacted run", async () => {
    const { answers, gate } = await screened(leaky, { redact: true });
    expect(gate.blindRegions).toHaveLength(1);
    expect(JSON.stringify([answers.entries(), gate])).not.toMatch(/XK|\bnew\\?"/);
  });

  it("costs three calls and accuses nothing when the tool stops listing", async () => {
    const run = await screened(listing(catching()));
    expect([beside(run), run.codes, run.gate.suspects]).toEqual([25, [], { replayed: 3, hits: 3 }]);
  });

  it("finds a record that such a tool passed over, and claims no region", async () => {
    const { gate } = await screened(listing(leaky));
    expect([gate.leaks[0].row, gate.blindRegions]).toEqual([130, []]);
  });

  it("goes on to the whole sample when the leak is common", async () => {
    const { replays } = await screened(catching());
    const spared = catching((row) => row % 10 > 0 || replays.some((line) => line.row === row));
    const { gate } = await screened(spared);
    expect([gate.stoppedEarly, gate.leaks.length]).toEqual([undefined, 8]);
    expect(gate.recall).toBeLessThan(1);
  });

  it("makes a new leak a regression, tonight and the next night", async () => {
    const baseline = await screened(catching());
    const first = await screened(leaky, {}, { baseline });
    const second = await screened(leaky, {}, { baseline: first });
    for (const { report, gate } of [first, second]) {
      expect(report.baseline[0].change).toBe("regressed");
      expect(report.baseline[0].defects.map(({ defect }) => defect).sort()).toEqual(
        gate.leaks.map(({ defect }) => defect).sort(),
      );
    }
  });

  it("keeps a new leak a regression when the data grows, until it is mended", async () => {
    const grown = (more) => ({
      "data/orders.csv": files["data/orders.csv"] + "1001,new,DE\n".repeat(more),
    });
    let baseline = await screened(catching());
    const changes = [];
    for (const [night, check] of [leaky, leaky, leaky, catching(), catching()].entries()) {
      baseline = await screened(check, {}, { baseline, files: grown(night) });
      changes.push(baseline.report.baseline[0].change);
    }
    expect(changes).toEqual(["regressed", "regressed", "regressed", "unchanged", "unchanged"]);
    expect(baseline.outcomes[0].owed).toBeUndefined();
  });

  it("keeps a new leak a regression when its record changes, until it is mended or gone", async () => {
    const text = files["data/orders.csv"];
    const edited = { files: { "data/orders.csv": text.replaceAll("new,XK", "paid,XK") } };
    const gone = { files: { "data/orders.csv": text.replaceAll("new,XK", "paid,DE") } };
    const first = await screened(leaky, {}, { baseline: await screened(catching()) });
    const second = await screened(leaky, {}, { baseline: first, ...edited });
    const third = await screened(leaky, {}, { baseline: second, ...edited });
    const mended = await screened(catching(), {}, { baseline: third, ...edited });
    const without = await screened(catching(), {}, { baseline: first, ...gone });
    expect([second, third, mended, without].map(({ report }) => report.baseline[0].change)).toEqual(
      ["regressed", "regressed", "unchanged", "unchanged"],
    );
    expect(second.report.baseline[0].defects.map(({ defect }) => defect).sort()).toEqual(
      second.gate.leaks.map(({ defect }) => defect).sort(),
    );
  });

  it("does not say that a baseline caught what it never named", async () => {
    const last = catching((row) => row !== 888);
    const baseline = await screened(listing(last));
    const run = await screened(last, {}, { baseline });
    expect(run.report.baseline[0].defects).toMatchObject([{ was: "not known to leak" }]);
    expect(renderTerminal(run, { color: false, width: 100 })).not.toContain("No longer caught");
    expect(run.outcomes[0].owed).toBeUndefined();
  });

  it("does not, where the baseline had the leak or never looked", async () => {
    for (const baseline of [await screened(leaky), await screened(leaky, { sampling: "fixed" })])
      expect((await screened(leaky, {}, { baseline })).codes).not.toContain("regressed");
  });

  it("tries a record that the baseline named, however many others leak", async () => {
    const whole = { densities: [1], instances: 1 };
    const before = (row) => row % 50 > 0;
    const baseline = await screened(catching(before), whole);
    const worse = catching((row) => before(row) && row !== 7);
    const run = await screened(worse, whole, { baseline });
    expect(run.gate).toMatchObject({ leaks: (await screened(worse, whole)).gate.leaks });
    expect([count(run, "lapse"), run.report.baseline]).toMatchObject([
      1,
      [{ change: "regressed", defects: [{ row: 7 }] }],
    ]);
  });

  it("does not take a longer sample for another draw", async () => {
    const baseline = await screened(catching());
    const { report } = await screened(catching(), { sampling: "fixed" }, { baseline });
    expect(report.baseline[0].message).toMatch(/^The size of the sample changed/);
  });

  it("accuses no check that has only begun to stop listing", async () => {
    const baseline = await screened(catching());
    const run = await screened(listing(catching()), {}, { baseline });
    expect([count(run, "lapse"), run.report.baseline[0].change]).toEqual([8, "unchanged"]);
  });

  it("spends no call on what a baseline named in other data", async () => {
    const baseline = await staged(catching());
    expect(count(await screened(listing(catching()), {}, { baseline }), "lapse")).toBe(0);
  });

  it("says so when the baseline's leaks are mended", async () => {
    const baseline = await screened(leaky);
    expect((await screened(catching(), {}, { baseline })).report.baseline).toMatchObject([
      { change: "improved", message: expect.stringMatching(/^It now names \d records? that/) },
    ]);
  });

  it("still tries the baseline's hits that lie past the stop", async () => {
    const baseline = await screened(catching(), { sampling: "fixed" });
    const { replays } = await screened(catching());
    const lost = baseline.replays.find(({ row }) => replays.every((line) => line.row !== row));
    const { report, gate } = await screened(
      nameless((row) => row !== lost.row),
      {},
      { baseline },
    );
    expect([gate.replayed, gate.recall]).toEqual([12, 1]);
    expect(report.baseline).toMatchObject([
      { change: "regressed", defects: [{ defect: lost.defect }] },
    ]);
  });
});

describe("under `policy: dosed`", () => {
  const dosed = (validator, more) =>
    staged(validator, { policy: "dosed", tolerance: 0.1, ...more }, { rows: 1000 });

  it.each([0.1, 0.045])(
    "a check that reads few rows does not pass for a tolerance of %d",
    async (tolerance) => {
      for (const seed of ["1", "2", "3", "4", "5", "6"]) {
        const { gate } = await dosed(
          nameless((row) => row <= 80),
          { tolerance, seed },
        );
        expect([seed, gate.hits > 0, gate.blocking]).toEqual([seed, true, true]);
      }
    },
  );

  it("a check stops at once where its doses show the tolerance, and a stricter one passes later", async () => {
    const [exact, stricter] = [await dosed(tolerating(0.1)), await dosed(tolerating(0.02))];
    expect([exact.gate, stricter.gate]).toMatchObject([
      { replayed: 12, blocking: false },
      { replayed: 60, blocking: false },
    ]);
  });
});
