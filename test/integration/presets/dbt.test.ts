import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesOf, folder, noSharedData, repository, sharedData } from "../../support/project.js";
import { brief, caller, edited, example, expectControlFailed, expectWarmEqualsCold, measured } from "./support.js";

const birds = example("dbt");
const project = { name: "shop", profile: "shop" };
const tested = (name, column, ...tests) => ({ name, columns: [{ name: column, data_tests: tests }] });

describe("the example", () => {
  test("measures 1 on every gate", async () => {
    const { code, recalls, stderr } = await measured(birds);
    expect(recalls, stderr).toEqual({ "id-unique": 1, "site-exists": 1 });
    expect(code).toBe(0);
  });

  test("is withheld when a test is broken", async () => {
    const broken = edited(birds, "models/schema.yml", "name: site_id", "name: stie_id");
    expectControlFailed(await measured(broken, ["--jobs", "1"]), /stie_id/);
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(birds));
});

test.skipIf(noSharedData)("jaffle-shop's four kinds of test measure 1, and a warning is unenforced", async () => {
  const gate = (id, use, table, field, code, tested = field, more = {}) => {
    const file = `seeds/raw_${table}.csv`;
    return { id, corruptor: { use, file, field, ...more, expect: { code, file, field: tested } } };
  };
  const references = { file: "seeds/raw_customers.csv", field: "id" };
  const { code, recalls, reasons, stderr } = await measured({
    ...filesOf(join(repository, "test/fixtures/jaffle-dbt")),
    ...filesOf(join(sharedData, "jaffle-shop"), "seeds"),
    "gatespike.yaml": {
      version: 1,
      densities: [0.02],
      instances: 1,
      corpora: { jaffle: { path: "." } },
      validators: { dbt: { preset: "dbt" } },
      gates: [
        gate("unique", "duplicate-key", "customers", "id", "unique", "customer_id"),
        gate("present", "missing-value", "orders", "order_date", "not_null"),
        gate("known", "unknown-category", "payments", "payment_method", "accepted_values"),
        gate("related", "dangling-reference", "orders", "user_id", "relationships", "customer_id", { references }),
        gate("warned", "missing-value", "customers", "first_name", "not_null"),
      ],
    },
  });
  expect(recalls, stderr).toEqual({ unique: 1, present: 1, known: 1, related: 1, warned: 0 });
  expect([code, reasons("warned")]).toEqual([1, ["unenforced"]]);
});

test("reads file sources beside the project, with its packages, profile and variables", async () => {
  const call = await caller(
    { preset: "dbt", vars: { most: 5 }, env: { RAW: "{corpus}" } },
    {
      "data/b.csv": "id\n1\n",
      "shop/dbt_project.yml": project,
      "shop/profiles.yml": {
        shop: {
          target: "prod",
          outputs: {
            prod: { type: "snowflake" },
            local: { type: "duckdb", path: "{{ env_var('DB', 'db/store.duckdb') }}" },
          },
        },
      },
      "shop/packages.yml": { packages: [{ local: "../helpers" }] },
      "shop/dbt_packages/helpers/dbt_project.yml": { name: "helpers" },
      "shop/dbt_packages/helpers/macros/positive.sql":
        "{% test positive(model, column_name) %}select * from {{ model }} where {{ column_name }} < 1{% endtest %}",
      "shop/models/all_a.sql": "select * from {{ source('raw', 'a') }}",
      "shop/tests/is_small.sql": "select * from store.main.all_a where id > {{ var('most') }} -- {{ ref('all_a') }}",
      "shop/models/sources.yml": {
        sources: [
          {
            name: "raw",
            config: { meta: { external_location: "{{ env_var('RAW') }}/{name}.csv" } },
            tables: [
              tested("a", "id", "helpers.positive"),
              tested("b", "id", { relationships: { arguments: { to: "source('raw', 'a')", field: "id" } } }),
            ],
          },
        ],
      },
    },
  );
  expect(brief(await call())).toEqual([]);
  expect((await call({ "a.csv": "id\n1\n0\n" })).blockers).toMatchObject([
    { code: "positive", file: "a.csv", field: "id" },
  ]);
  expect((await call({ "b.csv": "id\n2\n" })).blockers).toMatchObject([{ code: "relationships", file: "b.csv" }]);
  expect((await call({ "a.csv": "id\n1\n6\n" })).blockers).toMatchObject([{ code: "is_small", file: "a.csv" }]);
});

test("tells the database's refusals from dbt's failures, and reloads seeds that are kept elsewhere", async () => {
  const columns = [
    { name: "id", data_type: "integer", constraints: [{ type: "primary_key" }] },
    { name: "n", data_type: "integer", constraints: [{ type: "not_null" }, { type: "check", expression: "n > 0" }] },
  ];
  const call = await caller(
    { preset: "dbt", corpusAt: "seeds" },
    {
      "data/a.csv": "id,n\n1,1\n",
      "seeds/a.csv": "id,n\n1,\n",
      "dbt_project.yml": { ...project, seeds: { shop: { "+column_types": { id: "integer" } } } },
      "models/held.sql": "{{ config(materialized='table') }} select id, n::integer as n from {{ ref('a') }}",
      "models/schema.yml": { models: [{ name: "held", config: { contract: { enforced: true } }, columns }] },
    },
  );
  const answerTo = async (rows) => brief(await call({ "a.csv": `id,n\n${rows}\n` }));
  expect(await answerTo("1,1\n2,")).toEqual(["not_null n"]);
  expect(await answerTo("1,1")).toEqual([]);
  expect(String(await answerTo("1,1\n1,2"))).toMatch(/^unique/);
  expect(await answerTo("1,0")).toEqual(["check"]);
  expect(await answerTo("one,1")).toEqual(["column_types id"]);
  expect(await answerTo("1,one")).toMatch(/^crash: .*model held.*Conversion Error/);
});

test("runs tests that a build would skip, and parses again when the copy's project differs", async () => {
  const schema = (...tests) => ({ seeds: [tested("a", "id", ...tests)], models: [tested("b", "id", "unique")] });
  const files = {
    "dbt_project.yml": project,
    "seeds/a.csv": "id\n1\n1\n",
    "models/b.sql": "select * from {{ ref('a') }}",
    "models/schema.yml": schema("unique"),
  };
  const call = await caller({ preset: "dbt", commands: ["seed", "run", "test"] }, files, ".");
  const testsOf = ({ blockers }) => blockers.map(({ message }) => message.split(":")[0]);
  expect(testsOf(await call())).toEqual(["unique_a_id", "unique_b_id"]);
  expect(testsOf(await call({ "models/schema.yml": schema() }))).toEqual(["unique_b_id"]);
});

test("refuses a model that would write outside the copy", async () => {
  const elsewhere = folder();
  const model = `{{ config(materialized='external', location='${elsewhere}/out.csv') }} select 1 as id`;
  const call = await caller({ preset: "dbt" }, { "dbt_project.yml": project, "models/out.sql": model });
  expect(brief(await call())).toMatch(/^crash: .*out would write to/);
  expect(filesOf(elsewhere)).toEqual({});
});
