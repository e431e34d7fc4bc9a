import { expect, test } from "vitest";
import { filesOf, folder } from "../../support/project.js";
import { brief, caller } from "./support.js";

const project = { name: "shop", profile: "shop" };
const tested = (name, column, ...tests) => ({
  name,
  columns: [{ name: column, data_tests: tests }],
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
      "shop/tests/is_small.sql":
        "select * from store.main.all_a where id > {{ var('most') }} -- {{ ref('all_a') }}",
      "shop/models/sources.yml": {
        sources: [
          {
            name: "raw",
            config: { meta: { external_location: "{{ env_var('RAW') }}/{name}.csv" } },
            tables: [
              tested("a", "id", "helpers.positive"),
              tested("b", "id", {
                relationships: { arguments: { to: "source('raw', 'a')", field: "id" } },
              }),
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
  expect((await call({ "b.csv": "id\n2\n" })).blockers).toMatchObject([
    { code: "relationships", file: "b.csv" },
  ]);
  expect((await call({ "a.csv": "id\n1\n6\n" })).blockers).toMatchObject([
    { code: "is_small", file: "a.csv" },
  ]);
});

test("tells the database's refusals from dbt's failures, and reloads seeds that are kept elsewhere", async () => {
  const columns = [
    { name: "id", data_type: "integer", constraints: [{ type: "primary_key" }] },
    {
      name: "n",
      data_type: "integer",
      constraints: [{ type: "not_null" }, { type: "check", expression: "n > 0" }],
    },
  ];
  const call = await caller(
    { preset: "dbt", corpusAt: "seeds" },
    {
      "data/a.csv": "id,n\n1,1\n",
      "seeds/a.csv": "id,n\n1,\n",
      "dbt_project.yml": { ...project, seeds: { shop: { "+column_types": { id: "integer" } } } },
      "models/held.sql":
        "{{ config(materialized='table') }} select id, n::integer as n from {{ ref('a') }}",
      "models/schema.yml": {
        models: [{ name: "held", config: { contract: { enforced: true } }, columns }],
      },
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
  const schema = (...tests) => ({
    seeds: [tested("a", "id", ...tests)],
    models: [tested("b", "id", "unique")],
  });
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
  const call = await caller(
    { preset: "dbt" },
    { "dbt_project.yml": project, "models/out.sql": model },
  );
  expect(brief(await call())).toMatch(/^crash: .*out would write to/);
  expect(filesOf(elsewhere)).toEqual({});
});
