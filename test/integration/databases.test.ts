// The same rows on SQLite, DuckDB and Postgres.
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { callCommandLine } from "../support/command-line.js";
import {
  duckdbFile,
  harbour,
  harbourConfig,
  harbourGates,
  insert,
  sqliteFile,
} from "../support/databases.mjs";
import { jaffleProject } from "../support/examples.js";
import { startPostgres } from "../support/postgres.mjs";
import { folder, noSharedData, run, write } from "../support/project.js";

let server;
let made = 0;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.stop());

/** A corpus with these statements on each engine. */
async function corporaIn(root, sql) {
  await sqliteFile(join(root, "data.sqlite"), sql);
  await duckdbFile(join(root, "data.duckdb"), sql);
  const source = await server.create(`source_${made++}`, sql);
  return {
    sqlite: { path: "data.sqlite" },
    duckdb: { path: "data.duckdb" },
    postgres: { postgres: { source, scratch: server.url() } },
  };
}

async function runWith(root, config) {
  write(root, { "gatespike.yaml": config });
  // In this process, with its validators, which saves a hundred starts of Node.
  const env = { PGPASSWORD: new URL(server.url()).password };
  const result = await run(root, ["--jobs", "1"], env, callCommandLine);
  expect(result.report, result.stderr).toBeDefined();
  return result;
}

test("the same rows give the same digest, defects and outcomes on every engine", async () => {
  const root = folder();
  const runs = [];
  const gates = harbourGates.map((gate) => ({ ...gate, replayLimit: gate.id === "fare" ? 8 : 2 }));
  for (const corpus of Object.values(await corporaIn(root, harbour)))
    runs.push(await runWith(root, harbourConfig(corpus, gates)));
  const seen = ({ report, replays }) => ({
    digest: report.corpora[0].digest,
    replays: replays.map(({ constraint: _name, blockers: _words, ...replay }) => replay),
    gates: report.gates.map(({ id, status, hits, arms }) => [
      id,
      status,
      hits,
      arms?.[0].dosed.runs,
    ]),
  });
  const [sqlite, duckdb, postgres] = runs.map(seen);
  expect(sqlite.gates).toEqual([
    ["boat", "sensitive", 2, 1],
    ["day", "prevented", undefined, undefined],
    ["fare", "sensitive", 4, undefined],
    ["orphan", "sensitive", 2, 1],
    ["twice", "sensitive", 2, undefined],
  ]);
  expect(duckdb).toEqual(sqlite);
  expect(postgres).toEqual(sqlite);
  expect(runs.map(({ gate }) => Object.keys(gate("fare").prevented.by)[0])).toEqual([
    "fare_paid",
    expect.stringMatching(/fare/),
    "fare_paid",
  ]);
  expect(await server.databases()).not.toContainEqual(expect.stringContaining("gatespike"));
});

const jaffleTables = {
  customers: "id INTEGER, first_name TEXT, last_name TEXT",
  orders: "id INTEGER, user_id INTEGER, order_date TEXT, status TEXT",
  payments: "id INTEGER, order_id INTEGER, payment_method TEXT, amount INTEGER",
};

/** What test/fixtures/jaffle-checks.mjs looks for, among the first so many orders. */
function jaffleQueries(most) {
  const orders = `(SELECT * FROM raw_orders WHERE id <= ${most}) AS o`;
  return {
    DUPLICATE_ID: "SELECT id FROM raw_orders GROUP BY id HAVING count(*) > 1",
    UNKNOWN_CUSTOMER: `SELECT id FROM ${orders} WHERE user_id NOT IN (SELECT id FROM raw_customers)`,
    BAD_STATUS: `SELECT id FROM ${orders}
      WHERE status NOT IN ('placed', 'shipped', 'completed', 'return_pending', 'returned')`,
    BAD_DATE: `SELECT id FROM ${orders} WHERE order_date LIKE '%-02-30'`,
    ORPHAN_PAYMENT: "SELECT id FROM raw_payments WHERE order_id NOT IN (SELECT id FROM raw_orders)",
  };
}

describe.skipIf(noSharedData)("jaffle-shop", () => {
  test("gives the hits of its CSV files, with a sound and with a half-blind check", async () => {
    const files = jaffleProject();
    const root = folder(files);
    const sql = Object.entries(jaffleTables).map(([name, columns]) => {
      const rows = parse(files[`data/raw_${name}.csv`], { from: 2 });
      return `CREATE TABLE raw_${name} (${columns}); ${insert(`raw_${name}`, rows.reverse())}`;
    });
    const corpora = await corporaIn(root, sql.join("\n"));

    // Both checks are measured in one run. Only the sound one can see a duplicate wherever it is.
    const gates = files["gatespike.yaml"].gates.flatMap(({ id, corruptor }) => {
      const expect = corruptor.expect.code ?? corruptor.expect;
      const validators = id === "order-status" ? ["half"] : [];
      return ["sound", ...validators].map((validator) => ({
        id: `${id}-${validator}`,
        validator,
        ...(validator === "half" && { densities: [0.08] }),
        corruptor: { ...corruptor, expect },
      }));
    });
    const sampling = { version: 1, densities: [0.02], instances: 1 };
    const module = (most) =>
      `import check from "./checks.mjs"; export default (corpus) => check(corpus, ${most});`;
    write(root, { "sound.mjs": module(Infinity), "half.mjs": module(50) });
    const onFiles = await runWith(root, {
      ...sampling,
      corpora: { shop: { path: "data" } },
      validators: { sound: { module: "./sound.mjs" }, half: { module: "./half.mjs" } },
      gates,
    });
    const hitsOf = ({ replays }) =>
      replays.map(({ gate, row, before, after, outcome }) => [gate, row, before, after, outcome]);
    expect(onFiles.gate("order-id-sound").recall).toBe(1);
    expect(onFiles.gate("order-status-half").recall).toBeGreaterThan(0);
    expect(onFiles.gate("order-status-half").recall).toBeLessThan(1);

    const asTables = JSON.stringify(gates).replace(/"file":"(\w+)\.csv"/g, '"table":"$1"');
    for (const shop of Object.values(corpora)) {
      const onTables = await runWith(root, {
        ...sampling,
        corpora: { shop },
        validators: {
          sound: { preset: "sql", queries: jaffleQueries(1000) },
          half: { preset: "sql", queries: jaffleQueries(50) },
        },
        gates: JSON.parse(asTables),
      });
      expect(hitsOf(onTables)).toEqual(hitsOf(onFiles));
    }
  });
});
