// A replay at the model against one from the seeds, on a project with the shape of jaffle_shop_duckdb:
// three seeds of about 100 rows, three views, two tables, and 20 tests, ten of them on one table.
import { join } from "node:path";
import { loadConfig, measure } from "../../dist/src/index.js";
import { faster, folder, inRepository } from "./harness.mjs";

const lines = (header, row) =>
  `${[header, ...Array.from({ length: 100 }, (_, at) => row(at + 1))].join("\n")}\n`;
const column = (name, ...data_tests) => ({ name, data_tests });
const key = column("id", "unique", "not_null");
const among = (name, values) => column(name, { accepted_values: { arguments: { values } } });
const states = ["open", "paid", "lost"];
const ways = ["card", "cash", "coupon", "transfer"];
const sums = ways.map((way) => `sum(case when way = '${way}' then cents else 0 end) as ${way}`);
const table = "{{ config(materialized='table') }}";
const toRiders = { relationships: { arguments: { to: "ref('riders')", field: "id" } } };

const project = {
  "dbt_project.yml": { name: "ferry", profile: "ferry" },
  "seeds/raw_riders.csv": lines("id,name", (id) => `${id},Rider ${id}`),
  "seeds/raw_trips.csv": lines(
    "id,rider,state",
    (id) => `${id},${(id % 60) + 1},${states[id % 3]}`,
  ),
  "seeds/raw_fares.csv": lines(
    "id,trip,way,cents",
    (id) => `${id},${id},${ways[id % 4]},${id * 10}`,
  ),
  ...Object.fromEntries(
    ["riders", "trips", "fares"].map((name) => [
      `models/stg_${name}.sql`,
      `select * from {{ ref('raw_${name}') }}`,
    ]),
  ),
  "models/riders.sql": `${table} select r.id, count(t.id) as trips from {{ ref('stg_riders') }} r
    left join {{ ref('stg_trips') }} t on t.rider = r.id group by 1`,
  "models/trips.sql": `${table} select t.id, rider, state, sum(cents) as cents, ${sums.join(", ")}
    from {{ ref('stg_trips') }} t left join {{ ref('stg_fares') }} f on f.trip = t.id group by 1, 2, 3`,
  "models/schema.yml": {
    models: [
      { name: "stg_riders", columns: [key] },
      { name: "stg_trips", columns: [key, among("state", states)] },
      { name: "stg_fares", columns: [key, among("way", ways)] },
      { name: "riders", columns: [key] },
      {
        name: "trips",
        columns: [
          key,
          column("rider", "not_null", toRiders),
          among("state", states),
          ...["cents", ...ways].map((name) => column(name, "not_null")),
        ],
      },
    ],
  },
};

/** The mean time from one answer to the next, with one job, over all the gates. */
async function perReplay(at, gates) {
  const dbt = { preset: "dbt", derive: true, at, interpreter: inRepository(".tools/venv") };
  const root = folder({
    ...project,
    "gatespike.yaml": {
      ...{ version: 2, densities: [0.04], instances: 1, blockOn: [] },
      corpora: { seeds: { path: "seeds" } },
      validators: { dbt },
    },
  });
  const times = [];
  const onProgress = ({ type }) => type === "answered" && times.push(performance.now());
  const config = await loadConfig(join(root, "gatespike.yaml"));
  const measured = await measure(config, { jobs: 1, onProgress });
  const sensitive = measured.gates.filter(({ recall }) => recall === 1).length;
  if (sensitive !== gates) throw new Error(`${sensitive} of ${gates} gates passed with at: ${at}`);
  // The first answer waits for dbt to start, and the last may be a control.
  const replays = times.slice(1, -1);
  return (replays.at(-1) - replays[0]) / (replays.length - 1) / 1000;
}

export async function dbtAtModel() {
  // Side by side, on a core each, so that a slow spell hits both alike.
  const [atModel, fromSeeds] = await Promise.all([perReplay("model", 20), perReplay("seeds", 8)]);
  return [faster("a dbt replay at the model, against one from the seeds", atModel, fromSeeds, 4)];
}
