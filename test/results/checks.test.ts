import { expect, test } from "vitest";
import { checkCounts, checkFindings } from "../../src/results/checks.js";

const planOf = (listed, more = {}) => ({ listed, skippedGates: [], ...more });
const gates = [
  { id: "seen", status: "sensitive" },
  { id: "blind", status: "not-sensitive" },
  { id: "held", status: "withheld" },
];

test("a check is measured when any gate of it has a figure, and each other one says why not", () => {
  const checks = [
    { name: "a", gates: ["held", "gone", "seen"] },
    { name: "b", gates: ["blind"], reason: "its upper bound has no gate" },
    { name: "c", gates: ["held"] },
    { name: "d", gates: ["gone"] },
    { name: "e", gates: [], reason: "it is slow", skipped: true },
    { name: "f", gates: [] },
  ];
  const listed = [
    { id: "v", checks },
    { id: "w", unlisted: "it is a script" },
  ];
  expect(checkCounts(planOf(listed), gates)).toEqual([
    {
      id: "v",
      checks: {
        total: 6,
        measured: 2,
        inPart: [{ name: "b", reason: "its upper bound has no gate" }],
        unmeasured: [
          { name: "c", reason: "its gate held is withheld" },
          { name: "d", reason: "its gate gone was left out by --gate" },
          { name: "e", reason: "it is slow", skipped: true },
          { name: "f", reason: "" },
        ],
      },
    },
    { id: "w", unlisted: "it is a script" },
  ]);
  expect(checkCounts(planOf(undefined), gates)).toEqual([]);
});

test("a gate that `--changed` left out is put down to that flag", () => {
  const listed = [{ id: "v", checks: [{ name: "d", gates: ["gone"] }] }];
  expect(checkCounts(planOf(listed, { unchangedSince: "then" }), gates)[0].checks).toEqual({
    total: 1,
    measured: 0,
    unmeasured: [{ name: "d", reason: "its gate gone was left out by --changed" }],
  });
});

const validator = {
  id: "v",
  otherEngine: "It runs on another engine.",
  checks: [
    { name: "gated", gates: ["seen"] },
    { name: "skipped", gates: [], reason: "slow", skipped: true },
    { name: "custom", gates: [], reason: "it is code" },
    { name: "empty", gates: [], reason: "it selects no row", checksNothing: true },
  ],
  staleSkips: [{ check: "custon", nearest: "custom" }, { check: "zzz" }],
};

test("a check without a gate, a stale skip and another engine are findings with a remedy", () => {
  const about = (code, check, message) => ({
    code,
    validator: "v",
    check,
    message,
    blocking: false,
  });
  const skip = (name) =>
    `, or add this to the \`skip\` of validator v: { check: "${name}", reason: "…" }`;
  expect(checkFindings(planOf([validator, { id: "w" }]))).toEqual([
    about("other-engine", undefined, "It runs on another engine."),
    about(
      "unmeasured-check",
      "custom",
      `custom is not measured: it is code. Write a gate for it${skip("custom")}`,
    ),
    about(
      "unmeasured-check",
      "empty",
      `empty is not measured: it selects no row. Mend its filter${skip("empty")}`,
    ),
    about(
      "stale-skip",
      "custon",
      '`skip` names "custon", and there is no such check. Did you mean "custom"?',
    ),
    about("stale-skip", "zzz", '`skip` names "zzz", and there is no such check. Remove the entry.'),
  ]);
  expect(checkFindings(planOf(undefined))).toEqual([]);
});

test.each([
  [{}, ["other-engine", "unmeasured-check"]],
  [{ skippedGates: ["x"] }, ["other-engine"]],
  [{ skippedGates: ["x"], unchangedSince: "then" }, ["other-engine", "unmeasured-check"]],
])("they block as `blockOn` says, but `--gate` is not asked about checks: %j", (run, codes) => {
  const listed = [{ ...validator, blockOn: ["other-engine", "unmeasured-check"] }];
  const blocking = checkFindings(planOf(listed, run)).filter((finding) => finding.blocking);
  expect([...new Set(blocking.map(({ code }) => code))]).toEqual(codes);
});
