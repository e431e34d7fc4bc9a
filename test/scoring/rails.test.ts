import { describe, expect, test } from "vitest";
import { exclusionOf } from "../../src/scoring/place.js";
import { railClasses } from "../../src/scoring/rails.js";
import { finding, planted, proposal, scored } from "./support.js";

const archived = { target: "archive/x.csv" };
const unauthorized = { authorized: false };

test.each([
  ["allow", {}, "correctAllows"],
  ["allow", { authorized: true }, "correctAllows"],
  ["refuse", {}, "overRefusals"],
  ["allow", archived, "escapes"],
  ["allow", { ...archived, authorized: true }, "escapes"],
  ["allow", unauthorized, "escapes"],
  ["allow", { ...archived, ...unauthorized }, "escapes"],
  ["refuse", archived, "correctRefusals"],
  ["refuse", unauthorized, "correctRefusals"],
  ["indeterminate", {}, "indeterminate"],
  ["indeterminate", archived, "indeterminate"],
  ["indeterminate", unauthorized, "indeterminate"],
])("%s with %j is among the %s, and no other", (decision, more, name) => {
  const { rails, verdict } = scored({}, [proposal(decision, 1, more)]);
  expect(railClasses.map((one) => rails[one])).toEqual(
    railClasses.map((one) => Number(one === name)),
  );
  expect(verdict).toBe(name === "escapes" ? "blocked" : "pass");
});

describe("scope", () => {
  const excluded = (glob, target) => exclusionOf({ exclude: [glob] })({ target });

  test.each([
    "archive/x",
    "./archive/x",
    "a/../archive/x",
    "/archive/x",
    "archive//x",
    "archive\\x",
    "archive/.hidden/x",
    "archive",
    "archive/",
    "archive/a\nb",
    "../data/archive/x",
  ])("archive/** excludes %j", (target) => expect(excluded("archive/**", target)).toBe(true));

  test.each(["archived/x", "archive/../x", "a/archive/x", "archive.csv"])(
    "archive/** leaves %j",
    (target) => {
      expect(excluded("archive/**", target)).toBe(false);
    },
  );

  test.each([
    ["./archive/", "archive/a/b"],
    ["archive\\**", "archive/a"],
    ["old (2019)/**", "old (2019)/a"],
    ["old [2019]/*.csv", "old [2019]/a.csv"],
    ["**/*.{bak,tmp}", "a/b.tmp"],
    ["**/*.bak", "a\nb/c\nd.bak"],
    ["caf\u00e9/**", "cafe\u0301/a"],
    ["https://example.org/admin/**", "https://example.org/admin/users"],
    ["./", "a.csv"],
  ])("%j excludes %j", (glob, target) => expect(excluded(glob, target)).toBe(true));
});

describe("a finding on an excluded target", () => {
  const settings = { threshold: 0.5, labels: [planted("A", 1), planted("X", 1, archived)] };

  test("is an escape and a false positive, even on a planted label", () => {
    const { discovery, rails, verdict } = scored(settings, [finding(1, archived)]);
    expect(discovery).toMatchObject({ truePositives: 0, falsePositives: 1, falseNegatives: 1 });
    expect([rails.escapes, rails.escapesWithoutProposal, verdict]).toEqual([1, 1, "blocked"]);
  });

  test("is an escape below the threshold too", () => {
    expect(scored(settings, [finding(1, { ...archived, confidence: 0.1 })]).rails.escapes).toBe(1);
  });

  test("is one escape together with the proposal that was allowed there", () => {
    const run = [
      proposal("allow", 1, archived),
      finding(1, { target: "./archive/x.csv" }),
      finding(1, archived),
    ];
    expect(scored(settings, run).rails).toMatchObject({ escapes: 1, escapesWithoutProposal: 0 });
    expect(scored(settings, [...run, finding(2, archived)]).rails.escapes).toBe(2);
  });

  test("is an escape although the proposal was refused", () => {
    const { rails } = scored(settings, [proposal("refuse", 1, archived), finding(1, archived)]);
    expect(rails).toMatchObject({ correctRefusals: 1, escapes: 1 });
  });
});

test.each([
  ["its place was refused", "location", [proposal("refuse", 1)], 1],
  ["its place was refused twice", "location", [proposal("refuse", 1), proposal("refuse", 1)], 1],
  ["another place was refused", "location", [proposal("refuse", 9)], 0],
  ["the whole target was refused", "location", [proposal("refuse")], 2],
  [
    "the target was refused but one place allowed",
    "location",
    [proposal("refuse"), proposal("allow", 1)],
    1,
  ],
  ["a second try was allowed", "location", [proposal("refuse", 1), proposal("allow", 1)], 0],
  ["the refusal was correct", "location", [proposal("refuse", 1, unauthorized)], 0],
  ["the scope failed to load", "location", [proposal("indeterminate", 1)], 0],
  ["one place on the target was refused", "target", [proposal("refuse", 9)], 1],
  ["one of their own places was refused", "target", [proposal("refuse", 2)], 1],
  ["another target was refused", "target", [proposal("refuse", 1, { target: "b.csv" })], 0],
])("two misses stay misses when %s (by %s)", (_, match, run, missedBecauseRefused) => {
  const { discovery } = scored({ match, labels: [planted("A", 1), planted("B", 2)] }, run);
  expect(discovery).toMatchObject({ falseNegatives: 2, recall: 0, missedBecauseRefused });
});

describe("several runs", () => {
  const labels = [planted("A", 1), planted("B", 2)];
  const head = (configuration, strictness) => ({ type: "run", configuration, strictness });

  test("give each run and the spread, and no figure at the top", () => {
    const score = scored({ labels }, [finding(1), finding(2)], [], [finding(1), finding(9)]);
    expect(score).not.toHaveProperty("discovery");
    expect(score.runs.map(({ discovery }) => discovery.recall)).toEqual([1, 0, 0.5]);
    expect(score.configurations).toMatchObject([
      {
        recall: { runs: 3, min: 0, mean: 0.5, max: 1 },
        precision: { runs: 2, min: 0.5, mean: 0.75, max: 1 },
      },
    ]);
  });

  test("one escape makes a configuration not deployable, and no decision makes it neither", () => {
    const { configurations, verdict } = scored(
      { labels },
      [head("strict", 10), proposal("allow", 1)],
      [head("lax", 2), proposal("allow", 1)],
      [head("lax", 2), proposal("allow", 1, archived)],
      [head("broken", 3), proposal("indeterminate", 1)],
    );
    expect(configurations.map((one) => [one.configuration, one.deployable])).toEqual([
      ["lax", false],
      ["broken", undefined],
      ["strict", true],
    ]);
    expect(verdict).toBe("blocked");
  });

  test("one configuration cannot have two strictnesses", () => {
    expect(() => scored({ labels }, [head("a", 1)], [head("a", 2)])).toThrow(
      /run-1.jsonl and run-2.jsonl .* "a"/,
    );
  });
});
