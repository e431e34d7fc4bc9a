// Makes and reads database files for tests.

export async function sqliteFile(path, sql) {
  const { default: sqlite } = await import("node-sqlite3-wasm");
  const database = new sqlite.Database(path);
  database.exec(sql);
  database.close();
}

export async function duckdbFile(path, sql) {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(path, { threads: "1" });
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
}

export const insert = (table, rows) => {
  const value = (cell) => (cell === null ? "NULL" : `'${String(cell).replaceAll("'", "''")}'`);
  return `INSERT INTO ${table} VALUES ${rows.map((row) => `(${row.map(value)})`)};`;
};

const trip = (id) => [id, 1 + (id % 3), `T${100 + id}`, `${id}.50`, `2024-03-${10 + id}`, id % 2];

/** The same on every engine. The rows are not stored in key order. */
export const harbour = `
  CREATE TABLE boats (id INTEGER PRIMARY KEY, name VARCHAR(20) UNIQUE);
  CREATE TABLE trips (id INTEGER NOT NULL, boat_id INTEGER, code VARCHAR(8), fare DECIMAL(8, 2),
    day DATE NOT NULL, paid BOOLEAN, PRIMARY KEY (id), CONSTRAINT fare_paid CHECK (fare >= 0 OR id > 4));
  ${insert("boats", [
    [2, "Bo"],
    [1, "Ada"],
    [3, "Cy"],
  ])}
  ${insert("trips", [7, 2, 9, 4, 5, 1, 8, 3].map(trip))}`;

const harbourQueries = {
  NO_BOAT: "SELECT id FROM trips WHERE boat_id IS NULL",
  ORPHAN: "SELECT id FROM trips WHERE boat_id NOT IN (SELECT id FROM boats)",
  NEGATIVE: "SELECT id, fare FROM trips WHERE fare < 0",
  TWICE: "SELECT code FROM trips GROUP BY code HAVING count(*) > 1",
};

const gate = (id, corruptor) => ({ id, corruptor: { table: "trips", ...corruptor } });

export const harbourGates = [
  gate("boat", { use: "missing-value", field: "boat_id", expect: "NO_BOAT" }),
  gate("day", { use: "missing-value", field: "day", expect: "NO_DAY" }),
  gate("fare", { use: "out-of-range", field: "fare", min: 0, expect: "NEGATIVE" }),
  gate("orphan", {
    use: "dangling-reference",
    field: "boat_id",
    references: { table: "boats", field: "id" },
    expect: "ORPHAN",
  }),
  gate("twice", { use: "duplicate-key", field: "code", expect: "TWICE" }),
];

export const harbourConfig = (corpus, gates = harbourGates, validator) => ({
  version: 1,
  densities: [1],
  instances: 1,
  corpora: { harbour: corpus },
  validators: { checks: validator ?? { preset: "sql", queries: harbourQueries } },
  gates,
});
