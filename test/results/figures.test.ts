import { describe, expect, test } from "vitest";
import { Answers } from "../../src/results/answers.js";
import { offTargetCounts } from "../../src/results/arm.js";
import { controlRefusal } from "../../src/results/control.js";
import { coverageOf } from "../../src/results/coverage.js";
import { wilson } from "../../src/results/interval.js";
import { resultsOf } from "../../src/results/results.js";
import { reportSchema } from "../../src/results/schema.js";
import { statusGate } from "../support/orders.js";
import { accept, catching, crash, reject, simulate } from "../support/simulate.js";

const exhaustive = { densities: [1], instances: 1 };

test("an arm counts every draw, and a gate each distinct defect", async () => {
  const validator = ({ empty: [row] }) => {
    if (row === undefined || row > 30) return accept();
    return row > 25
      ? crash()
      : reject({ code: row > 20 ? "OTHER" : "EMPTY", row }, { code: "NOISE" });
  };
  const { gate, replays, report } = await simulate(validator, {
    densities: [1, 0.26],
    instances: 2,
  });
  expect(gate).toMatchObject({
    ...{
      id: "status",
      corpus: "shop",
      validator: "checks",
      corruptor: "missing-value",
      file: "orders.csv",
    },
    ...{
      status: "sensitive",
      blocking: false,
      sites: 40,
      records: 40,
      exhaustive: true,
      expect: "EMPTY",
    },
    ...{ replayed: 40, hits: 20, recall: 0.5, interval: wilson({ hits: 20, replayed: 40 }) },
    misses: { silent: 10, "off-target": 5, unenforced: 0 },
    errors: { crash: 5, timeout: 0, "unreadable-output": 0 },
    offTarget: { NOISE: 25, OTHER: 5 },
  });
  expect(gate.arms[0]).toMatchObject({
    requestedDensity: 0.26,
    realisedDensity: 0.25,
    count: 10,
    injected: 20,
  });
  expect(gate.arms[1]).toEqual({
    ...{
      id: "status@1",
      status: "sensitive",
      requestedDensity: 1,
      realisedDensity: 1,
      count: 40,
      injected: 80,
    },
    ...{
      replayed: 80,
      hits: 40,
      misses: 30,
      errors: 10,
      recall: 0.5,
      distinct: { replayed: 40, hits: 20 },
    },
    ...{
      interval: gate.interval,
      offTarget: { NOISE: 50, OTHER: 10 },
      dosed: { runs: 2, caught: 2 },
    },
    instances: ["0", "1"].map((id) => ({
      id,
      seed: expect.stringMatching(/^[0-9a-f]{16}$/),
      replayed: 40,
      hits: 20,
      recall: 0.5,
    })),
  });
  expect(replays).toHaveLength(100);
  expect(replays.slice(20, 60).map(({ row }) => row)).toEqual(
    Array.from({ length: 40 }, (_, index) => index + 1),
  );
  expect(replays[40]).toEqual({
    ...{
      gate: "status",
      arm: "status@1",
      instance: "0",
      defect: expect.stringMatching(/^[0-9a-f]{12}$/),
    },
    ...{
      file: "orders.csv",
      row: 21,
      field: "status",
      before: "sent",
      after: "",
      outcome: "miss",
      reason: "off-target",
    },
    blockers: [{ code: "OTHER", row: 21 }, { code: "NOISE" }],
  });
  expect(reportSchema.parse(report)).toEqual(report);
  expect(JSON.stringify(report)).not.toContain("null");
  expect(Object.keys(report)).toEqual([
    "format",
    "seed",
    "verdict",
    "corpora",
    "doesNotMeasure",
    "gates",
    "coverage",
  ]);
  expect([replays[20].outcome, replays[20].reason]).toEqual(["hit", undefined]);
});

test("exactly the floor passes, and one defect fewer does not", async () => {
  const statusAt = async (last) =>
    (
      await simulate(
        catching((row) => row <= last),
        { ...exhaustive, floor: 0.7 },
      )
    ).report;
  expect(await statusAt(28)).toMatchObject({
    verdict: "pass",
    gates: [{ status: "sensitive", arms: [{ status: "sensitive" }] }],
  });
  expect(await statusAt(27)).toMatchObject({
    verdict: "blocked",
    gates: [{ status: "not-sensitive", arms: [{ status: "not-sensitive" }] }],
  });
});

test("the report says when replayLimit left defects out", async () => {
  const { gate } = await simulate(catching(), { replayLimit: 6 });
  expect(gate).toMatchObject({
    replayLimit: 6,
    exhaustive: false,
    arms: [{ replayed: 8 }, { injected: 20, replayed: 12 }],
  });
  expect((await simulate(catching())).gate).not.toHaveProperty("replayLimit");
});

describe("what was not measured has no figure", () => {
  const figures = /"(recall|hits|interval)"/;

  test("a density that rounds to no defect", async () => {
    const { gate, report } = await simulate(catching(), { densities: [0.01, 0.1] });
    const refusal = {
      code: "density-unrealisable",
      message: "0.01 of 40 sites rounds to no defect.",
    };
    expect(gate.arms[0]).toEqual({
      id: "status@0.01",
      status: "refused",
      requestedDensity: 0.01,
      refusal,
    });
    expect(report.verdict).toBe("pass");
  });

  test.each([
    [
      { densities: [0.01] },
      "density-unrealisable",
      "With 40 sites, every density rounds to no defect.",
      ["refused"],
    ],
    [
      { where: { status: "lost" } },
      "no-eligible-sites",
      "missing-value can make no defect in orders.csv.",
      undefined,
    ],
  ])("a gate with %j, which no waiver lets pass", async (settings, code, words, arms) => {
    const waiver = { reason: "later", until: "2099-01-01" };
    const { gate, report, replays } = await simulate(catching(), {
      gates: [statusGate({ ...settings, waiver })],
    });
    expect(gate).toMatchObject({
      status: "unmeasured",
      blocking: true,
      refusal: { code },
      findings: [],
    });
    expect(gate.refusal.message).toContain(words);
    expect([gate.arms?.map(({ status }) => status), report.verdict, replays]).toEqual([
      arms,
      "blocked",
      [],
    ]);
    expect(JSON.stringify(report)).not.toMatch(figures);
  });

  test.each([
    [
      "first",
      reject({ code: "X", row: 3 }),
      "control-false-positive-rate-exceeded",
      /raised 1 blocker on the untouched corpus\.$/,
    ],
    [
      "first",
      accept({ code: "X", severity: "warning" }),
      "control-false-positive-rate-exceeded",
      /1 blocker/,
    ],
    ["first", reject(), "control-false-positive-rate-exceeded", /0 blockers/],
    [
      "first",
      crash(),
      "control-failed",
      /^The validator crashed on the untouched corpus\. It said: boom$/,
    ],
    [
      "first",
      { error: "timeout", detail: "" },
      "control-failed",
      /no answer in time on the untouched corpus\.$/,
    ],
    [
      "last",
      reject({ code: "X" }),
      "control-false-positive-rate-exceeded",
      /something carried over/,
    ],
    ["last", crash("unreadable-output"), "control-failed", /could not be read .* at the end/],
  ])("a %s control that answers %j", async (when, answer, code, message) => {
    const gates = [statusGate({ waiver: { reason: "later", until: "2099-01-01" } })];
    const { gate, report, replays, calls } = await simulate(
      (view) => (view.kind === when ? answer : catching()(view)),
      { gates },
    );
    expect(gate).toMatchObject({
      status: "withheld",
      blocking: true,
      refusal: { code, blockers: answer.blockers ?? [] },
    });
    expect(gate.refusal.message).toMatch(message);
    expect([report.verdict, replays, "arms" in gate, calls.length === 1]).toEqual([
      "withheld",
      [],
      false,
      when === "first",
    ]);
    expect(JSON.stringify(report)).not.toMatch(figures);
    expect(report.coverage).toEqual([
      { corpus: "shop", untouchedFiles: ["orders.csv"], files: [] },
    ]);
  });

  test("an answer or a control that is not on record is a custody fault, never a miss", async () => {
    const { plan, answers } = await simulate(catching());
    const entries = answers.entries();
    for (const gone of entries) {
      const rest = new Answers(entries.filter((entry) => entry !== gone));
      expect(() => resultsOf(plan, rest, { today: "" })).toThrow(/^RUN INCOMPLETE/);
    }
  });
});

test.each([
  [{}, "synthetic", "synthetic", true],
  [{ sourceUrl: "https://example.org/x" }, "public-documented", "public", undefined],
  [{ sourceUrl: "http://example.org/x" }, "public-documented", "public", undefined],
  [{ sourceUrl: "file:///data/http://x" }, "synthetic", "synthetic", true],
  [{ class: "held-out", sourceUrl: "http://example.org" }, "held-out", "held-out", undefined],
  [{ class: "synthetic" }, "synthetic", "synthetic", undefined],
])("a corpus with %j is %s", async (settings, validationClass, corpusIdentity, classAssumed) => {
  const { report } = await simulate(catching(), {
    corpora: { shop: { path: "data", ...settings } },
  });
  const [corpus] = report.corpora;
  expect([corpus.validationClass, corpus.corpusIdentity, corpus.classAssumed]).toEqual([
    validationClass,
    corpusIdentity,
    classAssumed,
  ]);
  expect(["contaminationCaveat" in corpus, JSON.stringify(corpus).includes("file:")]).toEqual([
    corpusIdentity === "public",
    false,
  ]);
  const sentence = expect.stringMatching(/^[A-Z].+\.$/);
  if (corpusIdentity === "public")
    expect(corpus).toMatchObject({ ...settings, contaminationCaveat: sentence });
  expect(report.doesNotMeasure).toEqual({
    custody: sentence,
    generalization: sentence,
    absentClasses: sentence,
    fromScratchDetection: sentence,
  });
});

test("coverage lists the files and fields that no gate of this run touches", async () => {
  const gates = [statusGate(), statusGate({ id: "amount" }, { field: "amount" })];
  const { report } = await simulate(
    catching(),
    { gates },
    { gates: ["status"], files: { "data/notes.txt": "" } },
  );
  const files = [
    { file: "orders.csv", touchedFields: ["status"], untouchedFields: ["id", "amount"] },
  ];
  expect([report.coverage, report.skippedGates]).toEqual([
    [{ corpus: "shop", untouchedFiles: ["notes.txt"], files }],
    ["amount"],
  ]);
});

test("coverage follows dotted paths and documents, in each corpus apart", () => {
  const fields = ["a", "a.b", "address.city", "addressee", "messages", "message"];
  const gates = [
    { corpus: "c", file: "z.json", fields, touchedFields: ["a", "address", "messages.0.role"] },
    {
      corpus: "c",
      file: "*.md",
      documents: ["x.md"],
      fields: ["title", "by"],
      touchedFields: ["title"],
    },
    { corpus: "other", file: "y.csv", fields: [], touchedFields: [] },
  ];
  const corpora = [{ id: "c", files: ["x.md", "y.csv", "z.json"] }];
  expect(coverageOf({ corpora, gates }, gates)).toEqual([
    {
      corpus: "c",
      untouchedFiles: ["y.csv"],
      files: [
        { file: "*.md", touchedFields: ["title"], untouchedFields: ["by"] },
        {
          file: "z.json",
          touchedFields: ["a", "address.city", "messages"],
          untouchedFields: ["a.b", "addressee", "message"],
        },
      ],
    },
  ]);
});

test("off-target codes are in order, whichever came first", () => {
  const counts = offTargetCounts([{ offTarget: ["B"] }, { offTarget: ["A", "B"] }]);
  expect(JSON.stringify(counts)).toBe('{"A":1,"B":2}');
});

test("a control's refusal keeps 200 blockers, and under redact none of the validator's words", async () => {
  const flood = reject(...Array(201).fill({ code: "X", message: "secret" }));
  expect(controlRefusal(flood, "first", false).blockers).toEqual(flood.blockers.slice(1));
  expect(controlRefusal(flood, "first", true).blockers).toEqual(Array(200).fill({ code: "X" }));
  const { report, gate } = await simulate(() => crash(), { redact: true });
  expect([report.redacted, gate.refusal.message]).toEqual([
    true,
    "The validator crashed on the untouched corpus.",
  ]);
});

test("one gate decides the verdict, and each reason is counted under its name", async () => {
  const gates = [statusGate({ id: "a", ...exhaustive }), statusGate({ id: "b" })];
  const odd = [accept({ code: "EMPTY" }), reject(), reject(), crash("timeout")];
  const validator = (view) =>
    view.gate === "a" ? (odd[view.empty[0] - 1] ?? accept()) : catching()(view);
  const { report, gate } = await simulate(validator, { gates });
  expect([report.verdict, gate.misses, gate.errors]).toEqual([
    "blocked",
    { silent: 36, "off-target": 0, unenforced: 1 },
    { crash: 0, timeout: 1, "unreadable-output": 2 },
  ]);
});

test("a withheld gate withholds the run, and leaves another validator's gate measured", async () => {
  const validators = { v: { module: "./checks.mjs" }, w: { module: "./checks.mjs" } };
  const gates = ["v", "w"].map((id) => statusGate({ id, validator: id }));
  let controls = 0;
  const validator = (view) =>
    view.kind === "first" && controls++ === 0 ? crash() : catching()(view);
  const { report } = await simulate(validator, { validators, gates });
  expect(report).toMatchObject({
    verdict: "withheld",
    gates: [{ status: "withheld" }, { recall: 1 }],
  });
});
