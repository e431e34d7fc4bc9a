// Derived gates against the real tools, with no edit to the configuration between runs.
import { expect, it } from "vitest";
import { folder, gatespike, run, write } from "../support/project.js";
import { toolsEnv } from "../support/tools.js";

const schemaOf = (orders, enriched) => ({
  "models/schema.yml": {
    version: 2,
    models: Object.entries({ orders, orders_enriched: enriched }).map(([name, tests]) => ({
      name,
      columns: [{ name: "id", data_tests: tests }],
    })),
  },
});

// One record: each gate is one defect, and each dbt call is seconds.
const project = {
  "dbt_project.yml": { name: "shop", version: "1.0.0", profile: "shop" },
  "seeds/raw_orders.csv": "id,note\n1,a\n",
  "models/orders.sql": "select * from {{ ref('raw_orders') }}",
  "models/orders_enriched.sql": "select * from {{ ref('orders') }}",
};

it("follows a dbt project's tests: one deleted, one new, and one new with no gate", async () => {
  const root = folder({ ...project, ...schemaOf(["not_null"], []) });
  await gatespike(root, ["init"], toolsEnv);
  const kept = await gatespike(root, ["run", "--jobs", "1", "--out", "base"], toolsEnv);
  expect([kept.code, kept.stdout]).toEqual([0, expect.stringContaining("1 of 1 check measured")]);

  write(root, {
    ...schemaOf([], ["not_null"]),
    "tests/no_blank_note.sql": "select * from {{ ref('orders') }} where note = ''",
  });
  const { code, report, gate } = await run(root, ["--jobs", "1", "--baseline", "base"], toolsEnv);
  expect([code, gate("orders-enriched-id-required").recall]).toEqual([1, 1]);
  expect(report.findings).toMatchObject([
    { code: "gate-removed", gate: "orders-id-required", blocking: true },
    { code: "unmeasured-check", check: "the test no_blank_note", blocking: true },
  ]);
  expect(report.validators[0].checks).toMatchObject({ total: 2, measured: 1 });
});

it("does not credit an old configuration's gate with another model's test", async () => {
  const gates = ["orders", "orders_enriched"].map((model) => ({
    id: model,
    corruptor: {
      use: "missing-value",
      file: "raw_orders.csv",
      field: "id",
      expect: { code: "not_null", field: "id", message: `^not_null_${model}_` },
    },
  }));
  const corpora = { seeds: { path: "seeds" } };
  const validators = { dbt: { preset: "dbt" } };
  const root = folder({
    ...project,
    ...schemaOf([], ["not_null"]),
    "gatespike.yaml": { version: 1, densities: [1], corpora, validators, gates },
  });
  const { gate } = await run(root, ["--jobs", "1"], toolsEnv);
  expect([gate("orders").recall, gate("orders_enriched").recall]).toEqual([0, 1]);
});

it("measures a Frictionless resource in parts, and finds that its categories are not read", async () => {
  const fields = [{ name: "id" }, { name: "kind", categories: ["a", "b"] }];
  const resource = { name: "t", path: ["1.csv", "2.csv"], schema: { fields, primaryKey: "id" } };
  const root = folder({
    "1.csv": "id,kind\nx,a\n",
    "2.csv": "id,kind\ny,b\n",
    "datapackage.yaml": { resources: [resource] },
  });
  await gatespike(root, ["init"], toolsEnv);
  const { report } = await run(root, ["--jobs", "1"], toolsEnv);
  expect(Object.fromEntries(report.gates.map(({ id, recall }) => [id, recall]))).toEqual({
    "t-columns": 1,
    "t-id-unique": 1,
    "t-kind-allowed": 0,
  });
});
