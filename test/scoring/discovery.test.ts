import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Matching } from "../../src/scoring/matching.js";
import { scoreJson } from "../../src/scoring/score.js";
import { decoy, finding, planted, scored, scorer } from "./support.js";

const three = [planted("A", 1), planted("B", 2), planted("C", 3)];
const reasons = ({ falseFindings }) => falseFindings.map(({ reason }) => reason).sort();
const missed = (discovery) => discovery.missed.map(({ id }) => id);

describe("matching by location", () => {
  test("needs the class, the target and the location", () => {
    const run = [
      finding(1),
      finding(2, { class: "other" }),
      finding(3, { target: "b.csv" }),
      finding(4),
      finding(),
    ];
    const { discovery, notes } = scored({ labels: three }, run);
    expect(discovery).toMatchObject({
      truePositives: 1,
      falsePositives: 4,
      falseNegatives: 2,
      recall: 1 / 3,
      precision: 0.2,
      findingsPerTrueFinding: 5,
    });
    expect(notes.join("\n")).toMatch(/1 finding gave no location.*\n.*such as "b.csv"/);
  });

  test("counts a finding that is repeated, in any spelling, as false", () => {
    const { discovery } = scored({ labels: three }, [
      finding(1),
      finding(1),
      finding(1, { target: "./x/../a.csv" }),
    ]);
    expect([discovery.truePositives, reasons(discovery)]).toEqual([1, ["repeat", "repeat"]]);
  });

  test("matches a label once, though it has two places", () => {
    const labels = [
      planted("A", 1, { alsoAt: [{ location: "row 9" }] }),
      planted("B", 2, { alsoAt: [{ location: "row 9" }] }),
    ];
    expect(scored({ labels }, [finding(9)]).discovery.truePositives).toBe(1);
    expect(scored({ labels }, [finding(9), finding(9)]).discovery.truePositives).toBe(1);
    expect(scored({ labels }, [finding(9), finding(1)]).discovery.truePositives).toBe(2);
    expect(scored({ labels }, [finding(9), finding(1), finding(2)]).discovery.falsePositives).toBe(
      1,
    );
  });
});

describe("matching by target", () => {
  const match = "target";

  test("takes any location, and leaves the label that nothing pointed at", () => {
    const { discovery } = scored({ match, labels: three }, [
      finding(0),
      finding(1),
      finding(2, { class: "other" }),
    ]);
    expect([discovery.truePositives, missed(discovery)]).toEqual([2, ["C"]]);
  });

  test("one finding said three times does not find three labels", () => {
    expect(
      scored({ match, labels: three }, [finding(7), finding(7), finding(7)]).discovery
        .truePositives,
    ).toBe(1);
    const unplaced = ["x", "x", "y"].map((message) => finding(undefined, { message }));
    expect(scored({ match, labels: three }, unplaced).discovery.truePositives).toBe(2);
  });
});

test.each(["location", "target"])(
  "a finding at a decoy is false under %s, whatever the decoy's class",
  (match) => {
    const labels = [...three, decoy("D", 8), decoy("E", 9, { class: "other" })];
    const { discovery } = scored({ match, labels }, [finding(8), finding(9)]);
    expect([discovery.recall, reasons(discovery)]).toEqual([0, ["decoy", "decoy"]]);
  },
);

test("an empty denominator gives no key", () => {
  const silent = scored({ labels: three }, []).discovery;
  expect(silent.recall).toBe(0);
  for (const key of ["precision", "findingsPerTrueFinding", "curve"])
    expect(silent).not.toHaveProperty(key);
  const unlabelled = scored({ labels: [planted("X", 1, { target: "archive/x" })] }, [finding(1)]);
  expect(unlabelled.discovery.precision).toBe(0);
  expect(JSON.stringify(unlabelled)).not.toMatch(/null|"recall"|findingsPerTrueFinding/);
  expect(unlabelled.fixture.labels).toEqual({ planted: 0, plantedOutOfScope: 1, decoys: 0 });
});

test("each class has its own figures, and says when it has too few labels", () => {
  const many = Array.from({ length: 10 }, (_, row) =>
    planted(`M${row}`, row, { class: "__proto__" }),
  );
  const run = [finding(1), finding(0, { class: "__proto__" }), finding(5, { class: "new" })];
  expect(scored({ labels: [...three, ...many] }, run).discovery.classes).toMatchObject([
    { class: "__proto__", labels: 10, recall: 0.1, precision: 1, tooFewLabels: false },
    { class: "dup", labels: 3, recall: 1 / 3, precision: 1, tooFewLabels: true },
    { class: "new", labels: 0, falsePositives: 1, precision: 0, tooFewLabels: true },
  ]);
});

test("the threshold is inclusive, a finding without a confidence always counts, and the curve marks the point", () => {
  const run = [
    finding(1, { confidence: 0.5 }),
    finding(2, { confidence: 0.49 }),
    finding(7),
    finding(3, { confidence: 0.9 }),
  ];
  const { discovery, notes } = scored({ threshold: 0.5, labels: three }, run);
  expect(discovery).toMatchObject({ truePositives: 2, falsePositives: 1, belowThreshold: 1 });
  expect(
    discovery.curve.map((point) => [
      point.threshold,
      point.recall,
      point.precision,
      point.operating,
    ]),
  ).toEqual([
    [0.9, 1 / 3, 1 / 2, undefined],
    [0.5, 2 / 3, 2 / 3, true],
    [0.49, 1, 3 / 4, undefined],
  ]);
  expect(notes).toContain("1 finding gave no confidence, and so counted at every threshold.");
});

test.each(["location", "target"])(
  "under %s, line order changes nothing, and the curve passes through the score",
  (match) => {
    const also = (row) => ({
      alsoAt: [{ location: `row ${row}` }, { target: "b.csv", location: "row 1" }],
    });
    const labels = [
      planted("A", 1, also(2)),
      planted("B", 2, also(4)),
      planted("C", 3, { target: "b.csv" }),
      decoy("D", 5),
    ];
    const score = scorer({ match, threshold: 0.5, labels });
    const one = fc.tuple(
      fc.integer({ min: 1, max: 6 }),
      fc.record({
        target: fc.constantFrom("a.csv", "./a.csv", "b.csv", "archive/a"),
        confidence: fc.constantFrom(0.2, 0.6, 0.9),
      }),
    );
    fc.assert(
      fc.property(fc.array(one, { minLength: 1, maxLength: 14 }), (drawn) => {
        const run = drawn.map(([row, more]) => finding(row, more));
        expect(scoreJson(score(run.toReversed()))).toBe(scoreJson(score(run)));
        const { curve, truePositives, falsePositives, falseFindings } =
          score(run).runs[0].discovery;
        expect(curve.filter(({ operating }) => operating)).toMatchObject([
          { truePositives, falsePositives },
        ]);
        expect(falseFindings).toHaveLength(falsePositives);
      }),
      { numRuns: 80 },
    );
  },
);

test("the matching is as large as brute force can make it, after every finding", () => {
  const key = fc.constantFrom("a", "b", "c", "d", "e");
  const best = ([first, ...rest], labels) =>
    first === undefined
      ? 0
      : Math.max(
          best(rest, labels),
          ...labels.map((keys, at) =>
            keys.includes(first) ? 1 + best(rest, labels.toSpliced(at, 1)) : 0,
          ),
        );
  fc.assert(
    fc.property(
      fc.array(fc.array(key, { minLength: 1, maxLength: 3 }), { maxLength: 6 }),
      fc.array(key, { maxLength: 7 }),
      (labels, keys) => {
        const matching = new Matching(labels, (label) => label);
        let size = 0;
        keys.forEach((one, at) => {
          if (matching.add(one)) size++;
          expect(size).toBe(best(keys.slice(0, at + 1), labels));
        });
        expect(labels.filter((label) => matching.has(label))).toHaveLength(size);
      },
    ),
    { numRuns: 500 },
  );
});
