// A million rows on Postgres: what a replay costs gatespike itself, and its memory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "../support/postgres.mjs";
import { folder, gatespike, inRepository, median, memory, under } from "./harness.mjs";

const trips = `
  CREATE TABLE trips AS SELECT id, 1 + id % 500 AS boat_id, 'T' || id AS code,
    (id % 9000 / 100.0)::numeric(8, 2) AS fare, date '2020-01-01' + id % 1500 AS day,
    (ARRAY['open', 'paid', 'void'])[1 + id % 3] AS status
  FROM generate_series(1, 1000000) AS id;
  ALTER TABLE trips ADD PRIMARY KEY (id);
  CREATE INDEX ON trips (id) WHERE boat_id IS NULL`;

// It notes when each call starts and ends, so the time between two calls is all gatespike's.
const check = `import { appendFileSync } from "node:fs";
import pg from ${JSON.stringify(inRepository("node_modules/pg/esm/index.mjs"))};
export default async function check(url) {
  const started = Date.now();
  const client = new pg.Client(url);
  await client.connect();
  const { rowCount } = await client.query("SELECT FROM trips WHERE boat_id IS NULL LIMIT 2");
  await client.end();
  appendFileSync("calls.jsonl", JSON.stringify([started, Date.now(), rowCount]) + "\\n");
  return rowCount > 0 ? [{ code: "NO_BOAT" }] : [];
}`;

export async function postgres() {
  const server = await startPostgres();
  try {
    const source = await server.create("harbour", trips);
    const corruptor = { use: "missing-value", table: "trips", field: "boat_id", expect: "NO_BOAT" };
    const root = folder({
      "check.mjs": check,
      "gatespike.yaml": {
        ...{ version: 1, densities: [0.25], instances: 1, floor: 1 },
        corpora: { harbour: { postgres: { source, scratch: server.url() } } },
        validators: { check: { module: "./check.mjs" } },
        gates: [{ id: "boat", corruptor }],
      },
    });
    const { megabytes } = await gatespike(root, ["run", "--jobs", "1"]);
    const calls = readFileSync(join(root, "calls.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map(JSON.parse);
    const gaps = calls.slice(1, 101).map(([started], at) => (started - calls[at][1]) / 1000);
    return [
      under("a million Postgres rows, missing-value: each replay", median(gaps), 0.05),
      under("a million Postgres rows, missing-value: peak memory", megabytes, 400, memory),
    ];
  } finally {
    await server.stop();
  }
}
