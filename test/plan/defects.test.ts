import { describe, expect, test } from "vitest";
import { digestOf } from "../../src/base/digest.js";
import { defectId, shownEdit, touchedRows } from "../../src/plan/defect.js";
import { loadHash } from "../../src/plan/seed.js";
import { statusGate } from "../support/orders.js";
import { ownCorruptor, ownGate, planned, tableOf } from "../support/simulate.js";

const people = () => tableOf({ "t.jsonl": '{"name":"Ada"}\n{"name":"Bo"}\n{"name":"Bo"}\n' });
const set = (value, row = 1) => ({ kind: "set", row, field: "name", value });
const unset = { kind: "unset", row: 2, field: "name" };
const copyOf = (row) => ({ copyOf: { row, field: "name" } });

test("an id is the hash of what the edit leaves, whichever donor gave the value", async () => {
  const [hash, table] = [await loadHash(), await people()];
  const id = (change, of = table) => defectId(hash, "gate", "t.jsonl", of, { changes: [change] });
  const hashed = (identity) => hash(["gate", "t.jsonl", [identity]]).slice(0, 12);
  const bytes = Buffer.from("x");
  expect([id(set(copyOf(2))), id(set(copyOf(3)))]).toEqual(
    Array(2).fill(hashed(["set", 1, "name", "Bo"])),
  );
  expect(id({ kind: "bytes", file: "f", start: 1, end: 2, bytes })).toBe(
    hashed(["bytes", "f", 1, 2, digestOf(bytes)]),
  );
  expect([id(unset), id(set(copyOf(2)), null)]).toEqual([hashed(unset), hashed(set(copyOf(2)))]);
});

test.each([
  [{ changes: [set({ text: "Cy" })] }, { field: "name", before: "Ada", after: "Cy" }],
  [{ changes: [unset] }, { field: "name", before: "Bo", afterType: "absent" }],
  [
    { changes: [set({ text: "Cy" })], field: "f", before: "b", after: "a" },
    { field: "f", before: "b", after: "a" },
  ],
  [{ changes: [set({ text: "Cy" }), unset] }, {}],
  [{ changes: [{ kind: "drop-record", row: 1 }] }, {}],
  [{ changes: [] }, {}],
])("%j is shown as %j", async (injection, shown) => {
  expect(shownEdit(await people(), injection)).toStrictEqual(shown);
});

test("a long text is cut, and a file without records shows only what the corruptor says", () => {
  const [long, cut] = ["x".repeat(10_001), `${"x".repeat(9999)}…`];
  expect(shownEdit(undefined, { changes: [unset], before: long, after: long })).toEqual({
    before: cut,
    after: cut,
  });
});

test("the rows that a dose touches", () => {
  const append = { kind: "append-record", row: 1 };
  const injections = [
    { changes: [append, unset, { kind: "drop-column", field: "name" }], donors: [7] },
    { changes: [append, { kind: "swap-records", row: 1, other: 3 }], collidesWith: [8] },
  ];
  expect(touchedRows(injections)).toEqual({
    own: [2, 1, 3],
    added: [append, append],
    related: [7, 8],
  });
});

describe("a maker", () => {
  async function first(gate, files) {
    const run = await planned(
      { gates: [{ densities: [1], instances: 1, ...gate }] },
      { files, rows: 3 },
    );
    const { maker, drawn, plan } = run.gates.get(gate.id);
    const one = [...drawn.values()].find(({ defect }) => defect.site === 1);
    return { maker, plan, defect: one.defect, spike: maker.alone(one) };
  }
  const own = (...source) => first(ownGate, ownCorruptor(...source));
  const emptying = (more = "") =>
    `(row) => ({ changes: [{ kind: "set", row, field: "status", value: { json: null } }], ${more} })`;
  const at = (file, ...rows) => rows.map((row) => ({ file, row }));

  test("names a record from another table by where it lands", async () => {
    const gate = statusGate({}, { use: "split-leak", field: undefined, from: "test.csv" });
    const { defect, spike, plan } = await first(gate, {
      "data/test.csv": "id,status,amount\n8,new,1\n9,new,2\n",
    });
    expect([defect.file, defect.row, plan.sites, plan.records]).toEqual(["orders.csv", 4, 2, 2]);
    expect([...spike.places()]).toEqual([...at("orders.csv", 4), ...at("test.csv", 1)]);
  });

  test.each([
    [{ use: "dropped-column" }, "orders.csv"],
    [{ use: "missing-file", field: undefined, file: "logo.png" }, "logo.png"],
  ])("names no record for %j", async (corruptor, file) => {
    const { defect, spike, plan } = await first(statusGate({}, corruptor), {
      "data/logo.png": Buffer.from([137, 0, 0]),
    });
    expect([defect.file, "row" in defect, [...spike.places()], plan.records]).toEqual([
      file,
      false,
      [],
      undefined,
    ]);
    expect(plan.fields).toEqual(file === "logo.png" ? [] : ["id", "status", "amount"]);
  });

  test("takes an edit for a defect when any of its bytes differ", async () => {
    const gate = statusGate({}, { use: "missing-file", field: undefined, file: "logo.png" });
    const { maker, defect } = await first(gate, { "data/logo.png": Buffer.from([137, 0, 0]) });
    const byte = (value, start) => ({
      kind: "bytes",
      start,
      end: start + 1,
      bytes: Buffer.from([value]),
    });
    const writing = (values) => () =>
      maker.alone({ defect, injection: { changes: values.map(byte) } });
    expect(writing([137, 0])).toThrow(
      "changed nothing at record 1. An edit that changes nothing is no defect",
    );
    expect(writing([137, 1])().edit).toMatchObject([{ file: "logo.png" }]);
  });

  test("tries every edit before a validator runs, not only the first", async () => {
    const files = ownCorruptor(
      `((calls) => (row) => calls++ ? { changes: [] } : (${emptying()})(row))(0)`,
    );
    await expect(planned({ gates: [ownGate] }, { files })).rejects.toThrow(
      "corruptor.use: own changed nothing",
    );
  });

  test("refuses a dose that changes one of its donors, unless that is the defect's own record", async () => {
    expect(
      (await own(emptying("donors: row === 1 ? [1, 2] : undefined"))).maker.dose("s", 3),
    ).toEqual({
      unrealisable: "one of them needs a record that another one changes",
    });
    const places = (await own(emptying("donors: [row]"))).maker.dose("s", 3).places();
    expect(new Set(Array.from(places, ({ row }) => row))).toEqual(new Set([1, 2, 3]));
  });

  test("asks the corruptor whether two defects or more can coexist", async () => {
    const { maker } = await own(`${emptying()}, cannotCoexist: (rows) => rows.length + " rows"`);
    expect(maker.dose("s", 2)).toEqual({ unrealisable: "2 rows" });
    expect(maker.dose("s", 1).edit).toHaveLength(1);
  });

  test("does not pass a fault in a dose off as a conflict", async () => {
    const { maker } = await own(emptying());
    maker.injector.inject = (row) => ({
      changes: [{ kind: "set", row, field: "nope", value: { text: "x" } }],
    });
    expect(() => maker.dose("s", 2)).toThrow(/nope/);
  });
});
