// What is known of a run at the model without dbt: what `init` writes, the engine, and the claims of a build.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { builtClaims } from "../../gates/dbt/built-claims.js";
import { loadConfig } from "../../src/config/load.js";
import { projectFrom } from "../../src/init/derive/open.js";
import { checkFindings } from "../../src/results/checks.js";
import { folder } from "../support/project.js";
import { initOf } from "./support.js";

const ferry = {
  "dbt_project.yml": { name: "ferry", profile: "ferry" },
  "seeds/raw.csv": "id\n1\n2\n",
  "models/trips.sql": "select id + 1 as id from {{ ref('raw') }}",
};
const tested = (...data_tests) => ({ name: "trips", columns: [{ name: "id", data_tests }] });

describe("init", () => {
  const written = async (files) => (await initOf({ ...ferry, ...files }, { expand: false })).config;

  it("skips only the tests that no build could give a gate", async () => {
    const tests = [
      "unique",
      { not_null: { config: { where: "id < 50" } } },
      { accepted_values: { arguments: { values: "{{ var('ids') }}" } } },
      { is_above: { arguments: { least: 1 }, config: { severity: "warn" } } },
      { is_above: { least: 2 } },
    ];
    const { validators } = await written({
      "models/schema.yml": { models: [tested(...tests)] },
      "tests/odd.sql": "select 1",
    });
    const { skip, ...settings } = validators.dbt;
    expect(settings).toEqual({ preset: "dbt", project: ".", derive: true });
    expect(skip.map(({ check }) => check)).toEqual([
      "is_above on trips.id (least: 1)",
      "is_above on trips.id (least: 2)",
      "the test odd",
    ]);
  });

  it("skips a not_null constraint on several columns, as a run would", async () => {
    const constraints = [{ type: "not_null", columns: ["id", "pier"] }];
    const { validators } = await written({
      "models/schema.yml": { models: [{ ...tested("unique"), constraints }] },
    });
    expect(validators.dbt.skip).toMatchObject([
      { check: "the constraint not_null on trips.id,pier" },
    ]);
  });

  it("takes the profile's database as the corpus, where the sources lie in it", async () => {
    const { corpora } = await written({
      "models/schema.yml": { sources: [{ name: "port", tables: [tested("unique")] }] },
      "profiles.yml": { ferry: { outputs: { dev: { type: "duckdb", path: "db/port.duckdb" } } } },
      "db/port.duckdb": "",
    });
    expect(Object.values(corpora)).toEqual([{ path: "db/port.duckdb" }]);
  });
});

describe("other-engine", () => {
  const outputs = { prod: { type: "postgres" }, dev: { type: "duckdb" } };

  it.each([
    ["a Postgres target", "prod", {}, 2, [true]],
    ["the same under version 1", "prod", {}, 1, [false]],
    ["an accepted engine", "prod", { engine: "duckdb" }, 2, []],
    ["a scratch server", "prod", { scratch: "$SCRATCH" }, 2, []],
    ["a DuckDB target that is named", "prod", { target: "dev" }, 2, []],
    ["a DuckDB project on Postgres", "dev", { scratch: "$SCRATCH" }, 2, [true]],
    ["a variable's default", "{{ env_var('NO_SUCH', 'dev') }}", {}, 2, []],
    ["a variable", "{{ env_var('WHERE', 'dev') }}", { env: { WHERE: "prod" } }, 2, [true]],
    ["a target that cannot be told", "{{ var('where') }}", {}, 2, [true]],
  ])("with %s", async (_name, target, settings, version, blocking) => {
    const corruptor = { use: "missing-value", file: "raw.csv", field: "id", expect: "not_null" };
    const root = folder({
      ...ferry,
      "profiles.yml": { ferry: { target, outputs } },
      "gatespike.yaml": {
        version,
        corpora: { seeds: { path: "seeds" } },
        validators: { dbt: { preset: "dbt", ...settings } },
        gates: [{ id: "id", corruptor }],
      },
    });
    const { listed } = await projectFrom(await loadConfig(join(root, "gatespike.yaml")));
    const findings = checkFindings({ listed, skippedGates: ["another"] });
    expect(findings).toMatchObject(
      blocking.map((blocking) => ({ code: "other-engine", blocking })),
    );
  });
});

describe("a built test", () => {
  const types = { ID: "INTEGER", pier: "VARCHAR" };
  const relations = {
    trips: { key: "trips", kind: "model", table: "mart.trips", types },
    piers: { key: "piers.v2", kind: "model", table: "piers_v2", types },
    absent: { key: "port.boats", kind: "source" },
  };

  function claimsOf(type, given, { reads = ["trips", "piers"], contents = "a" } = {}) {
    const test = {
      name: "t",
      type,
      on: "trips",
      reads,
      written: given,
      given,
      sql: "",
      digest: "",
    };
    const built = { relations, tests: [test], constraints: [], unitTests: [] };
    return builtClaims(built, new Map([["piers_v2", contents]]), { nodes: [] });
  }
  const reference = { column_name: "id", to: "ref('piers')", field: "id" };
  const typeList = "dbt_expectations.expect_column_values_to_be_in_type_list";

  it.each([
    ["unique", { column_name: "id || '-' || lower(pier)" }, { fields: ["ID", "pier"] }],
    ["unique", { column_name: "id", where: "id is not null" }, { where: undefined }],
    ["not_null", { column_name: "id", where: "PIER = 'a'" }, { where: { pier: "a" } }],
    ["relationships", reference, { file: "mart.trips", to: { file: "piers_v2", fields: ["ID"] } }],
    [
      "dbt_utils.relationships_where",
      { ...reference, from_condition: "id <> 0" },
      { kind: "reference" },
    ],
    [typeList, { column_name: "id", column_type_list: ["bigint"] }, { isNot: "text" }],
    [typeList, { column_name: "pier", column_type_list: ["varchar"] }, { isNot: "integer" }],
    [
      "dbt_expectations.expect_table_columns_to_match_set",
      { column_list: ["id"] },
      { field: "ID" },
    ],
  ])("%s with %j makes its claim", (type, given, claim) => {
    expect(claimsOf(type, given).found[0]).toMatchObject(claim);
  });

  it.each([
    ["not_null", { column_name: "id", where: "id is not null" }, /its filter/],
    ["not_null", { column_name: "id + 1" }, /is no column/],
    ["dbt_utils.relationships_where", { ...reference, from_condition: "id < 50" }, /its filter/],
    ["dbt_utils.equal_rowcount", { compare_model: "ref('trips')" }, /with itself/],
  ])("%s with %j makes none", (type, given, reason) => {
    const { found, leftOut } = claimsOf(type, given);
    expect([found, leftOut[0].reason]).toEqual([[], expect.stringMatching(reason)]);
  });

  it("names a source that the corpus lacks", () => {
    const { leftOut } = claimsOf("relationships", reference, { reads: ["trips", "absent"] });
    expect(leftOut[0].reason).toContain("the source port.boats is not in the corpus");
  });

  it("has a digest that follows the other table that it reads", () => {
    const digestWith = (contents) =>
      claimsOf("relationships", reference, { contents }).found[0].digest;
    expect(digestWith("a")).toBe(digestWith("a"));
    expect(digestWith("a")).not.toBe(digestWith("b"));
  });
});
