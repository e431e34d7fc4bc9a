import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { openTable } from "../../src/data/formats/open.js";
import { groupingsOf, groupingsSchema } from "../../src/plan/groupings/groupings.js";
import { blindRegions } from "../../src/results/regions/regions.js";

const random = seedrandom("orders");
const pick = (items) => items[Math.floor(random() * items.length)];
const orders = Array.from({ length: 3000 }, (_, at) => ({
  id: 70_001 + at,
  status: pick(["placed", "shipped", "completed", "returned", "lost"]),
  amount: ((random() - 0.25) * 400).toFixed(2),
  name: `${pick(["Ada", "Grace", "Edsger", "Barbara", "Zoë", "Łukasz", "美咲"])} ${"x".repeat(1 + random() * 30)}`,
  day: new Date(Date.UTC(2024, 0, 1 + random() * 700)).toISOString().slice(0, 10),
  coupon: random() < 0.2 ? "" : `C${Math.floor(random() * 1e6)}`,
}));
const csv = [Object.keys(orders[0]), ...orders.map(Object.values)]
  .map((cells) => `${cells.join(",")}\n`)
  .join("");
const table = await openTable(
  { root: ".", files: ["orders.csv"], bytes: () => Buffer.from(csv) },
  "orders.csv",
  {},
);

const every = (step) => orders.map((_, at) => at + 1).filter((row) => row % step === 0);
const emptied = (field) => (row) => ({
  site: row,
  file: "orders.csv",
  row,
  field,
  before: String(orders[row - 1][field]),
  after: "",
});

/** The regions of a gate that empties `field`, and whose validator is blind where `blind` says so. */
function regionsOf(field, blind, { rows = every(20), redact = false } = {}) {
  const stored = JSON.stringify(groupingsOf(table, rows.map(emptied(field)), redact));
  return blindRegions(
    groupingsSchema.parse(JSON.parse(stored)),
    rows.map((row) => !blind(orders[row - 1], row)),
  );
}

const words = (...args) => regionsOf(...args).map(({ description }) => description);
const count = (blind) => every(20).filter((row) => blind(orders[row - 1])).length;

describe("position", () => {
  test("names the real boundary when both its records were tried, and not the id that rises with it", () => {
    expect(regionsOf("id", (_, row) => row > 1000, { rows: every(1) })).toEqual([
      {
        kind: "position",
        description: "caught 1,000 of 1,000 in records 1 to 1,000, and 0 of 2,000 after",
        inside: { replayed: 2000, hits: 0 },
        outside: { replayed: 1000, hits: 1000 },
      },
    ]);
  });

  test("gives a bracket when they were not", () => {
    expect(words("name", (_, row) => row > 1000, { rows: every(30) })).toEqual([
      "caught 33 of 33 in records 1 to 990, and 0 of 67 from record 1,020 on (none in between was tried)",
    ]);
  });

  test("finds a blind head, and a blind middle", () => {
    expect(regionsOf("name", (_, row) => row <= 500)).toMatchObject([
      {
        description: expect.stringMatching(/^caught 0 of 25 in records 1 to 500, /),
        inside: { replayed: 25 },
      },
    ]);
    expect(words("name", (_, row) => row > 400 && row <= 2600)).toEqual([
      "caught 0 of 110 in records 420 to 2,600, and 40 of 40 elsewhere",
    ]);
  });

  test("comes first when a duplicate key needs its donor read too", () => {
    for (let seed = 0; seed < 10; seed++) {
      const draw = seedrandom(`donor ${seed}`);
      const defects = every(10).map((row) => ({
        ...emptied("id")(row),
        after: `${70_001 + Math.floor(draw() * 3000)}`,
      }));
      const hits = defects.map(({ row, after }) => row <= 1000 && Number(after) <= 71_000);
      expect(
        blindRegions(groupingsOf(table, defects, false), hits).map(({ kind }) => kind),
      ).toEqual(["position", "size"]);
    }
  });
});

describe("one region, with no echo", () => {
  const nonAscii = (order) => /[ëŁ美]/.test(order.name);
  test.each([
    ["name", "value", "status", (order) => order.status === "returned", 'status is "returned"'],
    [
      "status",
      "value",
      "status",
      (order) => order.status === "lost",
      'the old value of status is "lost"',
    ],
    [
      "amount",
      "sign",
      "amount",
      (order) => order.amount < 0,
      "the old value of amount is negative",
    ],
    ["name", "sign", "amount", (order) => order.amount < 0, "amount is negative"],
    ["name", "script", "name", nonAscii, "the old value of name has non-ASCII characters"],
    ["amount", "script", "name", nonAscii, "name has non-ASCII characters"],
    ["amount", "script", "name", (order) => order.name.includes("美"), "name has Han script"],
    ["name", "emptiness", "coupon", (order) => !order.coupon, "coupon is empty"],
  ])("emptying %s: %s of %s", (edited, kind, field, blind, phrase) => {
    const [inside, outside] = [count(blind), 150 - count(blind)];
    expect(regionsOf(edited, blind)).toEqual([
      {
        kind,
        field,
        description: `caught 0 of ${inside} where ${phrase}, and ${outside} of ${outside} elsewhere`,
        inside: { replayed: inside, hits: 0 },
        outside: { replayed: outside, hits: outside },
      },
    ]);
  });

  test("all categories but one", () => {
    expect(words("name", (order) => order.status !== "placed")).toEqual([
      expect.stringMatching(
        /^caught 0 of \d+ where status is not "placed", and (\d+) of \1 where it is "placed"$/,
      ),
    ]);
  });

  test("a length, a size and a date, each between values that were tried", () => {
    expect(words("name", (order) => order.name.length > 24)).toEqual([
      expect.stringMatching(
        /old value of name is at least 25 characters long, and (\d+) of \1 where it is at most 24/,
      ),
    ]);
    const [, high, low] = words("amount", (order) => order.amount > 200)[0].match(
      /at least ([\d.]+).* at most ([\d.]+)/,
    );
    expect([Number(low) <= 200, Number(high) > 200]).toEqual([true, true]);
    expect(words("name", (order) => order.day < "2024-07-01")).toEqual([
      expect.stringMatching(/where day is on or before 2024-0[67]-\d\d/),
    ]);
  });

  test("a file, with no table", () => {
    const defects = Array.from({ length: 60 }, (_, site) => ({
      site,
      file: `${["a", "b", "c"][site % 3]}.md`,
    }));
    const hits = defects.map(({ file }) => file !== "b.md");
    expect(blindRegions(groupingsOf(undefined, defects, false), hits)).toMatchObject([
      {
        kind: "file",
        description: "caught 0 of 20 where the file is b.md, and 40 of 40 elsewhere",
      },
    ]);
  });
});

test("two causes are two regions, each counted over all defects", () => {
  const regions = regionsOf("name", (order) => order.status === "lost" || !order.coupon);
  expect(regions.map(({ field }) => field).sort()).toEqual(["coupon", "status"]);
  for (const { inside, outside } of regions)
    expect([inside.hits, inside.replayed + outside.replayed]).toEqual([0, 150]);
});

test("a gradual fall is one region", () => {
  const noise = seedrandom("gradual");
  expect(regionsOf("name", (_, row) => noise() < row / 3000, { rows: every(1) })).toMatchObject([
    { kind: "position" },
  ]);
});

test("a region shows through misses at random", () => {
  const noise = seedrandom("noise");
  expect(regionsOf("amount", (order) => order.amount < 0 || noise() < 0.1)).toMatchObject([
    { kind: "sign" },
  ]);
});

test.each([0.1, 0.5, 0.9])("misses at random, at a rate of %d, have no region", (rate) => {
  const traits = groupingsOf(table, every(10).map(emptied("amount")), false);
  const found = Array.from({ length: 100 }, (_, seed) => seedrandom(`${rate} ${seed}`)).filter(
    (draw) => {
      const hits = every(10).map(() => draw() > rate);
      return blindRegions(traits, hits).length > 0;
    },
  );
  expect(found.length).toBeLessThanOrEqual(3);
});

test("all hits, all misses and too few defects have no region", () => {
  expect(regionsOf("name", () => false)).toEqual([]);
  expect(regionsOf("name", () => true)).toEqual([]);
  expect(regionsOf("name", (_, row) => row > 1000, { rows: every(500) })).toEqual([]);
  expect(regionsOf("name", () => true, { rows: [] })).toEqual([]);
});

test("under redact, traits hold no value and a region points at a record", () => {
  const stored = (redact) =>
    JSON.stringify(groupingsOf(table, every(20).map(emptied("amount")), redact));
  const values = /returned|2024-|C\d{5}|Grace|\d\.\d\d|70021|70020/;
  expect(stored(false)).toMatch(values);
  expect(stored(true)).not.toMatch(values);
  const row = every(20).find((row) => orders[row - 1].status === "returned");
  expect(words("name", (order) => order.status === "returned", { redact: true })).toEqual([
    expect.stringContaining(`where status is the value that record ${row} has,`),
  ]);
});
