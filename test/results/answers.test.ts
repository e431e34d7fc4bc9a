import { expect, test } from "vitest";
import { Answers, entrySchema } from "../../src/results/answers.js";

const control = '["v","c"]';
const refusal = (message) => ({ code: "control-failed", message, blockers: [] });

test("a job counts once, and a control that failed anywhere stays failed", () => {
  const entries = [
    { job: "j", unrealisable: "1" },
    { control, refusal: refusal("b") },
    { control, refusal: refusal("a") },
    { control },
  ];
  const answers = new Answers([...entries, { job: "j", unrealisable: "2" }]);
  expect(answers.entries()).toEqual([entries[2], entries[0]]);
});

test("entries are in one order, however they came", () => {
  const sorted = [
    { control: "a" },
    { control: "b" },
    { job: "a", unrealisable: "" },
    { job: "b", unrealisable: "" },
  ];
  expect(new Answers(sorted.toReversed()).entries()).toEqual(sorted);
});

test("a custody fault says what is not on record", () => {
  const answers = new Answers([{ job: "dose:s:g", unrealisable: "no" }]);
  expect(() => answers.entry({ kind: "replay", id: "d", gate: "g" })).toThrow(
    'gate "g" has no recorded answer for replay d.',
  );
  expect(() => answers.judgement({ kind: "dose", id: "s", gate: "g" })).toThrow(
    'dose s of gate "g" is of the wrong kind.',
  );
  expect(() => answers.refusal({ validator: "v", corpus: "c" })).toThrow(
    'no control is on record for validator "v" on corpus "c".',
  );
});

test("every kind of entry is read back whole, and a reason must fit its outcome", () => {
  const evidence = {
    accepted: false,
    offTarget: ["B"],
    blockers: [{ code: "B" }],
    moreBlockers: 2,
    detail: "d",
  };
  const judged = (outcome, reason) => ({
    job: "j",
    judgement: { outcome, ...(reason && { reason }), ...evidence },
  });
  const entries = [
    judged("hit"),
    ...["silent", "off-target", "unenforced"].map((reason) => judged("miss", reason)),
    ...["crash", "timeout", "unreadable-output"].map((reason) => judged("error", reason)),
    { job: "j", unrealisable: "why" },
    { control, refusal: refusal("a") },
  ];
  expect(entries.map((entry) => entrySchema.parse(entry))).toEqual(entries);
  for (const wrong of [judged("miss", "crash"), judged("error"), { job: "j" }]) {
    expect(entrySchema.safeParse(wrong).success).toBe(false);
  }
});
