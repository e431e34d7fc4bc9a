import { describe, expect, test } from "vitest";
import { planRun } from "../../src/plan/plan.js";
import { identitySchema } from "../../src/plan/rechecks.js";
import { lines } from "../corruptors/harness.js";
import { ordersCsv, statusGate } from "../support/orders.js";
import { ownCorruptor, ownGate, planned } from "../support/simulate.js";

const every = { densities: [1], instances: 1 };
const one = { densities: [0.1], instances: 1 };
const inserted = (csv) => csv.replace("\n", "\n90,new,5\n91,sent,6\n");
const gateIn = async (settings, files, formerHits) => {
  const { id } = settings.gates[0];
  const run = await planned(settings, { rows: 8, files, formerHits: new Map([[id, formerHits]]) });
  return run.plan.gates[0];
};
const identitiesOf = ({ defects, identities }) => defects.map(({ id }) => identities[id]);
const editsOf = (gate) => identitiesOf(gate).map(({ edit }) => edit);

describe("an edit is known again when its record has moved", () => {
  const raw = {
    "own.mjs": `export default { name: "own", expect: "A", prepare: ({ table }) => ({
      isSite: () => true,
      inject(row) {
        const { start } = table.span(row);
        return { changes: [{ kind: "bytes", start: start + 1, end: start + 2, bytes: Buffer.from(";") }] };
      },
    }) };`,
  };
  const swapping = ownCorruptor(
    '(row) => ({ changes: [{ kind: "swap-records", row, other: row > 1 ? row - 1 : 2 }] })',
  );
  const using = (use, field) => statusGate({}, { use, field });

  test.each([
    ["a value", using("missing-value", "status"), {}, 8],
    ["a copy", using("duplicate-record"), {}, 8],
    ["a dropped record", using("dropped-record"), {}, 8],
    ["raw bytes", ownGate, raw, 8],
    ["an exchange", ownGate, swapping, 7],
  ])("%s", async (_, gate, files, count) => {
    const settings = { ...every, gates: [gate] };
    const before = editsOf(await gateIn(settings, files));
    const after = await gateIn(settings, { ...files, "data/orders.csv": inserted(ordersCsv(8)) });
    expect(new Set(before).size).toBe(8);
    expect(editsOf(after).filter((edit) => before.includes(edit))).toHaveLength(count);
  });

  test("an item, apart from its like in the same record", async () => {
    const gates = [statusGate({}, { file: "t.jsonl", field: "tags.*" })];
    const editsIn = async (...records) =>
      identitiesOf(await gateIn({ ...every, gates }, { "data/t.jsonl": lines(...records) })).map(
        ({ records: [[, digest]] }) => digest,
      );
    const before = await editsIn({ tags: ["a", "a"] });
    const after = await editsIn({ tags: ["b"] }, { tags: ["a", "a"] });
    expect([new Set(before).size, new Set([...before, ...after]).size]).toEqual([2, 3]);
  });

  test("but another value in the same cell is another edit", async () => {
    const writing = (value) => ({ ...one, gates: [statusGate({}, { use: "set-value", value })] });
    expect(editsOf(await gateIn(writing("x")))).not.toEqual(editsOf(await gateIn(writing("y"))));
  });
});

describe("former hits", () => {
  const gates = [statusGate()];
  const former = async (settings = { gates }) =>
    identitiesOf(await gateIn({ ...settings, ...every }));

  test("are rechecked once each, in the order of the file, unless they are drawn or gone", async () => {
    const hits = await former();
    expect(identitySchema.parse(hits[0])).toEqual(hits[0]);
    const today = { "data/orders.csv": inserted(ordersCsv(8)).replace("8,paid,17", "8,paid,0") };
    const gate = await gateIn({ ...one, gates }, today, [...hits, ...hits]);
    const drawn = gate.defects[0].site;
    const sites = [3, 4, 5, 6, 7, 8, 9].filter((site) => site !== drawn);
    expect(gate.rechecks.map(({ rows }) => rows)).toEqual(sites.map(String));
    expect(Object.keys(gate.identities)).toHaveLength(1 + sites.length);
    expect(gate.formerHits).toBeUndefined();
  });

  test("keep their donors, even one that changed in another field", async () => {
    const settings = { gates: [statusGate({}, { use: "duplicate-key", field: "id" })] };
    const hits = await former(settings);
    const [[site], [donor]] = hits[0].records;
    const changed = ordersCsv(8).replace(`,${9 + donor}\n`, ",0\n");
    const elsewhere = { ...settings, ...one, seed: "other" };
    const gate = await gateIn(elsewhere, { "data/orders.csv": changed }, hits.slice(0, 1));
    expect(gate.rechecks.map(({ rows }) => rows)).toEqual([`${site},${donor}`]);
  });

  test("that a staged gate drew again are listed, and redact hides the values of the others", async () => {
    const hits = await former();
    const gate = await gateIn({ ...one, gates, version: 2, redact: true }, {}, hits);
    expect(gate.formerHits).toEqual([gate.defects[0].id]);
    expect(gate.rechecks[0]).not.toHaveProperty("before");
    const two = await gateIn({ ...every, gates, version: 2 }, {}, hits.slice(0, 2));
    expect(two.formerHits).toHaveLength(2);
    expect((await gateIn({ ...one, gates, version: 2 })).formerHits).toBeUndefined();
  });

  test("are not rechecked for a gate that is judged by its doses, or has no defect", async () => {
    const hits = await former();
    for (const settings of [{ ...one, policy: "dosed", tolerance: 0 }, { densities: [0.01] }])
      expect((await gateIn({ ...settings, gates }, {}, hits)).rechecks).toEqual([]);
  });

  test("of a corruptor with one site are its one defect", async () => {
    const settings = { gates: [statusGate({}, { use: "dropped-column" })] };
    const gate = await gateIn(settings, {}, await former());
    expect([identitiesOf(gate), gate.rechecks]).toEqual([
      [{ edit: gate.defects[0].id, records: [] }],
      [],
    ]);
  });
});

describe("a maker", () => {
  const makerOf = async (corruptor, files) => {
    const gates = [statusGate({}, corruptor)];
    return (await planned({ ...every, gates }, { rows: 8, files })).gates.get("status").maker;
  };

  test("picks the same defects from a dose as its whole draw has, and knows their records", async () => {
    const maker = await makerOf({ use: "duplicate-key", field: "id" });
    const whole = maker.draw("s", 4);
    expect([maker.pick("s", 4, [1, 3]), maker.pick("s", 4, [])]).toEqual([
      [whole[1], whole[3]],
      [],
    ]);
    expect([...maker.members("s", 4)]).toEqual(
      whole.map((drawn, position) => ({
        site: drawn.defect.site,
        position,
        places: [...maker.alone(drawn).places()],
      })),
    );
  });

  test("gives two gates one key for one edit, and tells null from an empty text", async () => {
    const files = { "data/t.jsonl": lines({ status: "a" }, { status: "b" }) };
    const keysOf = async (corruptor) => {
      const maker = await makerOf({ file: "t.jsonl", ...corruptor }, files);
      return maker.draw("s", 2).map((drawn) => maker.editKey(drawn));
    };
    const nulls = await keysOf({ use: "set-value", value: null });
    expect(await keysOf({ use: "missing-value" })).toEqual(nulls);
    expect(new Set([...nulls, ...(await keysOf({ use: "set-value", value: "" }))]).size).toBe(4);
  });
});

test("gates that have not changed are skipped, and the plan says since when", async () => {
  const { project } = await planned({ gates: [statusGate(), statusGate({ id: "old" })] });
  const planWith = async (...ids) =>
    (await planRun(project, { unchanged: { gates: new Set(ids), since: "then" } })).plan;
  expect(await planWith("old")).toMatchObject({ skippedGates: ["old"], unchangedSince: "then" });
  expect(await planWith()).toMatchObject({ unchangedSince: undefined, listed: undefined });
});

test("gates share calls under version 2, and when they are staged", async () => {
  const shares = async (settings) =>
    (await planned(settings, { rows: 8 })).gates.get("status").sharesCalls;
  const settings = [{}, { sampling: "staged" }, { version: 2, sampling: "fixed" }];
  expect(await Promise.all(settings.map(shares))).toEqual([false, true, true]);
});
