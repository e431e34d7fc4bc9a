import { describe, expect, it } from "vitest";
import { relationOf } from "../../gates/dbt/sql.js";
import { birds, initOf } from "./support.js";

describe("a column's origin", () => {
  const seed = (column) =>
    ["id", "n"].includes(column) ? { file: "s.csv", field: column, isCast: false } : "absent";
  const originOf = (sql) =>
    relationOf(sql.replaceAll("SEED", "{{ ref('s') }}"), "m", () => seed)("key");

  it.each([
    "select id as key from SEED",
    'SELECT s.ID "Key" FROM SEED AS s ORDER BY n, id;',
    "{{ config(materialized='table') }} -- where\nselect coalesce(n, 0) as n, id key from SEED /* limit 1 */",
    "with a as (select * from SEED), b as (select id as key from a) select b.* from b",
    "select * from (select id as key from SEED) t",
    "with a as (select * from SEED) select a.id as key, o.x from a left join (select 1 x group by 1) o using (id)",
    "select id as key from SEED {% if is_incremental() %} where id > 3 {% endif %}",
  ])("is followed through %s", (sql) => {
    expect(originOf(sql)).toEqual({ file: "s.csv", field: "id", isCast: false });
  });

  it.each(["select cast(id as int) as key from SEED", "select id::numeric(9, 2) as key from SEED"])(
    "is marked as cast in %s",
    (sql) => expect(originOf(sql)).toEqual({ file: "s.csv", field: "id", isCast: true }),
  );

  it.each([
    "select distinct id as key from SEED",
    "select id as key from SEED where id is not null",
    "select id as key from SEED group by 1",
    "select id as key from SEED join other using (id)",
    "select id as key from SEED, other",
    "select id as key from SEED union select 1",
    "select id as key from SEED order by id limit 5",
    "select o.id as key from SEED s left join other o on true",
    "select id + 1 as key from SEED",
    "select id::int + 1 as key from SEED",
    "select coalesce(id, 0) as key, * from SEED",
    "select {{ clean('id') }} as key from SEED",
    "select {% if x %} n {% else %} id {% endif %} as key from SEED",
    "with a as (select * from SEED qualify row_number() over (partition by id) = 1) select id as key from a",
    "select id as key from elsewhere",
    "with",
  ])("is not followed through %s", (sql) => {
    expect(originOf(sql)).toBeTypeOf("string");
  });
});

describe("a dbt project", () => {
  const projectOf = (schema, more = {}) => ({
    "dbt_project.yml": { name: "birds" },
    "seeds/sightings.csv": birds["sightings.csv"],
    "seeds/sites.csv": birds["sites.csv"],
    "models/stg.sql":
      "select id as key, site_id as site, species, birds * 2 as wings, birds from {{ ref('sightings') }}",
    "models/schema.yml": schema,
    ...more,
  });
  const modelWith = (columns, more = {}) => ({ models: [{ name: "stg", columns, ...more }] });

  it("edits the seed's column, and expects the model's", async () => {
    const range = {
      "dbt_utils.accepted_range": { min_value: 0, inclusive: false, where: "species = 'wren'" },
    };
    const combination = {
      "dbt_utils.unique_combination_of_columns": { combination_of_columns: ["key", "site"] },
    };
    const columns = [
      {
        name: "key",
        tests: ["unique", { test_name: "not_null", name: "has_key", config: { error_if: ">4" } }],
      },
      {
        name: "site",
        data_tests: [{ relationships: { arguments: { to: "ref('sites')", field: "ID" } } }],
      },
      { name: "birds", data_tests: [range, "is_even"] },
      { name: "wings", data_tests: ["not_null"] },
      { name: "species", test: ["not_null"] },
    ];
    const files = projectOf(modelWith(columns, { tests: [combination] }), {
      "tests/odd.sql": "select 1",
    });
    const { gates, gate, config, leftOut, comments } = await initOf(files);
    expect(config.validators).toEqual({
      dbt: { preset: "dbt", project: ".", skip: expect.any(Array) },
    });
    expect(gates["stg-key-unique"]).toEqual({
      use: "duplicate-key",
      file: "sightings.csv",
      field: "id",
      expect: { code: "unique", field: "key", message: "^unique_stg_.* \\(on stg\\)$" },
    });
    expect(gates["stg-key-required"].expect.message).toBe("^has_key:");
    expect(gate("stg-key-required").densities).toEqual([0.1, 0.4]);
    expect(gates["stg-site-exists"]).toMatchObject({
      field: "site_id",
      references: { file: "sites.csv", field: "id" },
    });
    expect(gates["stg-birds-min"]).toMatchObject({
      use: "set-value",
      value: 0,
      where: { species: "wren" },
    });
    expect(gates["stg-key-site-unique"]).toMatchObject({
      field: ["id", "site_id"],
      expect: { field: "key,site" },
    });
    expect(comments).toContain("`test` should be spelled `tests`");
    expect(Object.keys(leftOut)).toEqual([
      "is_even on stg.birds",
      "not_null on stg.wings",
      "the test odd",
    ]);
  });

  it("tests in turn when one failed test would hide another", async () => {
    const seeds = [
      {
        name: "sightings",
        config: { column_types: { id: "integer" } },
        columns: [{ name: "id", tests: ["unique"] }],
      },
    ];
    const { config, pairs } = await initOf(
      projectOf({ seeds, ...modelWith([{ name: "key", tests: ["unique"] }]) }),
    );
    expect(config.validators.dbt.commands).toEqual(["seed", "run", "test"]);
    expect(pairs["sightings-id-type"]).toBe("wrong-type column_types");
  });

  it("reads a source's file", async () => {
    const tables = [{ name: "sites", columns: [{ name: "id", tests: ["not_null"] }] }];
    const sources = [
      { name: "raw", meta: { external_location: "read_csv('../data/{name}.csv')" }, tables },
    ];
    const { config, gates } = await initOf({
      "data/sites.csv": birds["sites.csv"],
      "p/dbt_project.yml": { name: "birds" },
      "p/models/sources.yml": { sources },
    });
    expect(config.corpora).toEqual({ data: { path: "data" } });
    expect(gates["raw-sites-id-required"].expect.message).toBe(
      "^source_not_null_raw_sites_.* \\(on raw[._]sites\\)$",
    );
  });

  it("gives a gate to a constraint that no contract enforces", async () => {
    const { pairs, comments } = await initOf(
      projectOf(modelWith([{ name: "key", constraints: [{ type: "not_null" }] }])),
    );
    expect(pairs).toEqual({ "stg-key-required": "missing-value not_null" });
    expect(comments).toContain("contract is not enforced");
  });
});
