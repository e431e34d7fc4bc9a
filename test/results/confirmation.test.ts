import { describe, expect, test } from "vitest";
import { confirmationOf, confirmCalls } from "../../src/results/confirmation.js";
import { nextCalls } from "../../src/results/next-calls.js";
import { validatorReports } from "../../src/results/validators.js";
import {
  answersOf,
  failed,
  gateOf,
  hit,
  prevented,
  replays,
  silent,
  stopped,
} from "../support/recorded.js";

const ids = (calls) => calls.map(({ id }) => id);

describe("the real command gets", () => {
  const other = stopped({ code: "OTHER" });
  const answers = answersOf(replays(failed(), hit, hit, hit, silent, other, prevented(), silent));

  test("the lowest ids of the hits and of each kind of miss, and nothing undecided", () => {
    const calls = confirmCalls(gateOf(8, { confirm: { defects: 1 } }), answers);
    expect(calls).toEqual(["d2", "d5", "d6"].map((id) => ({ kind: "confirm", gate: "g", id })));
    const two = confirmCalls(gateOf(8, { confirm: { defects: 2 } }), answers);
    expect(ids(two)).toEqual(["d2", "d3", "d5", "d6", "d8"]);
    expect(confirmCalls(gateOf(8), answers)).toEqual([]);
  });

  test("in a shard, the lowest of that shard's replays", () => {
    const only = new Set(["replay:d4:g", "replay:d8:g"]);
    const gate = gateOf(8, { confirm: { defects: 1 } });
    expect(ids(confirmCalls(gate, answers, only))).toEqual(["d4", "d8"]);
  });

  test.each([
    [{}, ["h1"]],
    [{ "confirm:h1": silent }, ["h1"]],
    [{ "confirm:h1": hit }, ["h1", "h2"]],
    [{ "confirm:h1": hit, "confirm:h2": hit, "confirm:h3": hit }, ["h1", "h2", "h3"]],
  ])("harmless edits until it accepts one: %#", (given, asked) => {
    const gate = gateOf(0, { confirm: { defects: 1, harmless: ["h1", "h2", "h3"] } });
    expect(ids(confirmCalls(gate, answersOf(given)))).toEqual(asked);
  });

  test("its calls once the validator's are answered", () => {
    const gates = [gateOf(1, { confirm: { defects: 1 } })];
    const kinds = (given) => nextCalls({ gates }, answersOf(given)).map(({ kind }) => kind);
    expect(kinds({})).toEqual(["replay", "again"]);
    expect(kinds(replays(hit))).toEqual(["confirm"]);
    expect(kinds({ ...replays(hit), "confirm:d1": hit })).toEqual([]);
  });
});

/** Each pair is the validator's answer to a defect, and the real command's. */
function confirmed(pairs, { harmless, more = {}, others = [] } = {}) {
  const gate = gateOf(pairs.length, { confirm: { defects: 3, harmless } });
  const real = Object.fromEntries(pairs.map(([, said], at) => [`confirm:d${at + 1}`, said]));
  const answers = answersOf({ ...replays(...pairs.map(([said]) => said)), ...real, ...more });
  return confirmationOf(gate, answers, [gate, ...others]);
}

describe("a figure is confirmed", () => {
  test("when both decide alike, whatever crashed beside", () => {
    const pairs = [
      [hit, hit],
      [silent, silent],
      [hit, failed()],
    ];
    expect(confirmed(pairs)).toEqual({
      confirmation: { confirmed: true, replayed: 3, agreed: 2, errors: 1 },
    });
    expect(confirmed([[silent, silent]]).confirmation.confirmed).toBe(true);
  });

  test("never without `confirmWith`", () => {
    expect(confirmationOf(gateOf(1), answersOf({}), [])).toEqual({});
  });

  test("not by its misses, when the command crashed on its hits", () => {
    const crashed =
      "The real command crashed or timed out on the defects that it would have had to reject, so it confirms nothing.";
    const pairs = [
      [hit, failed("crash", "no such module")],
      [silent, silent],
    ];
    expect(confirmed(pairs)).toEqual({
      confirmation: { confirmed: false, replayed: 2, agreed: 1, errors: 1 },
      finding: {
        code: "unconfirmed",
        blocking: false,
        message: `${crashed} It said: no such module`,
      },
    });
    const refusing = { harmless: ["h"], more: { "confirm:h": hit } };
    expect(confirmed([[silent, failed()]], refusing).finding.message).toBe(crashed);
  });

  test("not when the validator decided nothing", () => {
    expect(confirmed([[failed(), hit]]).finding.message).toMatch(/decided on no defect/);
  });
});

test("a command that decides otherwise blocks, and each difference is named", () => {
  const { confirmation, finding } = confirmed([
    [hit, silent],
    [hit, silent],
    [hit, hit],
    [silent, hit],
  ]);
  const at = (row, standIn, real) => ({ defect: `d${row}`, file: "t.csv", row, standIn, real });
  expect(confirmation).toEqual({
    confirmed: false,
    replayed: 4,
    agreed: 1,
    errors: 0,
    differences: [at(1, "reject", "accept"), at(2, "reject", "accept"), at(4, "accept", "reject")],
  });
  expect(finding).toMatchObject({ code: "stand-in-differs", blocking: true });
  expect(finding.message).toMatch(
    "otherwise on 3 of 4 defects: it accepted d1, d2, which the validator rejected, and rejected d4, which the validator accepted. So these figures",
  );
  expect(confirmed([[silent, hit]]).finding.message).toMatch(
    ": it rejected d1, which the validator accepted. So",
  );
});

describe("a command that accepts no edit of the file", () => {
  const refusing = { harmless: ["h"], more: { "confirm:h": hit } };
  const neighbour = (more) =>
    gateOf(0, { id: "n", confirm: { defects: 1, harmless: ["h"] }, ...more });

  test("confirms nothing, and differs in nothing", () => {
    const pairs = [
      [hit, hit],
      [silent, hit],
    ];
    const { confirmation, finding } = confirmed(pairs, refusing);
    expect(confirmation).toEqual({
      confirmed: false,
      replayed: 2,
      agreed: 0,
      errors: 0,
      rejectsAnyChange: true,
    });
    expect([finding.code, finding.message]).toEqual([
      "unconfirmed",
      expect.stringMatching(/as a checksum does/),
    ]);
  });

  test.each([
    [{}, true],
    [{ file: "other.csv" }, false],
    [{ validator: "w" }, false],
  ])("is cleared by an edit that it accepted for another gate there: %j", (place, isCleared) => {
    const more = { ...refusing.more, "confirm:h:n": silent };
    const others = [neighbour(place), gateOf(0, { id: "plain" })];
    const { confirmation } = confirmed([[hit, hit]], { ...refusing, more, others });
    expect(confirmation.confirmed).toBe(isCleared);
  });

  test("is known by the harmless edits of the file's first gate", () => {
    const others = [neighbour(), gateOf(0, { id: "plain" })];
    const more = { "confirm:h:n": hit };
    expect(confirmed([[hit, hit]], { more, others }).confirmation.rejectsAnyChange).toBe(true);
    expect(confirmed([[hit, hit]], { others: others.slice(1) }).confirmation.confirmed).toBe(true);
  });
});

test("a validator is confirmed when it has measured gates, and each of them is", () => {
  const gate = (validator, confirmed, status = "sensitive") => ({
    validator,
    status,
    confirmation: confirmed === undefined ? undefined : { confirmed },
  });
  const tool = { measuredWith: { tool: "t" } };
  const gates = [
    gate("a", true),
    gate("a", undefined, "withheld"),
    gate("b", true),
    gate("b", undefined),
  ];
  const counts = [
    { id: "z", unlisted: "why" },
    { id: "b", unlisted: "why not" },
  ];
  expect(validatorReports({ c: tool, b: tool, a: tool, old: {} }, counts, gates)).toEqual([
    { id: "a", tool: "t", confirmed: true },
    { id: "b", tool: "t", confirmed: false, unlisted: "why not" },
    { id: "c", tool: "t", confirmed: false },
    { id: "z", unlisted: "why" },
  ]);
});
