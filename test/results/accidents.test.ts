import { describe, expect, test } from "vitest";
import { controlRefusal } from "../../src/results/control.js";
import { judge, keptBlockers, matcher } from "../../src/results/outcome.js";
import { stoppedMisses, stoppedWords } from "../../src/results/stopped.js";
import { failed, hit, silent, stopped, upTo } from "../support/recorded.js";

const accident = { code: "test_ids", exception: "KeyError", message: "KeyError: 'id'" };
const crashed = (...accidents) => ({ error: "crash", detail: "boom", accidents });
const rejected = (blockers, ...accidents) => ({ rejected: true, blockers, accidents });
const judged = (answer, expected) =>
  judge(
    answer,
    matcher(expected, () => []),
  );

describe("an exception", () => {
  test.each([
    [{ code: "KeyError" }, "hit"],
    [{ code: "test_ids", message: "\\bKeyError\\b" }, "hit"],
    [{ message: "^KeyError: " }, "hit"],
    [{ code: "test_ids" }, "error"],
    [{ code: "TypeError" }, "error"],
    [{ message: "Key" }, "error"],
    [{ any: true }, "error"],
  ])("is a detection only where `expect` names it: %j", (expected, outcome) => {
    expect(judged(crashed(accident), expected).outcome).toBe(outcome);
  });

  test("that is named is the only blocker, and is unenforced as a warning", () => {
    const { exception: _, ...blocker } = accident;
    expect(judged(crashed(accident), { code: "KeyError" }).blockers).toEqual([blocker]);
    const warning = { ...accident, severity: "warning" };
    expect(judged(crashed(warning), { code: "KeyError" })).toMatchObject({
      reason: "unenforced",
      accepted: true,
    });
    expect(judged(crashed(warning, accident), { code: "KeyError" }).outcome).toBe("hit");
    expect(judged(crashed(accident), { code: "TypeError" }).detail).toBe("boom");
  });

  test("in the expected test is a crash, unless that test complained too", () => {
    const expected = { code: "test_ids" };
    expect(judged(rejected([{ code: "B" }], accident), expected)).toMatchObject({
      outcome: "error",
      reason: "crash",
      detail: "KeyError: 'id' (in test_ids)",
    });
    expect(judged(rejected([{ code: "B" }, expected], accident), expected)).toMatchObject({
      outcome: "hit",
      offTarget: ["B", "error:test_ids"],
    });
  });

  test("in another test is off target, and meets no `expect` of any complaint", () => {
    expect(judged(rejected([{ code: "B" }], accident), { code: "A" })).toMatchObject({
      reason: "off-target",
      accepted: false,
      offTarget: ["B", "error:test_ids"],
    });
    expect(judged(rejected([{ code: "error:A" }]), { any: true }).outcome).toBe("miss");
    expect(judged(rejected([{ code: "A" }]), { any: true }).outcome).toBe("hit");
  });
});

test("a check that is set aside is credited to no gate", () => {
  expect(judged(rejected([{ code: "A", isSetAside: true }]), { any: true }).outcome).toBe("miss");
});

describe("a control", () => {
  const warnings = [{ code: "A", field: "x" }, { code: "B" }, { code: "A", field: "x", row: 2 }];
  const refusal = (rejected, when, blockers = warnings) =>
    controlRefusal({ rejected, blockers }, when, false);

  test("that only warned lists each check that could be set aside, once", () => {
    expect(refusal(false, "first").couldSetAside).toStrictEqual(warnings.slice(0, 2));
    const many = upTo(keptBlockers + 1).map((code) => ({ code: String(code) }));
    expect(refusal(false, "first", many).couldSetAside).toHaveLength(keptBlockers);
  });

  test("lists none where that would not help", () => {
    expect(refusal(true, "first")).not.toHaveProperty("couldSetAside");
    expect(refusal(false, "last")).not.toHaveProperty("couldSetAside");
    expect(refusal(true, "first", []).message).toBe(
      "The validator rejected, with 0 blockers that count, on the untouched corpus.",
    );
  });
});

describe("a miss is stopped", () => {
  const warning = (code) => ({ code, severity: "warning" });

  test("by the errors that came, or else by the warnings on which the tool rejects", () => {
    const judgements = [
      stopped({ code: "A" }, { code: "B" }, warning("W")),
      stopped(warning("V")),
      { ...stopped({ code: "A" }), accepted: true },
      { ...hit, offTarget: ["A"] },
      stopped(),
      failed(),
    ];
    expect(stoppedMisses(judgements)).toEqual({ defects: 2, by: { A: 1, B: 1, V: 1 } });
    expect(stoppedMisses([hit, silent])).toBeUndefined();
  });

  test("in words, by the three commonest codes", () => {
    expect(stoppedWords({ defects: 9, by: { A: 1, B: 4, C: 2 } })).toBe(
      "9 were stopped by another check (B, C, A)",
    );
    expect(stoppedWords({ defects: 9, by: { A: 1, B: 4, C: 2, D: 3 } })).toMatch("(B, D, C, …)");
  });
});
