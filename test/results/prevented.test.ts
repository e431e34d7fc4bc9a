import { expect, test } from "vitest";
import { entrySchema } from "../../src/results/answers.js";
import { gateReport } from "../../src/results/gate.js";
import { nextCalls } from "../../src/results/next-calls.js";
import { preventedBy, preventedWords, replayedGroupings } from "../../src/results/prevented.js";
import { resultsOf } from "../../src/results/results.js";
import {
  answersOf,
  armOf,
  defectAt,
  gateOf,
  hit,
  prevented,
  replays,
  silent,
  times,
  upTo,
} from "../support/recorded.js";

test("a refusal by the database is stored with its constraint, and is no decision", () => {
  const entry = { job: "j", judgement: preventedBy("pkey") };
  expect(entrySchema.parse(entry)).toEqual({ job: "j", judgement: prevented("pkey") });
});

test.each([
  [1, false, "1 defect"],
  [3, undefined, "3 defects"],
  [1, true, "the one defect that was drawn"],
  [2, true, "all 2 defects that were drawn"],
])("%i prevented defects in words", (defects, isAll, words) => {
  expect(preventedWords({ defects, by: { a: 1, b: 1 } }, isAll)).toBe(
    `The database refused ${words}, by a and b.`,
  );
});

test("a gate whose defects were all prevented has no figure, does not block, and keeps its lines", () => {
  const refusals = [prevented("z_key"), prevented("a_key"), prevented("z_key")];
  const answers = answersOf({ ...replays(...refusals), "dose:a0": prevented() });
  const plan = { corpora: [], skippedGates: [], gates: [gateOf(3)] };
  const { report, replays: lines } = resultsOf(plan, answers, {});
  const [gate] = report.gates;
  expect(gate).toMatchObject({ status: "prevented", blocking: false, findings: [] });
  expect(gate).not.toHaveProperty("recall");
  expect(JSON.stringify(gate.prevented)).toBe('{"defects":3,"by":{"a_key":1,"z_key":2}}');
  expect(gate.refusal).toEqual({
    code: "prevented",
    message:
      "The database refused all 3 defects that were drawn, by a_key and z_key. The validator was not asked, so it has no figure.",
  });
  expect(lines.map(({ constraint }) => constraint)).toEqual(["z_key", "a_key", "z_key"]);
  expect([report.verdict, nextCalls(plan, answers)]).toEqual(["pass", []]);
});

test("against a baseline, a prevented gate blocks only if it was redefined", () => {
  const answers = answersOf({ ...replays(prevented()), "dose:a0": prevented() });
  const plan = { corpora: [], skippedGates: [], gates: [gateOf(1)] };
  const against = (more) => {
    const baseline = [{ gate: plan.gates[0].id, change: "incomparable", message: "", ...more }];
    const { verdict, gates } = resultsOf(plan, answers, { baseline }).report;
    return [verdict, gates[0].findings.map(({ code }) => code)];
  };
  expect(against({})).toEqual(["pass", []]);
  expect(against({ redefined: { accepted: true, message: "" } })).toEqual(["pass", []]);
  expect(against({ redefined: { accepted: false, message: "" } })).toEqual([
    "blocked",
    ["redefined"],
  ]);
});

test("a prevented defect is in no figure of its gate, arm, instance or dose", () => {
  const arms = [armOf("a", 1, [1], [1]), armOf("b", 1, [1], [2], [3])];
  const gate = gateReport(gateOf(3, { arms }), answersOf(replays(prevented(), hit, silent)));
  expect(gate).toMatchObject({ replayed: 2, hits: 1, recall: 0.5, prevented: { defects: 1 } });
  expect(gate.arms[0]).toEqual({
    id: "a",
    status: "refused",
    requestedDensity: 0.01,
    refusal: {
      code: "prevented",
      message: "The database refused the one defect that was drawn, by pkey.",
    },
  });
  expect(gate.arms[1]).toMatchObject({
    injected: 3,
    replayed: 2,
    prevented: 1,
    misses: 1,
    dosed: { runs: 2, caught: 1 },
    instances: [{ id: "1" }, { id: "2" }],
  });
});

test("nor is it in a region", () => {
  const codes = [...times(5, 0), ...times(12, 0), ...times(12, 1)];
  const traits = [{ kind: "value", subject: "kind", levels: ["a", "b"], codes }];
  const judgements = [...times(5, prevented()), ...times(12, hit), ...times(12, silent)];
  expect(replayedGroupings(traits, judgements)).toEqual([{ ...traits[0], codes: codes.slice(5) }]);
  const answers = answersOf({ ...replays(...judgements), "dose:a0": prevented() });
  const gate = gateReport(gateOf(29, { traits }), answers);
  expect(gate.blindRegions).toMatchObject([
    { inside: { replayed: 12, hits: 0 }, outside: { replayed: 12, hits: 12 } },
  ]);
});

test("it does not show that the validator reads the table", () => {
  const given = { ...replays(prevented(), silent), "dose:a0": prevented() };
  expect(nextCalls({ gates: [gateOf(2)] }, answersOf(given))).toMatchObject([{ kind: "unread" }]);
  const { findings } = gateReport(gateOf(2), answersOf({ ...given, "unread:": silent }));
  expect(findings[0]).toMatchObject({ code: "corpus-not-read" });
});

test("a prevented decoy neither fires nor clears", () => {
  const edits = upTo(2).map((site) => ({ ...defectAt(site), use: "other-category" }));
  const decoysOf = (kind, ...said) => {
    const answers = answersOf({ ...replays(hit), "decoy:d1": said[0], "decoy:d2": said[1] });
    return gateReport(gateOf(1, { [kind]: edits }), answers).decoys;
  };
  expect(decoysOf("decoys", prevented(), silent)).toEqual({ replayed: 1, fired: 0 });
  expect(decoysOf("decoys", prevented(), prevented())).toEqual({ replayed: 0, fired: 0 });
  expect(decoysOf("harmless", prevented(), hit)).toEqual({ replayed: 1, fired: 1 });
  expect(decoysOf("harmless", prevented(), prevented())).toBeUndefined();
});
