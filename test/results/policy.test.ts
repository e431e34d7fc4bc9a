import { describe, expect, test } from "vitest";
import { lacksDoses, shortfall } from "../../src/results/policy.js";
import { dateOf } from "../../src/results/waiver.js";
import { statusGate } from "../support/orders.js";
import {
  accept,
  catching,
  crash,
  ownCorruptor,
  ownGate,
  reject,
  simulate,
  tolerating,
} from "../support/simulate.js";

const exhaustive = { densities: [1], instances: 1 };

describe("policy", () => {
  const verdictOf = async (validator, settings) =>
    (await simulate(validator, settings)).report.verdict;

  test("every-arm blocks on one small arm", async () => {
    const settings = { densities: [0.05, 0.5], instances: 1 };
    const small = (await simulate(catching(), settings)).replays.slice(0, 2).map(({ row }) => row);
    const validator = catching((row) => !small.includes(row));
    expect(await verdictOf(validator, settings)).toBe("pass");
    const { gate } = await simulate(validator, { ...settings, policy: "every-arm" });
    expect(gate).toMatchObject({ policy: "every-arm", status: "not-sensitive", blocking: true });
    expect(gate.findings[0].message).toMatch(/^Recall at density 5% is 0%/);
    expect(await verdictOf(catching(), { ...settings, policy: "every-arm" })).toBe("pass");
  });

  test("lower-bound needs the interval above the floor, or every site", async () => {
    const settings = { policy: "lower-bound", floor: 0.95 };
    expect(await verdictOf(catching(), settings)).toBe("blocked");
    expect(await verdictOf(catching(), { ...settings, floor: 0.8 })).toBe("pass");
    expect(await verdictOf(catching(), { ...settings, ...exhaustive })).toBe("pass");
  });

  test("dosed needs every dose above the tolerance caught", async () => {
    const settings = { policy: "dosed", tolerance: 0.1 };
    const { gate, codes } = await simulate(tolerating(0.1), settings);
    expect([gate.status, gate.recall, gate.tolerance, gate.blocking, codes]).toEqual([
      "sensitive",
      0,
      0.1,
      false,
      ["gate-leaks", "tolerance"],
    ]);
    expect(gate.findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^It caught 0 of \d+ defects alone, as its tolerance allows\.$/),
      "Single defects pass, but 10 together were caught: the check has a tolerance.",
    ]);
    const lax = await simulate(tolerating(0.3), { ...settings, densities: [0.25, 0.5] });
    expect([lax.report.verdict, lax.gate.findings[0].message]).toEqual([
      "blocked",
      expect.stringMatching(
        /^Defects in 25% of the data at once were not caught, above the tolerance of 10%/,
      ),
    ]);
  });

  test("dosed blocks when the dose just above the tolerance cannot be made", async () => {
    const clashing = ownCorruptor(
      "(row) => ({ changes: [{ kind: 'set', row: 1, field: 'status', value: { text: 'x' + row } }] })",
    );
    const settings = { policy: "dosed", tolerance: 0.1, gates: [ownGate] };
    const { codes, gate } = await simulate(
      ({ kind }) => (["first", "last"].includes(kind) ? accept() : reject({ code: "EMPTY" })),
      settings,
      { files: clashing },
    );
    expect([codes, gate.blocking]).toEqual([["policy-unmet"], true]);
    expect(gate.findings[0].message).toMatch(
      /^No copy could be made with defects just above the tolerance of 10%/,
    );
  });

  test("dosed holds a check to the tolerance claimed, however high the densities are", async () => {
    const settings = { policy: "dosed", densities: [0.25], replayLimit: 5 };
    const withClaim = (tolerance) => simulate(tolerating(0.1), { ...settings, tolerance });
    const [tiny, low, right] = [
      await withClaim(0.001),
      await withClaim(0.075),
      await withClaim(0.1),
    ];
    expect([tiny, low, right].map(({ gate }) => [gate.toleranceDose.count, gate.status])).toEqual([
      [1, "not-sensitive"],
      [4, "not-sensitive"],
      [5, "sensitive"],
    ]);
    expect(right.replays).toEqual(
      (await simulate(tolerating(0.1), { ...settings, policy: "overall" })).replays,
    );
    expect(await verdictOf(catching(), { ...settings, tolerance: 0.001 })).toBe("pass");
  });

  test.each([1, 4])("dosed passes no check that crashes on %i defects", async (count) => {
    const crashing = (view) => (view.empty.length === count ? crash() : tolerating(0.1)(view));
    const { report, finding } = await simulate(crashing, { policy: "dosed", tolerance: 0.1 });
    expect([report.verdict, finding("policy-unmet").blocking]).toEqual(["blocked", true]);
  });

  test("dosed goes by the doses that were run, and by recall when none was", () => {
    const refused = { realisedDensity: 1, dosed: { refusal: {} } };
    const gate = { policy: "dosed", tolerance: 0.1, floor: 0.5, recall: 0.25, arms: [refused] };
    expect([lacksDoses(gate), shortfall(gate)]).toEqual([
      true,
      "Recall is 25%, below the floor of 50%",
    ]);
    const run = {
      ...gate,
      arms: [{ realisedDensity: 0.5, dosed: { runs: 2, caught: 2 } }, refused],
    };
    expect([lacksDoses(run), shortfall(run)]).toEqual([false, undefined]);
  });

  test("a recall just below the floor does not read as the floor", () => {
    expect(shortfall({ policy: "overall", floor: 0.9995, recall: 0.99949 })).toBe(
      "Recall is 99.9%, below the floor of 99.95%",
    );
    expect(shortfall({ policy: "overall", floor: 0.5, recall: 0.4996 })).toBe(
      "Recall is 49.96%, below the floor of 50%",
    );
  });

  test("lower-bound says which figure fell short", () => {
    expect(
      shortfall({ policy: "lower-bound", floor: 0.5, recall: 0.6, interval: [0.4, 0.8] }),
    ).toBe("The lower bound of recall is 40%, below the floor of 50%");
  });
});

test("a waiver holds through its date, and changes no figure", async () => {
  const blind = catching((row) => row < 5);
  const gates = [statusGate({ waiver: { reason: "being mended", until: "2026-06-15" } })];
  const [plain, waived] = [
    await simulate(blind),
    await simulate(blind, { gates }, { today: "2026-06-15" }),
  ];
  expect(waived.gate).toEqual({
    ...plain.gate,
    blocking: false,
    waiver: { ...gates[0].waiver, active: true },
  });
  expect(waived.report.verdict).toBe("pass");
  const expired = await simulate(blind, { gates }, { today: "2026-06-16" });
  expect([expired.report.verdict, expired.gate.waiver.active, expired.codes.at(-1)]).toEqual([
    "blocked",
    false,
    "waiver-expired",
  ]);
  expect(expired.finding("waiver-expired")).toMatchObject({
    blocking: false,
    message: "Its waiver ran out on 2026-06-15, so the gate counts again.",
  });
  expect(dateOf(new Date("2026-06-15T23:30:00-02:00"))).toBe("2026-06-16");
});

describe("a gate under `policy: dosed`", () => {
  const settings = { policy: "dosed", tolerance: 0.1 };

  test.each([40, 41])("regresses if its check's limit is raised, on %i records", async (rows) => {
    const baseline = await simulate(tolerating(0.1), settings);
    const changeOf = ({ report }) => report.baseline[0].change;
    const looser = await simulate(tolerating(0.15), settings, { baseline, rows });
    const nextNight = await simulate(tolerating(0.15), settings, { baseline: looser, rows });
    const same = await simulate(tolerating(0.1), settings, { baseline, rows });
    expect([looser, nextNight, same].map(changeOf)).toEqual([
      "regressed",
      "regressed",
      "unchanged",
    ]);
    const claimed = { ...settings, tolerance: 0.05 };
    expect(changeOf(await simulate(tolerating(0.1), claimed, { baseline, rows }))).toBe(
      "unchanged",
    );
  });

  test("improves once its check keeps the tolerance", async () => {
    const baseline = await simulate(tolerating(0.15), settings);
    const { report } = await simulate(tolerating(0.1), settings, { baseline });
    expect(report.baseline[0].change).toBe("improved");
  });

  test("quotes an error that only a dose draws, unless the run is redacted", async () => {
    const crashing = (view) => (view.empty.length > 4 ? crash() : accept());
    const said = async (redact) =>
      (await simulate(crashing, { ...settings, redact })).finding("policy-unmet").message;
    expect(await said(false)).toMatch(/The first was a crash: boom$/);
    expect(await said(true)).toMatch(/The first was a crash\.$/);
  });

  test("takes its share of the records within its where, and says so", async () => {
    const gates = [statusGate({ where: { status: "paid" } })];
    const { finding } = await simulate(tolerating(0.1), { ...settings, gates });
    expect(finding("gate-blind").message).toContain("of the data within its `where` at once");
  });
});
