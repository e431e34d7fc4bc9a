// Soda on a copy of a database, through its own adapters.
import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { harbour, harbourConfig } from "../../support/databases.mjs";
import { startPostgres } from "../../support/postgres.mjs";
import { folder, run } from "../../support/project.js";
import { python, soda3Python, toolsEnv } from "../../support/tools.js";

let server;
let source;
beforeAll(async () => {
  server = await startPostgres();
  source = await server.create("harbour", harbour);
});
afterAll(() => server.stop());

const contract = (dataset) => ({
  dataset,
  columns: [{ name: "boat_id", checks: [{ missing: null }] }],
});
const sodaCl = { "checks for trips": ["missing_count(boat_id) = 0"] };

test.each([
  ["duckdb", 4, contract("port/main/trips"), python, "missing"],
  ["postgres", 4, contract("port/harbour/public/trips"), python, "missing"],
  ["duckdb", 3, sodaCl, soda3Python, "missing_count"],
  ["postgres", 3, sodaCl, soda3Python, "missing_count"],
])(
  "on %s, Soda %i catches a missing value",
  async (engine, _version, checks, interpreter, code) => {
    const corpus =
      engine === "duckdb"
        ? { path: "harbour.duckdb" }
        : { postgres: { source, scratch: server.url() } };
    const expected = { code, file: "trips", field: "boat_id" };
    const corruptor = { use: "missing-value", table: "trips", field: "boat_id", expect: expected };
    const gates = [{ id: "boat", densities: [0.1], corruptor }];
    const root = folder({
      "gatespike.yaml": harbourConfig(corpus, gates, { preset: "soda", interpreter }),
      "checks.yml": checks,
    });
    // By the tool's own DuckDB, which for Soda 3 is far older than gatespike's.
    const create =
      "import duckdb, sys; duckdb.connect('harbour.duckdb').execute(sys.argv[1]).close()";
    if (engine === "duckdb") execFileSync(interpreter, ["-c", create, harbour], { cwd: root });
    const { gate, stdout, stderr } = await run(root, ["--jobs", "1"], toolsEnv);
    expect(gate("boat"), stdout + stderr).toMatchObject({
      status: "sensitive",
      hits: 1,
      replayed: 1,
    });
  },
);
