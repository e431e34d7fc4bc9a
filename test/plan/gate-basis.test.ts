import { describe, expect, test } from "vitest";
import { basesOf } from "../../src/plan/gate-basis.js";
import { notingReads } from "../../src/plan/noted-reads.js";

/** The basis of a gate that edits a.csv and reads b.csv, beside one that edits c.csv. */
async function basis(changes = {}) {
  const { files, isDerived, checks, validator, inputs, schema, config, seed, digest } = changes;
  const written = { id: "g", validator: "v", ...changes.gate };
  const project = {
    directory: "/",
    config: { validators: { v: { preset: "tool", ...validator } }, ...config },
    derived: isDerived ? [written] : [],
    listed: [
      { id: "other", checks: [] },
      { id: "v", checks },
    ],
    gate: (id) => (id === "g" ? written : { id }),
    dataset: async () => ({ onDisk: { root: "/" } }),
  };
  const gateOn = (id, corpus, file, ...others) => [
    id,
    {
      plan: { id, corpus, validator: "v", digest },
      maker: { opened: { files: [file] }, othersRead: new Set(others) },
    },
  ];
  const gates = new Map([
    gateOn("g", "c", "a.csv", "b.csv"),
    gateOn("h", "c", "c.csv"),
    gateOn("elsewhere", "d", "lookup.csv"),
  ]);
  const digests = { "a.csv": 1, "b.csv": 1, "c.csv": 1, "lookup.csv": 1, "check.py": 1, ...files };
  const bases = await basesOf(
    { project, plan: { seed, corpora: [{ id: "c" }, { id: "d" }] }, gates },
    { validators: { v: { digest: "1", ...inputs } }, corpora: { c: { files: digests, schema } } },
    new Set(["/check.py"]),
  );
  return bases.g;
}

const moves = async (from, change) => (await basis(from)) !== (await basis({ ...from, ...change }));

test.each([
  [{ files: { "a.csv": 2 } }, true],
  [{ files: { "b.csv": 2 } }, true],
  [{ files: { "lookup.csv": 2 } }, true],
  [{ schema: "2" }, true],
  [{ inputs: { digest: "2" } }, true],
  [{ seed: "2" }, true],
  [{ digest: "2" }, true],
  [{ gate: { floor: 1 } }, true],
  [{ config: { floor: 1 } }, true],
  [{ files: { "c.csv": 2 } }, false],
  [{ files: { "check.py": 2 } }, false],
  [{ config: { retired: ["old"], accepted: ["x"] } }, false],
])("a written gate rests on %j: %s", async (change, rests) => {
  expect(await moves({}, change)).toBe(rests);
});

describe("a derived gate", () => {
  const checksWith = (own, other) => [
    { gates: ["g"], digest: "1" },
    { gates: ["g"], digest: own },
    { gates: ["h"], digest: other },
  ];
  const derived = { isDerived: true, checks: checksWith("1", "1") };

  test.each([
    [{ checks: checksWith("2", "1") }, true],
    [{ inputs: { measuredWith: "2" } }, true],
    [{ validator: { timeout: 2 } }, true],
    [{ files: { "b.csv": 2 } }, true],
    [{ checks: checksWith("1", "2") }, false],
    [{ inputs: { digest: "2" } }, false],
    [{ validator: { skip: [] } }, false],
    [{ files: { "lookup.csv": 2 } }, false],
  ])("rests on %j: %s", async (change, rests) => {
    expect(await moves(derived, change)).toBe(rests);
  });

  test.each([
    { isDerived: false },
    { checks: checksWith(undefined, "1") },
    { checks: undefined },
    { validator: { inputs: [] } },
    { validator: { confirmWith: "make" } },
  ])("rests on its whole validator where its checks cannot be told apart: %j", async (more) => {
    expect(await moves({ ...derived, ...more }, { inputs: { digest: "2" } })).toBe(true);
  });
});

test("what a corruptor reads beside its own table is noted, part by part", async () => {
  const read = new Set();
  const table = { files: ["p/1.csv", "p/2.csv"] };
  const corpus = { bytes: (file) => `in ${file}`, table: async () => table };
  const noting = notingReads({ corpus }, read).corpus;
  expect([noting.bytes("a.txt"), await noting.table("p")]).toEqual(["in a.txt", table]);
  expect([...read]).toEqual(["a.txt", ...table.files]);
});
