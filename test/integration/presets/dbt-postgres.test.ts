// dbt on its own adapter, on a scratch server.
import { afterAll, beforeAll, expect, it } from "vitest";
import { startPostgres } from "../../support/postgres.mjs";
import { filesOf, folder, run } from "../../support/project.js";
import { freePort } from "../../support/redis.mjs";
import { toolsEnv } from "../../support/tools.js";

let server;

beforeAll(async () => {
  server = await startPostgres();
  await server.create(
    "warehouse",
    "CREATE SCHEMA raw; CREATE TABLE raw.bags AS SELECT 1 AS id, 9311 AS weight_g",
  );
});
afterAll(() => server?.stop());

/** Postgres divides integers as integers, so there this test lets 23001 through. DuckDB would catch it. */
const tooHeavy = "select * from {{ ref('bags') }} where weight_g / 1000 > 23";

const gateOn = (id, place) => ({
  id,
  corruptor: { use: "out-of-range", ...place, field: "weight_g", max: 23000, expect: "too_heavy" },
});

function airport(corpus, settings, gates, more) {
  const prod = { type: "postgres", host: "127.0.0.1", port: server.port, user: "admin" };
  const outputs = {
    prod: { ...prod, password: "admin-s3cret", dbname: "warehouse", schema: "mart" },
  };
  const validators = { dbt: { preset: "dbt", ...settings } };
  return folder({
    "dbt_project.yml": { name: "airport", profile: "airport" },
    "profiles.yml": { airport: { target: "prod", outputs } },
    "tests/too_heavy.sql": tooHeavy,
    "gatespike.yaml": {
      version: 2,
      densities: [1],
      instances: 1,
      corpora: { corpus },
      validators,
      gates,
    },
    ...more,
  });
}

const seeded = {
  "seeds/raw_bags.csv": "id,weight_g\n1,9311\n",
  "models/bags.sql": "select * from {{ ref('raw_bags') }}",
};
const recallsOf = ({ gates }) => Object.fromEntries(gates.map(({ id, recall }) => [id, recall]));

async function expectUntouched(databases) {
  expect(await server.databases()).toEqual(databases);
  const schemas = "SELECT FROM pg_namespace WHERE nspname = 'mart'";
  expect(await server.sql("warehouse", schemas)).toEqual([]);
}

it("gives Postgres's answer from the seeds, and never connects to the profile's target", async () => {
  const databases = await server.databases();
  const gates = [gateOn("weight", { file: "raw_bags.csv" })];
  const root = airport({ path: "seeds" }, { scratch: "$SCRATCH" }, gates, seeded);
  const env = { ...toolsEnv, SCRATCH: server.url(), PGDATABASE: "warehouse" };
  const { report, replays, out, stderr } = await run(root, ["--jobs", "1"], env);
  expect(replays, stderr).toMatchObject([{ after: "23001", reason: "silent" }]);
  expect([report.validators[0].engine, report.findings]).toEqual(["Postgres", undefined]);
  expect(Object.values(filesOf(out)).join()).not.toContain("s3cret");
  await expectUntouched(databases);
});

it("builds on a copy of a Postgres source, and spikes the source and a view", async () => {
  const databases = await server.databases();
  const columns = [{ name: "id", data_tests: ["not_null"] }];
  const postgres = { source: server.url("warehouse"), scratch: server.url(), schemas: ["raw"] };
  const root = airport({ postgres }, { derive: true }, [gateOn("weight", { table: "mart.bags" })], {
    "models/bags.sql": "select *, now() as loaded from {{ source('raw', 'bags') }}",
    "models/schema.yml": {
      sources: [{ name: "raw", database: "warehouse", tables: [{ name: "bags", columns }] }],
      models: [{ name: "bags", columns, config: { grants: { select: ["analyst"] } } }],
    },
  });
  const { report, stderr } = await run(root, ["--jobs", "1"], toolsEnv);
  expect(report && recallsOf(report), stderr).toEqual({
    "bags-id-required": 1,
    "raw-bags-id-required": 1,
    weight: 0,
  });
  expect(report.validators[0].checks).toMatchObject({ total: 3, measured: 3 });
  await expectUntouched(databases);
});

it("refuses a scratch server that does not answer, without its password", async () => {
  const scratch = `postgres://admin:s3cret@127.0.0.1:${await freePort()}/postgres`;
  const root = airport({ path: "seeds" }, { scratch, derive: true }, [], seeded);
  const { code, stderr } = await run(root, [], toolsEnv);
  expect([code, stderr]).toEqual([2, expect.stringContaining("validators.dbt.scratch")]);
  expect(stderr).not.toContain("s3cret");
});
