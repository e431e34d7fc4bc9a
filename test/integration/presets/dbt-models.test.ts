// dbt at the model, on DuckDB. dbt_utils and dbt_expectations cannot be installed from a registry, so these
// projects have small macros of their own under those names.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { duckdbFile } from "../../support/databases.mjs";
import { filesOf, folder, gatespike, read, run, write } from "../../support/project.js";
import { toolsEnv } from "../../support/tools.js";

const on = (name, ...data_tests) => ({ name, data_tests });
const test = (name, args, config) => ({ [name]: { arguments: args, ...(config && { config }) } });
const macro = (head, sql) => `{% test ${head} %}${sql}{% endtest %}`;
const trips = `id,pier,fare\n${[1, 2, 3, 4].map((id) => `${id},${id % 2 ? "north" : "south"},${id * 10}`).join("\n")}\n`;
const ferry = { "dbt_project.yml": { name: "ferry", profile: "ferry" }, "seeds/raw.csv": trips };

const packages = {
  "packages.yml": {
    packages: ["dbt_utils", "dbt_expectations"].map((name) => ({ local: `../${name}` })),
  },
  "dbt_packages/dbt_utils/dbt_project.yml": { name: "dbt_utils" },
  "dbt_packages/dbt_utils/macros/true.sql": macro(
    "expression_is_true(model, column_name, expression)",
    "select * from {{ model }} where not ({{ column_name }} {{ expression }})",
  ),
  "dbt_packages/dbt_utils/models/packaged.sql": "select 1 as n",
  "dbt_packages/dbt_utils/models/schema.yml": {
    models: [{ name: "packaged", columns: [on("n", "not_null")] }],
  },
  "dbt_packages/dbt_expectations/dbt_project.yml": { name: "dbt_expectations" },
  "dbt_packages/dbt_expectations/macros/type.sql": macro(
    "expect_column_values_to_be_of_type(model, column_name, column_type)",
    "select * from {{ model }} where typeof({{ column_name }}) <> '{{ column_type }}'",
  ),
};

/** As `init` wrote it, with one replay for each gate. */
async function initialised(files) {
  const root = folder(files);
  expect((await gatespike(root, ["init"], toolsEnv)).code).toBe(0);
  const config = parse(read(root, "gatespike.yaml"));
  write(root, { "gatespike.yaml": { ...config, densities: [0.25], instances: 1, floor: 0.1 } });
  return root;
}

describe("a project whose tests no seed could reach", () => {
  const isTrue = (expression, config) =>
    test("dbt_utils.expression_is_true", { expression }, config);
  const columns = [
    on("code", "unique", { not_null: { config: { enabled: false } } }),
    // dbt gives these two one name. The second can never fail.
    on("cents", isTrue("> 0"), isTrue(">= 0", { fail_calc: "0 * count(*)" })),
    on("PIER", test("accepted_values", { values: "{{ var('piers') }}" })),
    on(
      "id",
      test("dbt_expectations.expect_column_values_to_be_of_type", { column_type: "INTEGER" }),
    ),
  ];
  const files = {
    ...ferry,
    ...packages,
    "dbt_project.yml": {
      name: "ferry",
      profile: "ferry",
      vars: { piers: ["north", "south"] },
      // If it ran before the tests, it would take each defect out again.
      "on-run-start": "create or replace table log as select 1 as n",
    },
    "data/piers.csv": "name\nnorth\n",
    "models/fares.sql":
      "{{ config(materialized='ephemeral') }} select id, pier, 'T' || id as code, fare * 100 as cents, now() as loaded from {{ ref('raw') }} where fare > 0",
    "models/legs_v1.sql":
      "select distinct a.id from {{ ref('fares') }} a join {{ ref('raw') }} b using (id)",
    "models/wrecks.sql": "select id, pier from {{ ref('raw') }} where false",
    "models/broken.sql": "select absent from {{ ref('raw') }}",
    "models/schema.yml": {
      sources: [
        {
          name: "port",
          config: { meta: { external_location: "data/{name}.csv" } },
          tables: [{ name: "piers", columns: [on("name", "not_null")] }],
        },
        { name: "hook", schema: "main", tables: [{ name: "log", columns: [on("n", "not_null")] }] },
      ],
      models: [
        { name: "fares", columns },
        {
          name: "wrecks",
          columns: [
            on("pier", "unique"),
            on("id", test("relationships", { to: "ref('raw')", field: "id" })),
          ],
        },
        { name: "broken", columns: [on("absent", "not_null")] },
        {
          name: "legs",
          versions: [{ v: 1 }],
          columns: [
            on("id", test("relationships", { to: "ref('fares')", field: "id" }), {
              not_null: { config: { where: "id % 2 = 0" } },
            }),
          ],
        },
      ],
    },
    "snapshots/history.yml": {
      snapshots: [
        {
          name: "history",
          relation: "ref('raw')",
          config: { unique_key: "id", strategy: "check", check_cols: "all" },
          columns: [on("dbt_scd_id", "not_null")],
        },
      ],
    },
  };

  it("has each test measured at its own table, or named", async () => {
    const root = await initialised(files);
    const before = filesOf(root);
    const { report, replays, code, stderr, stdout } = await run(root, ["--jobs", "1"], toolsEnv);
    expect(code, stderr + stdout).toBe(1);
    const recalls = report.gates.map(({ id, recall }) => [
      id.replace(/-[\da-f]{6}$/, "-twin"),
      recall,
    ]);
    expect(Object.fromEntries(recalls)).toEqual({
      "fares-cents-min": 1,
      "fares-cents-min-twin": 0,
      "fares-code-required": 0,
      "fares-code-unique": 1,
      "fares-id-type": 1,
      "fares-pier-allowed": 1,
      "history-dbt-scd-id-required": 1,
      "hook-log-n-required": 1,
      "legs-v1-id-exists": 1,
      "packaged-n-required": 1,
      "port-piers-name-required": 1,
      "wrecks-id-exists": 1,
      "wrecks-pier-unique": 1,
    });
    expect(report.findings).toMatchObject([
      {
        check: "not_null on broken.absent",
        message: expect.stringMatching(/did not build.*absent/),
        blocking: true,
      },
      {
        check: "not_null on legs.v1.id",
        message: expect.stringMatching(/its filter/),
        blocking: true,
      },
    ]);
    expect(report.validators[0]).toMatchObject({
      engine: "DuckDB",
      spiked: expect.stringMatching(/^at the model/),
    });
    expect(report.coverage[0].untouchedTables).toContain("raw");
    expect(filesOf(root)).toEqual(before);

    // A second build has other times in it, and is the same corpus all the same.
    const { defect } = replays.find(({ gate }) => gate === "port-piers-name-required");
    const kept = await gatespike(root, ["replay", defect, "--keep", folder()], toolsEnv);
    expect([kept.code, kept.stderr]).toEqual([0, ""]);
    const byHand = /export .* && cd .*/.exec(kept.stdout)[0];
    const checked = spawnSync(byHand, { shell: true, encoding: "utf8" });
    expect([checked.status, checked.stdout]).toEqual([
      1,
      expect.stringContaining("(on port.piers)"),
    ]);
  });
});

it("measures again under `--changed` after an override of a macro that dbt puts around each test", async () => {
  const root = await initialised({
    ...ferry,
    "seeds/schema.yml": { seeds: [{ name: "raw", columns: [on("fare", "not_null")] }] },
  });
  expect((await gatespike(root, ["run", "--jobs", "1", "--out", "main"], toolsEnv)).code).toBe(0);
  const withMacro = async (head, body) => {
    write(root, { "macros/own.sql": `{% macro ${head} %}${body}{% endmacro %}` });
    const { code, report } = await run(root, ["--jobs", "1", "--changed", "main"], toolsEnv);
    return [code, report.gates.map(({ recall }) => recall)];
  };
  expect(await withMacro("unrelated()", "1")).toEqual([0, []]);
  const neverFails = "select 0 as failures, false as should_warn, false as should_error";
  const head = "default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit)";
  expect(await withMacro(head, neverFails)).toEqual([1, [0]]);
});

it("finds with `survey --write` a defect that fires a singular test, and one for a custom test", async () => {
  const root = await initialised({
    ...ferry,
    "models/fares.sql": "select pier, fare * 100 as cents from {{ ref('raw') }}",
    "macros/cheap.sql": macro(
      "is_cheap(model, column_name, most)",
      "select * from {{ model }} where {{ column_name }} > {{ most }}",
    ),
    "models/schema.yml": {
      models: [{ name: "fares", columns: [on("cents", test("is_cheap", { most: 9000 }))] }],
    },
    "tests/north_pays.sql": "select * from {{ ref('fares') }} where pier = 'north' and cents < 500",
    "tests/never.sql": "select * from {{ ref('fares') }} where false",
  });
  const surveyed = await gatespike(root, ["survey", "--write", "--budget", "3"], toolsEnv);
  expect(surveyed.stderr).toContain("No defect was found that fires the test never.");
  const { gates } = parse(read(root, "gatespike.yaml"));
  expect(gates.map(({ corruptor }) => corruptor)).toMatchObject([
    { use: "set-value", table: "fares", field: "cents", value: 9001 },
    { use: "set-value", table: "fares", field: "cents", value: 499, where: { pier: "north" } },
  ]);
  const { code, report } = await run(root, ["--jobs", "1"], toolsEnv);
  expect([code, ...report.gates.map(({ recall }) => recall)]).toEqual([0, 1, 1]);
  expect(report.validators[0].checks).toMatchObject({ total: 3, measured: 2 });
});

/** Of one written gate, under a validator that works at the model. */
async function recallOf(root, path, corruptor) {
  write(root, {
    "gatespike.yaml": {
      version: 1,
      densities: [0.5],
      instances: 1,
      corpora: { data: { path } },
      validators: { dbt: { preset: "dbt", project: ".", at: "model" } },
      gates: [{ id: "gate", corruptor: { use: "missing-value", field: "fare", ...corruptor } }],
    },
  });
  const { report, stderr } = await run(root, ["--jobs", "1"], toolsEnv);
  return report?.gates[0].recall ?? stderr;
}

it("runs a custom test that reads the spiked table without `ref`", async () => {
  const root = folder({
    ...ferry,
    "models/fares.sql": "select fare from {{ ref('raw') }}",
    "models/piers.sql": "select pier from {{ ref('raw') }}",
    "macros/paid.sql": macro("all_paid(model)", "select * from main.fares where fare is null"),
    "models/schema.yml": { models: [{ name: "piers", data_tests: ["all_paid"] }] },
  });
  expect(await recallOf(root, "seeds", { table: "fares", expect: "all_paid" })).toBe(1);
});

it("spikes a view in a schema that is called as its database is", async () => {
  const dev = { type: "duckdb", path: "port.duckdb", schema: "port" };
  const root = folder({
    ...ferry,
    "profiles.yml": { ferry: { target: "dev", outputs: { dev } } },
    "models/fares.sql": "select range as fare from range(4)",
    "models/schema.yml": { models: [{ name: "fares", columns: [on("fare", "not_null")] }] },
  });
  expect(await recallOf(root, "seeds", { table: "port.fares", expect: "not_null" })).toBe(1);
});

it("builds again for a gate that names the source database's file", async () => {
  const root = folder({
    "dbt_project.yml": ferry["dbt_project.yml"],
    "models/fares.sql": "select fare from {{ source('port', 'raw') }}",
    "models/schema.yml": {
      sources: [{ name: "port", schema: "main", tables: [{ name: "raw" }] }],
      models: [
        { name: "fares", config: { materialized: "table" }, columns: [on("fare", "not_null")] },
      ],
    },
  });
  // As in a database that dbt has run on, the model is there already.
  await duckdbFile(
    join(root, "port.duckdb"),
    "CREATE TABLE raw AS SELECT range AS fare FROM range(4); CREATE TABLE fares AS FROM raw",
  );
  const corruptor = { file: "port.duckdb", table: "raw", expect: "not_null" };
  expect(await recallOf(root, "port.duckdb", corruptor)).toBe(1);
});

it("runs each test of another column that the spiked one can reach", async () => {
  const paidRows = "(from {{ source('port', 'raw') }} where {{ var('paid') }})";
  const unpaid = "select * from {{ model }} where fare is null";
  const columns = [
    on("cents", "not_null"),
    on("id + fare", "not_null"),
    on("note", { not_null: { config: { where: "columns('^f') is null" } } }),
    on("pier", "unique"),
    on("id", "not_null", test("relationships", { field: "id", to: paidRows })),
  ];
  const root = folder({
    "dbt_project.yml": { ...ferry["dbt_project.yml"], vars: { paid: "fare > 0" } },
    "macros/own.sql": `{% macro default__test_unique(model, column_name) %}${unpaid}{% endmacro %}`,
    "models/schema.yml": {
      sources: [{ name: "port", schema: "main", tables: [{ name: "raw", columns }] }],
    },
    "gatespike.yaml": {
      version: 1,
      densities: [0.5],
      instances: 1,
      corpora: { data: { path: "port.duckdb" } },
      validators: { dbt: { preset: "dbt", project: ".", at: "model" } },
      gates: [
        {
          id: "gate",
          corruptor: { use: "missing-value", table: "raw", field: "fare", expect: "not_null" },
        },
      ],
    },
  });
  await duckdbFile(
    join(root, "port.duckdb"),
    `CREATE TABLE raw (id INT, fare INT, pier TEXT, note TEXT, cents AS (fare * 100));
     INSERT INTO raw (id, fare) VALUES (1, 10), (2, 20)`,
  );
  const { replays, stdout } = await run(root, ["--jobs", "1"], toolsEnv);
  const fired = replays[0]?.blockers.map(({ field }) => field).sort();
  expect(fired, stdout).toEqual(["cents", "id", "id + fare", "note", "pier"]);
});
