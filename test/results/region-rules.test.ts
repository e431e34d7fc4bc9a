import { describe, expect, test } from "vitest";
import { describe as inWords } from "../../src/results/regions/describe.js";
import { blindRegions } from "../../src/results/regions/regions.js";
import { familiesOf, holds } from "../../src/results/regions/rules.js";

const levels = ["1", "2", "1,004", "1,005"];
const traitOf = (kind, more) => ({ kind, subject: "it", levels, codes: [0, 1, 2, 3], ...more });
const tally = (hits, replayed) => ({ replayed, hits });

test.each([
  ["position", 0, 0, {}, "caught 0 of 5 in it 1, and 7 of 8 after"],
  ["position", 3, 3, {}, "caught 7 of 8 in its 1 to 1,004, and 0 of 5 after"],
  [
    "position",
    0,
    1,
    {},
    "caught 0 of 5 in its 1 to 2, and 7 of 8 from it 1,004 on (none in between was tried)",
  ],
  ["size", 0, 1, {}, "caught 0 of 5 where it is at most 2, and 7 of 8 where it is at least 1,004"],
  [
    "size",
    1,
    3,
    { tops: ["1.5"] },
    "caught 0 of 5 where it is at least 2, and 7 of 8 where it is at most 1.5",
  ],
  [
    "date",
    1,
    3,
    {},
    "caught 0 of 5 where it is on or after 2, and 7 of 8 where it is on or before 1",
  ],
  [
    "length",
    0,
    1,
    { codes: [-1] },
    "caught 0 of 5 where it is at most 2 characters long, and 7 of 8 elsewhere",
  ],
])("a %s from level %i to %i with %j, in words", (kind, from, to, more, words) => {
  expect(inWords({ grouping: traitOf(kind, more), from, to }, tally(0, 5), tally(7, 8))).toBe(
    words,
  );
});

test("a gap is seen between records in the thousands", () => {
  const rule = { grouping: traitOf("position", { levels: ["1,004", "1,006"] }), from: 1, to: 1 };
  expect(inWords(rule, tally(0, 5), tally(7, 8))).toContain(
    "from it 1,006 on (none in between was tried)",
  );
});

test("a negated rule holds for all other defects, also those without a level", () => {
  const rule = {
    grouping: traitOf("emptiness", { levels: ["x", "has a value"] }),
    from: 1,
    to: 1,
    negated: true,
  };
  expect([0, 1, 2, 9].map((defect) => holds(rule, defect))).toEqual([true, false, true, true]);
  expect(inWords(rule, tally(0, 5), tally(7, 8))).toBe(
    "caught 0 of 5 where it does not have a value, and 7 of 8 where it has a value",
  );
});

describe("families of rules", () => {
  test.each([
    ["value", {}, [4, 4], [1.5, 2.625]],
    ["sign", { indirect: true }, [4, 4], [1.25, 2.1875]],
    ["length", {}, [6], [6]],
    ["position", {}, [6, 6], [3, 90]],
  ])("a %s with %j is tested for as many rules as it has", (kind, more, sizes, handicaps) => {
    const families = familiesOf(traitOf(kind, more));
    expect([families.map(({ size }) => size), families.map(({ handicap }) => handicap)]).toEqual([
      sizes,
      handicaps,
    ]);
  });

  /** What a family of positions offers, given the hits of each level out of two. */
  function offers(family, hits) {
    const found = [];
    const all = tally(
      hits.reduce((sum, count) => sum + count),
      2 * hits.length,
    );
    const consider = (inside, from, to) =>
      found.push(`${from}-${to}: ${inside.hits} of ${inside.replayed}`);
    familiesOf(traitOf("position"))[family].offer(
      hits.map((count) => tally(count, 2)),
      all,
      consider,
    );
    return found;
  }

  test("each end of a scale is offered", () => {
    expect(offers(0, [2, 1, 0])).toEqual([
      "0-0: 2 of 2",
      "1-2: 1 of 4",
      "0-1: 3 of 4",
      "2-2: 0 of 2",
    ]);
  });

  test.each([
    [[2, 0, 1, 0, 2], ["1-3: 1 of 6"]],
    [[2, 1, 0, 0, 1, 2], ["2-3: 0 of 4"]],
    [[0, 0, 2, 2], []],
    [[2, 2, 0, 0], []],
  ])("the worst stretch of %j is offered if it is in the middle", (hits, found) => {
    expect(offers(1, hits)).toEqual(found);
  });
});

describe("the search", () => {
  /** A grouping with a digit for each defect's level, or a dot for none. */
  const coded = (kind, subject, digits, count = 2) => ({
    kind,
    subject,
    levels: Array.from({ length: count }, (_, level) => `${level}`),
    codes: [...digits].map((digit) => (digit === "." ? -1 : Number(digit))),
  });
  const runs = (...lengths) => lengths.map((length, level) => `${level}`.repeat(length)).join("");
  const search = (traits, digits) =>
    blindRegions(
      traits,
      [...digits].map((digit) => digit === "1"),
    );
  const found = (traits, digits) => search(traits, digits).map(({ description }) => description);

  test("needs a p of 1% over all the rules that it tries", () => {
    // Two families of two rules each need 1 in 400. These splits have 1 in 252 and 1 in 462.
    expect(found([coded("value", "a", runs(5, 5))], runs(5, 5))).toEqual([]);
    expect(search([coded("value", "a", runs(5, 6))], runs(5, 6))).toStrictEqual([
      {
        kind: "value",
        description: "caught 0 of 5 where a is 0, and 6 of 6 elsewhere",
        inside: tally(0, 5),
        outside: tally(6, 6),
      },
    ]);
    expect(
      found([coded("value", "a", runs(5, 6)), coded("value", "b", runs(11))], runs(5, 6)),
    ).toEqual([]);
  });

  test("goes by the tail's p, not by the chance of the one table", () => {
    // 2 of 13 against 10 of 13 has a chance of 0.0023, and a p of 0.0024; 4 of 19 against 14 of 20, 0.0024 and 0.0027.
    const grouping = (blind, rest) => [coded("value", "a", runs(blind, rest))];
    expect(found(grouping(13, 13), runs(11, 2) + runs(3, 10))).toHaveLength(1);
    expect(found(grouping(19, 20), runs(15, 4) + runs(6, 14))).toEqual([]);
  });

  test("of two rules that say the same, reports the plainer, and then the first", () => {
    const split = runs(20, 20);
    const traits = [
      coded("size", "a", split),
      coded("value", "b", split),
      coded("value", "c", split),
      coded("size", "d", split),
    ];
    expect(found(traits, split)).toEqual(["caught 0 of 20 where b is 0, and 20 of 20 elsewhere"]);
  });

  test("reports four regions at most", () => {
    const digits = runs(10, 10, 10, 10, 10);
    const grouping = coded("value", "a", digits + ".".repeat(100), 5);
    expect(found([grouping], runs(50, 100))).toEqual(
      [0, 1, 2, 3].map((level) => `caught 0 of 10 where a is ${level}, and 100 of 140 elsewhere`),
    );
  });

  test("puts a position first only where nothing in it was caught", () => {
    const traits = [coded("value", "a", runs(60, 80)), coded("position", "b", runs(120, 20))];
    const kinds = (tail) => search(traits, runs(60, 60) + tail).map(({ kind }) => kind);
    expect([kinds(runs(20)), kinds(runs(19, 1))]).toEqual([
      ["position", "value"],
      ["value", "position"],
    ]);
  });

  test("drops a rule that separates what is left, but not all defects", () => {
    const traits = [coded("value", "a", runs(200, 80)), coded("value", "b", runs(240, 40))];
    expect(found(traits, runs(200, 40) + runs(20, 20))).toEqual([
      "caught 0 of 200 where a is 0, and 60 of 80 elsewhere",
    ]);
  });

  test("keeps a category that holds an earlier region, and a range that holds only part of one", () => {
    const first = coded("value", "a", runs(60, 140));
    const hits = runs(60) + runs(15, 15) + runs(0, 110);
    expect(
      found([first, coded("value", "b", runs(90, 110))], runs(60) + runs(10, 20) + runs(0, 110)),
    ).toHaveLength(2);
    expect(
      found([first, coded("size", "b", `${"1".repeat(30)}${runs(60, 110)}`)], hits),
    ).toHaveLength(2);
  });
});
