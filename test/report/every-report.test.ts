import { describe, expect, test } from "vitest";
import { doesNotMeasure, provenanceOf } from "../../src/results/provenance.js";
import { readers } from "./read.js";
import { blind, finding, measured, resultsOf, unmeasured, withheld } from "./sample.js";

describe.each(Object.entries(readers))("%s", (_, read) => {
  const says = (gates, rest?) => read(resultsOf(gates, rest));

  test("a pass has its figures and its limits, and nothing of a blind gate", () => {
    const text = says([measured("ids")]);
    expect(text).toMatch(/\bpass\b/i);
    for (const words of ["30 of 30", "80–100%", ...Object.values(doesNotMeasure)])
      expect(text).toContain(words);
    expect(text).not.toMatch(
      /clean|blind|readings|assumed|replayLimit|skipped|waiver|decoy|baseline|crash|redact/i,
    );
  });

  test("a blind gate has its region, defects that got through, and the three readings", () => {
    const tally = { replayed: 1, hits: 0 };
    const blindRegions = [
      { kind: "position", description: "0 of 21 after record 9", inside: tally, outside: tally },
    ];
    const text = says([blind("ids", { blindRegions })]);
    for (const words of [
      "the gate is blind here",
      "0 of 21 after record 9",
      "9 of 30",
      "d000000020",
      "value-20",
    ])
      expect(text).toContain(words);
    for (const remedy of ["narrow it", "fix the gate", "build another channel"])
      expect(text).toContain(remedy);
    expect(text).not.toMatch(/d00000000\d|clean|gatespike probe/);
  });

  test("an arm below the floor is called blind, though its gate passes", () => {
    expect(says([measured("ids", { caught: (row) => row % 3 !== 1 })])).toContain(
      "the gate is blind here",
    );
  });

  test("a gate that met its tolerance is not simply called blind", () => {
    const dosed = (status) => says([blind("ids", { policy: "dosed", tolerance: 0.1, status })]);
    expect(dosed("sensitive")).toContain("blind here to single defects, as allowed");
    expect(dosed("not-sensitive")).not.toContain("as allowed");
  });

  test("a withheld gate has its blockers with their rows, and no figure", () => {
    const text = says([withheld("ids")]);
    expect(text).toContain("control-false-positive-rate-exceeded");
    expect(text).toContain("STALE at orders.csv row 12: too old");
    expect(text).not.toMatch(/\d%|recall|clean/i);
  });

  test("an unmeasured gate has its refusal, and no figure", () => {
    const text = says([unmeasured("ids")]);
    expect(text).toContain("no-eligible-sites");
    expect(text).not.toMatch(/\d%|recall/i);
  });

  test("a refused arm is named", () => {
    const gate = measured("ids");
    const refusal = { code: "density-unrealisable", message: "Less than one defect." };
    gate.gate.arms.unshift({
      id: "ids@0.0001",
      status: "refused",
      requestedDensity: 0.0001,
      refusal,
    });
    expect(says([gate])).toContain("density-unrealisable at 0.01%");
  });

  test.each(["corpus-not-read", "validator-errors"])(
    "%s comes before the blindness that it explains",
    (code) => {
      const findings = [finding(code, false), finding("gate-blind", true)];
      const text = says([blind("a"), blind("b", { findings })]);
      expect(text.indexOf(`The message of ${code}`)).toBeGreaterThan(0);
      expect(text.indexOf(`The message of ${code}`)).toBeLessThan(
        text.indexOf("The message of gate-blind"),
      );
    },
  );

  test("points to probe only when every miss drew the one other code", () => {
    const misses = { silent: 0, "off-target": 21, unenforced: 0 };
    expect(says([blind("ids", { misses, offTarget: { OTHER: 21 } })])).toMatch(
      /OTHER.*gatespike probe ids/,
    );
    expect(says([blind("ids", { misses, offTarget: { OTHER: 20, THIRD: 1 } })])).not.toContain(
      "probe",
    );
    expect(
      says([blind("ids", { misses: { ...misses, silent: 1 }, offTarget: { OTHER: 21 } })]),
    ).not.toContain("probe");
  });

  test("a detection limit is a bracket", () => {
    const findings = [{ code: "tolerance", blocking: false, message: "Single defects pass." }];
    const limit = (detectionLimit) => {
      const made = blind("ids", { caught: () => false, findings, detectionLimit });
      for (const arm of made.gate.arms.filter(({ dosed }) => dosed))
        arm.dosed = { runs: 3, caught: arm.realisedDensity >= detectionLimit.firesAt ? 3 : 0 };
      return says([made]);
    };
    expect(limit({ passedAt: 0.1, firesAt: 0.25 })).toContain(
      "lets single defects through; passed 10%, fired at 25%",
    );
    expect(limit({ firesAt: 0.05 })).toContain("fired at 5%, the lowest density tried");
    expect(says([blind("ids", { detectionLimit: { firesAt: 0.05 } })])).not.toContain(
      "Detection limit",
    );
    expect(
      says([blind("ids", { detectionLimit: { passedAt: 0.05, firesAt: 0.1 } })]),
    ).not.toContain("limit lies");
  });

  test("a recall just under the floor does not look like the floor", () => {
    expect(says([blind("ids", { recall: 0.49996 })])).toContain("49.996%");
  });

  test.each([
    [{ replayLimit: 100 }, /replayLimit.*left defects out/],
    [
      { policy: "dosed", tolerance: 0.1 },
      /dosed \(defects in more than 10% of the data at once must be caught/,
    ],
    [{ policy: "lower-bound" }, /lower-bound \(/],
    [
      { waiver: { reason: "ticket 7", until: "2031-02-03", active: true } },
      /through 2031-02-03 \(UTC\): ticket 7/,
    ],
    [
      { waiver: { reason: "ticket 7", until: "2020-02-03", active: false } },
      /expired after 2020-02-03/,
    ],
    [
      { attributed: false, findings: [finding("unattributed", false, "a crash would count too")] },
      /crash would count/,
    ],
    [{ decoys: { replayed: 40, fired: 0 } }, /fired on 0 of 40 harmless edits/],
    [
      {
        decoys: { replayed: 40, fired: 1 },
        firedDecoys: [
          {
            use: "quoted-value",
            decoy: "d",
            file: "a.csv",
            row: 4,
            blockers: [{ code: "COLUMNS" }],
          },
        ],
      },
      /quoted-value at a.csv row 4 drew COLUMNS/,
    ],
  ])("a gate with %j", (extra, words) => {
    expect(says([measured("ids", extra)])).toMatch(words);
  });

  test("a baseline names the defects that changed, and the gates that are gone", () => {
    const defects = [{ defect: "abc123", file: "orders.csv", row: 7, was: "hit", now: "miss" }];
    const text = says([measured("ids")], {
      baseline: [
        { gate: "ids", change: "regressed", message: "One is missed now.", defects },
        { gate: "old", change: "removed", message: "Gone." },
        { gate: "older", change: "retired", message: "On purpose." },
      ],
      findings: [{ ...finding("gate-removed", true), gate: "old" }],
    });
    for (const words of [
      "abc123 orders.csv row 7: was hit, now miss",
      "old, gate-removed",
      "older, retired",
    ])
      expect(text).toContain(words);
  });

  test("says what the run rests on and what it left out", () => {
    const text = says([measured("ids")], {
      redacted: true,
      skippedGates: ["dates"],
      corpora: [
        { id: "own", ...provenanceOf({ digest: "" }) },
        { id: "open", ...provenanceOf({ digest: "", sourceUrl: "https://example.org" }) },
      ],
      coverage: [
        {
          corpus: "own",
          untouchedFiles: ["people.csv"],
          files: [
            { file: "orders.csv", touchedFields: ["status"], untouchedFields: ["placed_on"] },
          ],
        },
      ],
    });
    for (const words of [
      "synthetic (assumed)",
      "public-documented",
      "This corpus is public",
      "Redacted",
      "partial run",
    ])
      expect(text).toContain(words);
    expect(text).toMatch(/Skipped gates.*dates/);
    expect(text).toMatch(/unmeasured.*placed_on.*people.csv/i);
  });

  test("no figure is pooled across gates", () => {
    expect(says([measured("a"), blind("b")])).not.toMatch(/\b39\b|65%/);
  });
});
