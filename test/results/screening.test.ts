import { describe, expect, test } from "vitest";
import { Answers, entrySchema } from "../../src/results/answers.js";
import { findDefect, hasHits } from "../../src/results/find-defect.js";
import { gateReport } from "../../src/results/gate.js";
import { leakRegions, tracedReplays } from "../../src/results/regions/leak-regions.js";
import {
  leaksOf,
  namedTest,
  packed,
  screenedDoses,
  spreadSuspects,
  suspectsOf,
} from "../../src/results/screening.js";
import {
  answersOf,
  armOf,
  defectAt,
  failed,
  gateOf,
  hit,
  prevented,
  replays,
  silent,
  times,
  upTo,
} from "../support/recorded.js";

test("the unnamed places of a dose are stored as bits", () => {
  expect([[], [0], [7], [1, 8]].map(packed)).toEqual(["", "AQ==", "gA==", "AgE="]);
  const isNamed = namedTest({ unnamed: packed([0, 3, 17]) });
  expect([0, ...upTo(40)].filter((at) => !isNamed(at))).toEqual([0, 3, 17]);
});

test.each([
  [10, 0, 3, [2, 6, 9]],
  [0, 10, 3, [2, 6, 9]],
  [10, 10, 3, [3, 8, 16]],
  [1, 10, 3, [1, 4, 9]],
  [10, 1, 6, [2, 4, 6, 8, 10, 11]],
  [1, 1, 3, [1, 2]],
])("of %i records passed over and %i beyond, %i suspects are spread", (over, beyond, most, at) => {
  const unnamed = upTo(over + beyond).map((site) => ({ site, passedOver: site <= over }));
  expect(spreadSuspects(unnamed, most).map(({ site }) => site)).toEqual(at);
});

/** A dose that named all but these sites. A suspect's place in it is its site. */
const naming = (sites) => ({
  judgement: hit,
  screen: {
    named: 50,
    unnamed: packed(sites),
    suspects: sites.map((site) => ({ position: site, passedOver: true, defect: defectAt(site) })),
  },
});
const gate = gateOf(2, { stages: [2], arms: [armOf("a", 60, [1], [2])] });
const screened = (more = {}, ...entries) =>
  answersOf(
    {
      ...replays(hit, hit),
      "dose:a0": naming([15, 16, 17, 18, 19, 20]),
      "dose:a1": naming([11, 12, 13, 14, 15]),
      ...more,
    },
    ...entries,
  );
const callOf = (site) => `suspect:${site < 15 ? "a1" : "a0"}@${site}`;
const said = (judgement, sites) =>
  Object.fromEntries(sites.map((site) => [callOf(site), judgement]));
const sitesOf = (suspects) => suspects.map(({ defect }) => defect.site);
const all = upTo(10).map((at) => at + 10);

describe("suspects", () => {
  test("are three at first, and eight once one of those has leaked", () => {
    const first = suspectsOf(gate, screened());
    expect(first.map(({ call }) => call.id)).toEqual(["a1@12", "a0@16", "a0@19"]);
    const unproven = screened({ ...said(hit, [12, 16]), ...said(failed(), [19]) });
    expect(sitesOf(suspectsOf(gate, unproven))).toEqual([12, 16, 19]);
    const more = suspectsOf(gate, screened(said(silent, [16])));
    expect(sitesOf(more)).toEqual([12, 16, 19, 11, 14, 15, 17, 20]);
    expect(more[5].seed).toBe("a0");
  });

  test("that were missed alone are the leaks, in the order of the file", () => {
    const answers = screened({ ...said(hit, all), ...said(silent, [19, 11]) });
    expect(sitesOf(leaksOf(gate, answers))).toEqual([11, 19]);
    const report = gateReport(gate, answers);
    expect(report).toMatchObject({ recall: 1, suspects: { replayed: 8, hits: 6 } });
    expect(report.findings[0]).toEqual({
      code: "gate-leaks",
      blocking: false,
      message:
        "It caught 2 of 2 defects, but 2 defects that the validator did not name among many were then missed alone. Recall does not count those.",
    });
  });

  test("one leak is told after the misses of the sample", () => {
    const answers = screened({ ...replays(hit, silent), ...said(hit, all), ...said(silent, [19]) });
    expect(gateReport(gate, answers).findings[0].message).toMatch(
      /\. 1 defect that the validator did not name among many was then missed alone\./,
    );
  });

  test("are not sought where single defects may pass, or all did", () => {
    expect(suspectsOf(gate, screened(replays(silent, silent)))).toEqual([]);
    expect(suspectsOf({ ...gate, policy: "dosed" }, screened())).toEqual([]);
    expect(suspectsOf({ ...gate, stages: undefined }, screened())).toEqual([]);
    const unscreened = screened({ "dose:a0": hit, "dose:a1": { unrealisable: "they clash" } });
    expect(screenedDoses(gate, unscreened)).toEqual([]);
    expect(gateReport(gate, unscreened)).toMatchObject({ suspects: undefined, leaks: undefined });
  });
});

describe("leaks are traced", () => {
  const leaking = said(silent, all);

  test("beside the sample, unless a suspect was caught or a defect prevented", () => {
    const traced = tracedReplays(gate, screened({ ...replays(hit, silent), ...leaking }));
    expect(traced.map(({ hit }) => hit)).toEqual([true, ...times(9, false)]);
    expect(tracedReplays(gate, screened({ ...leaking, ...said(hit, [20]) }))).toBeUndefined();
    const refused = screened({ ...replays(hit, prevented()), ...leaking });
    expect(tracedReplays(gate, refused)).toBeUndefined();
  });

  test("once, where a leak is in the sample too", () => {
    const answers = screened({
      ...replays(hit, silent),
      "dose:a0": naming([2]),
      "dose:a1": hit,
      "suspect:a0@2": silent,
    });
    expect(sitesOf(tracedReplays(gate, answers))).toEqual([1, 2]);
  });

  test("to a region, with the help of named records that enter no count", () => {
    const codes = [0, 0, ...times(8, 1), ...times(30, 0)];
    const traits = [{ kind: "value", subject: "country", levels: ["DE", "XK"], codes }];
    const trace = { traced: "g", named: 30, traits };
    expect(leakRegions(gate, screened(leaking, trace))).toEqual([
      {
        kind: "value",
        inside: { replayed: 8, hits: 0 },
        outside: { replayed: 2, hits: 2 },
        description:
          "caught 0 of 8 where country is XK, and 2 of 2 elsewhere (counting the suspects; found against 30 records that it named among many defects)",
      },
    ]);
    expect(() => leakRegions(gate, screened(leaking))).toThrow(/"g" has leaks, and no record/);
  });
});

test("screens and traces are read back whole, and traces are stored in order", () => {
  const traces = ["b", "a", "c"].map((traced) => ({ traced, named: 1, traits: [] }));
  for (const entry of [{ job: "j", ...naming([3]) }, traces[0]])
    expect(entrySchema.parse(entry)).toEqual(entry);
  expect(new Answers(traces).entries().map(({ traced }) => traced)).toEqual(["a", "b", "c"]);
});

describe("a stored defect", () => {
  const rechecked = { ...gate, rechecks: [{ ...defectAt(70), rows: "70" }] };
  const answers = screened({ ...said(hit, all), "recheck:70": silent });
  const find = (id, given = answers) =>
    findDefect({ plan: { gates: [rechecked] }, answers: given }, id);

  test("is found by the start of its id, among replays, rechecks and suspects", () => {
    expect(find("d2")).toEqual({ gate: rechecked, defect: defectAt(2), judgement: hit });
    expect(find("d7").judgement).toEqual(silent);
    expect(find("d16").dose).toMatchObject({ seed: "a0", position: 16 });
  });

  test("is refused by name when there are several, none, or its gate is withheld", () => {
    expect(() => find("d1")).toThrow(
      '4 defects have an id that starts with "d1". Copy an id from its report',
    );
    expect(() => find("2")).toThrow(expect.objectContaining({ code: "unknown-defect" }));
    const withheld = screened({}, { control: '["v","c"]', refusal: { code: "control-failed" } });
    expect(() => find("d2", withheld)).toThrow('the stored run has no defect "d2".');
  });

  test("that was caught shows that its gate has hits", () => {
    expect(hasHits(gateOf(2), answersOf(replays(silent, hit)))).toBe(true);
    expect(hasHits(gateOf(2), answersOf(replays(silent, failed())))).toBe(false);
  });
});
