import { describe, expect, test } from "vitest";
import { chained } from "../../src/results/baseline/chain.js";
import { compareRuns } from "../../src/results/baseline/compare.js";
import { newLeaks } from "../../src/results/baseline/new-leaks.js";
import { formerHitsOf, outcomesOf } from "../../src/results/baseline/outcomes.js";
import { definitionChanges, redefinition } from "../../src/results/baseline/redefinition.js";
import { sameDefects } from "../../src/results/baseline/same-defects.js";
import { packed } from "../../src/results/screening.js";
import { answersOf, gateOf, hit, replays, silent, times } from "../support/recorded.js";

const terms = { digest: "t", floor: 0.5, policy: "overall", redact: false };
const outcomes = { h: "hit", m: "miss", p: "prevented" };

/** A gate's outcomes on some data, with a letter for each defect. Other data has other defects. */
const night = (data, letters, more = {}) => ({
  gate: "g",
  data,
  edition: 2,
  terms,
  defects: [...letters].map((letter, at) => ({
    id: `${data}${at}`,
    file: "f",
    outcome: outcomes[letter],
  })),
  ...more,
});
const tally = (hits, replayed) => "h".repeat(hits).padEnd(replayed, "m");
const plan = { retired: [], skippedGates: [], gates: [{ edition: 2 }] };
const compared = (old, now) => compareRuns([old], [now], plan)[0];
const redefined = { terms: { ...terms, digest: "other" } };
const dosed = { terms: { ...terms, policy: "dosed" } };

describe("on the same data", () => {
  test.each([
    ["hh", "hm", "regressed", "It now misses 1 defect that it caught."],
    ["hp", "mm", "regressed", "It now misses 2 defects that it caught or the database refused."],
    ["hm", "pp", "improved", "The database refuses every defect."],
    ["hp", "pp", "unchanged", "The database refuses every defect."],
    ["pp", "hh", "unchanged", "The database refused every defect, so there is no recall"],
    ["hh", "hp", "unchanged", "It catches the same defects."],
    ["hmm", "hph", "improved", "It now catches 2 defects that it missed."],
  ])("%s and then %s is %s", (before, after, change, message) => {
    expect(compared(night("a", before), night("a", after))).toMatchObject({
      change,
      message: expect.stringContaining(message),
    });
  });

  test("another draw says how many former hits held, and needs a steeper fall if most did", () => {
    const old = night("a", tally(20, 20));
    const drawn = (held) => {
      const defects = night("b", tally(14, 20)).defects;
      return compared(old, night("a", "", { defects, rechecks: old.defects.slice(0, held) }));
    };
    const recalls = "The draw changed. Recall was 100% (20 of 20), and is 70% (14 of 20).";
    expect([drawn(0).message, drawn(11).message]).toEqual([
      `${recalls} Of 20 former hits, 0 could be tried again. The fall is significant.`,
      `${recalls} Of 20 former hits, 11 could be tried again, and held. The fall is inconclusive.`,
    ]);
    expect(drawn(10).change).toBe("regressed");
  });
});

test.each([
  [{}, {}, "regressed"],
  [dosed, dosed, "unchanged"],
  [{}, redefined, "redefined"],
  [{}, { ...redefined, edition: undefined }, "regressed"],
  [{ terms: undefined }, { terms: undefined }, "regressed"],
])("recalls are compared only where they mean the same: %#", (before, after, change) => {
  const old = night("a", tally(20, 20), before);
  expect(compared(old, night("b", tally(2, 20), after)).change).toBe(change);
});

describe("the best figure of a chain", () => {
  const after = (best, letters, more) =>
    compared(night("a", tally(15, 20), { best, ...more }), night("b", letters, more));
  const best = { hits: 40, replayed: 40, runs: 1, flawless: false };

  test("blocks a fall that no one night shows, at a level shared among runs and gates", () => {
    expect(after(best, tally(15, 20))).toMatchObject({
      change: "regressed",
      message:
        "Its best recall in 1 run was 100% (40 of 40), and it is now 75% (15 of 20). The fall is significant.",
    });
    expect(after({ ...best, runs: 4 }, tally(15, 20)).change).toBe("unchanged");
    const others = ["x", "y", "z"].map((gate) => night("b", "h", { gate }));
    const now = [night("b", tally(15, 20)), ...others];
    expect(compareRuns([night("a", tally(15, 20), { best })], now, plan)[0].change).toBe(
      "unchanged",
    );
  });

  test("blocks any miss once every site was caught", () => {
    const flawless = { ...best, flawless: true };
    expect(after(flawless, tally(19, 20)).message).toBe(
      "It once caught every site, and its recall is now 95% (19 of 20).",
    );
    expect(after(flawless, tally(16, 16)).change).not.toBe("regressed");
    expect(after(flawless, tally(19, 20), dosed).message).toBe(
      "Its recall is not compared with the baseline's.",
    );
  });

  test("is the one with the highest lower bound, under one definition", () => {
    const bestAfter = (letters, more, earlier = { ...best, hits: 95, replayed: 100 }) => {
      const old = night("a", "h", { best: earlier });
      const now = night("b", letters, more);
      const accepted = [redefinition(old, now)?.accept];
      return chained([now], { ...plan, accepted }, [old])[0].best;
    };
    const kept = { hits: 95, replayed: 100, runs: 2, flawless: false };
    expect(bestAfter("hhh")).toEqual(kept);
    expect(bestAfter("hhm", { exhaustive: true })).toEqual(kept);
    expect(bestAfter("hhh", { exhaustive: true })).toEqual({ ...kept, flawless: true });
    expect(bestAfter(tally(60, 60))).toEqual({ ...kept, hits: 60, replayed: 60 });
    expect(bestAfter("hm", {}, { ...best, flawless: true }).flawless).toBe(true);
    expect(bestAfter("hhh", redefined)).toEqual({ ...kept, hits: 3, replayed: 3, runs: 1 });
    expect(bestAfter("pp")).toBeUndefined();
  });
});

describe("a chain", () => {
  const old = night("a", "hh");
  const carried = { ...old, carried: true };

  test.each([
    ["has no figure", night("a", "")],
    ["lost a hit", night("a", "hm")],
    ["was redefined unasked", night("b", "hh", redefined)],
  ])("keeps the old outcomes of a gate that %s", (_, now) => {
    expect(chained([now], plan, [old])).toEqual([carried]);
  });

  test("replaces a gate that had no figure, and stores no recheck", () => {
    const now = night("b", "", { rechecks: old.defects });
    expect(chained([now], plan, [night("a", "")])).toEqual([night("b", "")]);
  });

  test("remembers a gate that is gone or skipped, until it is retired", () => {
    const next = (more) => chained([], { ...plan, ...more }, [old]);
    expect(next({})).toEqual([carried]);
    expect(next({ retired: ["g"] })).toEqual([]);
    expect(next({ retired: ["g"], skippedGates: ["g", "a"] })).toEqual([
      { gate: "a", data: "", defects: [] },
      carried,
    ]);
    expect(next({ gates: [{}] })).toEqual([]);
    expect(next({ gates: [{}, { edition: 2 }] })).toEqual([carried]);
    expect(next({ gates: [], unchangedSince: "then" })).toEqual([carried]);
  });

  test("says when it holds a gate to an earlier run", () => {
    expect(compared(carried, old).message).toBe(
      "The baseline holds it to an earlier run of its chain. It catches the same defects.",
    );
    expect(compared({ ...carried, defects: [] }, old).message).toMatch(/^It was not measured/);
  });

  test("calls a redefined gate regressed or incomparable first", () => {
    expect(compared(old, night("a", "hm", redefined)).change).toBe("regressed");
    expect(compared(old, night("a", "", redefined)).change).toBe("incomparable");
  });
});

describe("a leak is new", () => {
  const leak = { id: "x", file: "f", row: 9, outcome: "miss", seed: "s", position: 3 };
  const now = night("a", "hh", { leaks: [leak] });
  const was = (letters, unnamed, more) =>
    newLeaks(night("a", letters, { unnamed: { s: packed(unnamed) }, ...more }), now).map(
      (found) => found.was,
    );

  test("where the baseline named its record, or missed nothing", () => {
    expect(was("hm", [2])).toEqual(["named in its dose"]);
    expect(was("hp", [3])).toEqual(["not known to leak"]);
    expect(compared(night("a", "hh", { unnamed: { s: "" } }), now)).toEqual({
      gate: "g",
      change: "regressed",
      message: "It has 1 leak that the baseline did not have.",
      defects: [{ defect: "x", file: "f", row: 9, was: "named in its dose", now: "miss" }],
    });
  });

  test("nowhere else", () => {
    expect(was("hm", [3])).toEqual([]);
    expect(was("hh", [3], { leaks: [{ id: "y" }] })).toEqual([]);
    expect(was("hm", [], { leaks: [leak] })).toEqual([]);
    expect(was("hh", [], { data: "b" })).toEqual([]);
    expect(was("hh", [], redefined)).toEqual([]);
    expect(was("hh", [], { unnamed: undefined })).toEqual([]);
  });
});

describe("on changed data, defects are paired", () => {
  const edit = (id, edit, outcome) => ({ id, outcome, identity: { edit } });
  const paired = (before, after, more) => {
    const old = night("a", "", { defects: before, target: "then" });
    const { pairs, isProof } = sameDefects(old, night("b", "", { defects: after, ...more }));
    return [isProof, ...pairs.map(({ defect, was }) => `${defect} ${was}`)];
  };
  const before = [edit("1", "x", "hit"), edit("2", "y", "miss"), { id: "3", outcome: "hit" }];
  const after = [edit("2", "x", "miss"), edit("1", "z", "miss"), { id: "3", outcome: "hit" }];
  const byId = ["2 miss", "1 hit", "3 hit"];

  test("by their edits, and by id only where those cannot be held against the check", () => {
    expect(paired(before, after)).toEqual([true, "2 hit", "3 hit"]);
    expect(paired(before, after, { target: "then" })).toEqual([true, ...byId]);
    expect(paired(before, after, dosed)).toEqual([false, ...byId]);
    expect(paired(before, after, { edition: 1, target: "then" })).toEqual([false, ...byId]);
    expect(paired(before.slice(2), after, { terms: undefined })).toEqual([false, "3 hit"]);
  });

  test("but not among identical records whose outcomes differ, unless the id is the same too", () => {
    const twins = [edit("1", "x", "hit"), edit("2", "x", "miss")];
    expect(paired(twins, [edit("5", "x", "miss")])).toEqual([true]);
    expect(paired([edit("5", "x", "hit")], twins)).toEqual([true]);
    expect(paired(twins, twins)).toEqual([true, "1 hit", "2 miss"]);
    const agreeing = times(2, edit("1", "x", "hit"));
    expect(paired(agreeing, [edit("5", "x", "miss")])).toEqual([true, "5 hit"]);
  });
});

describe("a redefinition", () => {
  const defined = (options, more = {}) => ({
    gate: "g",
    edition: 2,
    terms: {
      ...terms,
      definition: { corruptor: "c", options, expect: {} },
      definitionDigests: options,
      ...more,
    },
  });

  test.each([
    [{ max: "1" }, {}, {}, 'max was removed ("1")'],
    [{ max: "1" }, {}, { redact: true }, "max was removed"],
    [{}, { max: "1" }, { redact: true }, "max was added"],
    [{ max: "(redacted)" }, { max: "2" }, {}, "max changed"],
    [{ "use.module": "1" }, { "use.module": "2" }, {}, "use.module changed"],
  ])("from %j to %j shows only the values that it may", (before, after, more, words) => {
    expect(definitionChanges(defined(before), defined(after, more))).toEqual([words]);
  });

  test("lists every loosening, and is admitted by one entry", () => {
    const old = defined({}, { blockOn: ["a", "b", "c"] });
    const now = defined({}, { floor: 0.4, blockOn: ["b"] });
    const { accept } = redefinition(old, now);
    expect(accept).toMatch(/^g@[0-9a-f]{12}$/);
    expect(redefinition(old, now, [accept]).message).toBe(
      "Since the baseline, floor was 0.5, and is 0.4; blockOn no longer has a, c. That is listed under `accepted`.",
    );
    expect(redefinition(old, defined({})).message).toMatch("no longer has a, b, c.");
    expect(redefinition(defined({}, { tolerance: 0.2 }), defined({}, { tolerance: 0.1 }))).toBe(
      undefined,
    );
    expect(redefinition({ gate: "g" }, now)).toBeUndefined();
  });

  test("against a baseline without digests cannot say what changed", () => {
    const old = defined({}, { digest: "old", definitionDigests: undefined });
    expect(definitionChanges(old, defined({}))[0]).toMatch(/too old to say which/);
  });
});

describe("a run keeps", () => {
  const kept = (gate, files) =>
    outcomesOf({ gates: [gate], redact: false }, answersOf(replays(hit, silent)), {
      c: { data: "d", files },
    })[0];
  const gate = gateOf(2, { digest: "t", documents: ["a", "b"] });

  test("a digest of its gate's files, if it knows them all", () => {
    const { target } = kept(gate, { a: "1", b: "2", c: "3" });
    expect(kept(gate, { a: "1", b: "2" }).target).toBe(target);
    expect(kept(gate, { a: "1", b: "9" }).target).not.toBe(target);
    expect([kept(gate, { a: "1" }).target, kept(gate).target]).toEqual([undefined, undefined]);
    expect([kept(gate).exhaustive, kept({ ...gate, sites: 2 }).exhaustive]).toEqual([false, true]);
  });

  test("what was stopped, for the next one to try again", () => {
    const defects = ["hit", "miss", "prevented"].map((outcome) => ({ outcome, identity: outcome }));
    const baseline = [{ gate: "g", defects: [...defects, { outcome: "hit" }] }];
    expect([...formerHitsOf(baseline)]).toEqual([["g", ["hit", "prevented"]]]);
    expect(formerHitsOf().size).toBe(0);
  });
});
