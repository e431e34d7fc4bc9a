import { describe, expect, test } from "vitest";
import { planConfirmation } from "../../src/plan/confirmation.js";
import { harmlessMakers } from "../../src/plan/harmless.js";
import { ordersCsv, statusGate } from "../support/orders.js";
import { upTo } from "../support/recorded.js";
import { planned } from "../support/simulate.js";

describe("a gate that takes any complaint", () => {
  async function harmlessIn(files, corruptor = {}, gate = {}) {
    const gates = [
      statusGate({ densities: [1], ...gate }, { expect: { any: true }, ...corruptor }),
    ];
    const { plan } = await planned({ gates }, { files, rows: 9 });
    return plan.gates[0].harmless
      ?.map(({ use, file, field }) => (use === "other-category" ? field : `${use} ${file}`))
      .sort();
  }
  const ofForm = ["line-ends orders.csv", "quoted-value orders.csv", "swapped-records orders.csv"];

  test("gets one harmless edit of each kind, one of them in a field with few, common values", async () => {
    expect(await harmlessIn({})).toEqual([...ofForm, "status"].sort());
    expect(await harmlessIn({ "data/orders.csv": ordersCsv(8) })).toEqual(ofForm);
    const rows = upTo(6).map((id) => `${id},new,${["a", "b"][id] ?? "a"},${id % 2}\n`);
    const sparse = `id,status,note,paid\n${rows.join("").replaceAll(",a,", ",,")}7,new,a,1\n`;
    expect(await harmlessIn({ "data/orders.csv": sparse })).toEqual([...ofForm, "paid"].sort());
  });

  test("gets only those that fit its files", async () => {
    const documents = { "data/d/a.json": '{"status": 1}\n', "data/d/b.json": '{"status": 2}\n' };
    expect(await harmlessIn(documents, { file: "d/*.json" })).toEqual(["line-ends d/a.json"]);
    const image = { use: "missing-file", field: undefined, file: "a.png" };
    expect(await harmlessIn({ "data/a.png": Buffer.from([137, 0]) }, image)).toBeUndefined();
  });

  test("gets none beside its own decoys, or without a defect", async () => {
    expect(await harmlessIn({}, {}, { decoys: [{ use: "line-ends" }] })).toBeUndefined();
    expect(await harmlessIn({}, {}, { where: { status: "lost" } })).toBeUndefined();
  });
});

test("a survey gets a maker for each edit of form that has a site", async () => {
  const { project } = await planned({}, { rows: 1 });
  const dataset = await project.dataset("shop");
  const makers = await harmlessMakers("s", { file: "orders.csv" }, dataset, project.directory);
  expect(makers.map(({ owner }) => owner)).toEqual(["s~quoted-value", "s~line-ends"]);
});

describe("under `confirmWith`", () => {
  const validatorsWith = (confirmWith) => ({
    v: { module: "./checks.mjs", confirmWith },
    plain: { module: "./checks.mjs" },
  });
  const gateOf = (id, validator, gate, corruptor) =>
    statusGate({ id, validator, densities: [1], instances: 1, ...gate }, corruptor);

  test("the first gate on each file gets the harmless edits, and one without defects gets nothing", async () => {
    const gates = [
      gateOf("a", "v", { where: { status: "lost" } }),
      gateOf("b", "v"),
      gateOf("c", "v"),
      gateOf("d", "v", {}, { file: "other.csv" }),
      gateOf("e", "plain"),
    ];
    const validators = validatorsWith({ command: "make", defects: 7 });
    const files = { "data/other.csv": ordersCsv(2) };
    const run = await planned({ validators, gates }, { rows: 2, files });
    const harmlessOf = (id) => [...run.gates.get(id).decoys.keys()];
    expect(harmlessOf("b")).toHaveLength(3);
    expect(run.plan.gates.map(({ confirm }) => confirm)).toEqual([
      undefined,
      { defects: 7, harmless: harmlessOf("b") },
      { defects: 7 },
      { defects: 7, harmless: harmlessOf("d") },
      undefined,
    ]);
  });

  test.each([
    [4, 3],
    [5, 2],
    [10, 2],
    [11, 1],
  ])("each of %i gates has %i defects confirmed, skipped gates counted", async (count, defects) => {
    const gates = [...upTo(count).map((id) => gateOf(`g${id}`, "v")), gateOf("e", "plain")];
    const settings = { validators: validatorsWith("make"), gates };
    const { plan } = await planned(settings, { rows: 2, gates: ["g1"] });
    expect(plan.gates[0].confirm.defects).toBe(defects);
  });

  test("a table that a preset built is not confirmed", async () => {
    const project = { config: { validators: validatorsWith("make") }, isBuilt: () => true };
    const plan = { validator: "v", defects: [{}] };
    await planConfirmation(project, [{ plan }], "0");
    expect(plan).not.toHaveProperty("confirm");
  });
});
