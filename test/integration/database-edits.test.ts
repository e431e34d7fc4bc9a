// Each kind of change on each engine, and the files that other programs' own drivers write.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { connectors } from "../../gates/sql/engines.js";
import { closeAll } from "../../src/base/closing.js";
import { openDataset } from "../../src/data/backends/open.js";
import { duckdbFile, harbour, sqliteFile } from "../support/databases.mjs";
import { startPostgres } from "../support/postgres.mjs";
import { folder } from "../support/project.js";
import { python, soda3Python } from "../support/tools.js";

let server;
let made = 0;
beforeAll(async () => {
  server = await startPostgres();
});
afterEach(closeAll);
afterAll(() => server.stop());

/** Gives a function that makes changes to a table and runs a query, or names the constraint that refused them. */
async function editor(root, settings, engine) {
  const dataset = await openDataset(settings, root);
  const sandbox = await dataset.sandbox(join(root, "sandbox"));
  return async (name, changes, sql) => {
    const opened = await dataset.open({ name, reading: {}, needsRecords: true });
    const refusal = await sandbox.apply(opened.compile(changes)).catch((error) => error);
    if (refusal) return refusal.constraint ?? Promise.reject(refusal);
    const { corpus, env } = sandbox.location;
    const connection = await connectors[engine](env ? server.url(env.PGDATABASE) : corpus);
    const { rows } = await connection.select(sql).finally(connection.close);
    return rows.map((row) => row.join(" ")).join(", ");
  };
}

async function editorOn(engine, sql) {
  const root = folder();
  if (engine === "postgres") {
    const source = await server.create(`source_${made++}`, sql);
    return editor(root, { postgres: { source, scratch: server.url() } }, engine);
  }
  await (engine === "sqlite" ? sqliteFile : duckdbFile)(join(root, "data.db"), sql);
  return editor(root, { path: "data.db" }, engine);
}

const set = (row, field, value) => ({ kind: "set", row, field, value });

describe.each(["sqlite", "duckdb", "postgres"])("%s", (engine) => {
  test("makes each kind of change, and takes it back", async () => {
    const edit = await editorOn(engine, harbour);
    const boats = (...changes) => edit("boats", changes, "SELECT * FROM boats ORDER BY 1");
    expect(await boats(set(2, "name", { text: "O'Hara\"; --" }))).toBe(
      "1 Ada, 2 O'Hara\"; --, 3 Cy",
    );
    expect(await boats(set(2, "id", { number: "7" }), set(2, "name", { json: null }))).toBe(
      "1 Ada, 3 Cy, 7 ",
    );
    expect(await boats({ kind: "drop-record", row: 2 })).toBe("1 Ada, 3 Cy");
    const fresh = { id: { number: "4" }, name: { text: "Di" } };
    expect(await boats({ kind: "append-record", row: 2, set: fresh })).toBe(
      "1 Ada, 2 Bo, 3 Cy, 4 Di",
    );
    expect(await boats({ kind: "drop-all-records" })).toBe("");
    expect(await boats(set(2, "name", { text: "Ed" }))).toBe("1 Ada, 2 Ed, 3 Cy");
    expect(await boats({ kind: "add-column", field: "x", value: { text: "y" } })).toBe(
      "1 Ada y, 2 Bo y, 3 Cy y",
    );
    const first = "SELECT * FROM trips WHERE id = 1";
    expect(await edit("trips", [{ kind: "drop-column", field: "code" }], first)).not.toContain(
      "T101",
    );
    expect(
      await edit(
        "trips",
        [{ kind: "rename-column", field: "code", to: "c" }],
        "SELECT min(c) FROM trips",
      ),
    ).toBe("T101");
    expect(await boats(set(2, "name", { text: "Ada" }))).toMatch(/boats.name/);
    expect(await boats({ kind: "append-record", row: 1 })).toMatch(/boats/);
    expect(await boats()).toBe("1 Ada, 2 Bo, 3 Cy");
  });

  test("a copy of a JSON cell is spelled as its original, so a check sees a duplicate", async () => {
    const edit = await editorOn(
      engine,
      `CREATE TABLE t (n INTEGER, notes JSON);
       INSERT INTO t VALUES (1, '{"a": "\\u00e9"}'), (2, 'null'), (3, '[1]')`,
    );
    const kinds = "SELECT count(*), count(notes), count(DISTINCT CAST(notes AS TEXT)) FROM t";
    for (const row of [1, 2, 3])
      expect(await edit("t", [{ kind: "append-record", row }], kinds)).toBe("4 4 3");
    const copyOf = { row: 1, field: "notes" };
    expect(await edit("t", [set(3, "notes", { copyOf })], kinds)).toBe("3 3 2");
  });

  test("an edit inside a JSON cell leaves the rest of the cell as it was spelled", async () => {
    const notes = (n, tag) => `{ "a":"\\u00e9",  "n" : ${n}, "tags": [ 1e2,${tag} ] }`;
    const edit = await editorOn(
      engine,
      `CREATE TABLE t (n INTEGER, notes JSON); INSERT INTO t VALUES (1, '${notes(1, '"x"')}')`,
    );
    const last = "SELECT CAST(notes AS TEXT) FROM t ORDER BY n DESC LIMIT 1";
    const number = set(1, "notes.n", { json: null });
    const tag = set(1, "notes.tags.1", { text: 'y"' });
    expect(await edit("t", [number], last)).toBe(notes(null, '"x"'));
    expect(await edit("t", [number, tag], last)).toBe(notes(null, '"y\\""'));
    const fresh = { n: { number: "2" }, "notes.n": { number: "5" } };
    expect(await edit("t", [{ kind: "append-record", row: 1, set: fresh }], last)).toBe(
      notes(5, '"x"'),
    );
  });

  test("a value that the column's type refuses or rounds is prevented, where it has a type", async () => {
    const edit = await editorOn(engine, harbour);
    const boat = (value) =>
      edit("trips", [set(1, "boat_id", value)], "SELECT boat_id FROM trips WHERE id = 1");
    const refused = expect.stringMatching(/^the type of trips\.boat_id \(integer\)$/i);
    expect(await boat({ number: "1.5" })).toEqual(engine === "sqlite" ? "1.5" : refused);
    expect(await boat({ text: "pending" })).toEqual(engine === "sqlite" ? "pending" : refused);
    expect(await boat({ text: " 3" })).toEqual(refused);
  });
});

test("DuckDB: a foreign key refuses only what breaks it, and triggers change nothing", async () => {
  const edit = await editorOn(
    "duckdb",
    `CREATE TABLE p (id INT PRIMARY KEY, mail TEXT UNIQUE, tags TEXT[], twice INT AS (id * 2));
     CREATE TABLE c (p INT REFERENCES p (id)); CREATE TABLE log (what TEXT); CREATE TABLE t (n INT);
     INSERT INTO p VALUES (1, 'a', ['x', 'y']); INSERT INTO c VALUES (1); INSERT INTO t VALUES (1);
     CREATE TRIGGER noted AFTER UPDATE ON t FOR EACH STATEMENT INSERT INTO log VALUES ('update')`,
  );
  const joined = "SELECT mail, tags[2] FROM p JOIN c ON c.p = p.id";
  expect(await edit("p", [set(1, "mail", { text: "b" })], joined)).toBe("b y");
  expect(await edit("p", [set(1, "tags.1", { text: "z" })], joined)).toBe("a z");
  expect(await edit("p", [{ kind: "drop-record", row: 1 }])).toBe("c_p_id_fkey");
  expect(await edit("c", [set(1, "p", { number: "2" })])).toBe("c_p_id_fkey");
  const traces =
    "SELECT n, (SELECT count(*) FROM log), (SELECT count(*) FROM duckdb_triggers()) FROM t";
  expect(await edit("t", [set(1, "n", { number: "2" })], traces)).toBe("2 0 1");
});

test("Postgres: the copy has the source's types, partitions and views", async () => {
  const edit = await editorOn(
    "postgres",
    `CREATE SCHEMA raw; CREATE TYPE raw.mood AS ENUM ('calm', 'rough');
     CREATE DOMAIN raw.depth AS numeric(4, 1) CONSTRAINT deep CHECK (VALUE > 0);
     CREATE TABLE raw."Sea" (id int PRIMARY KEY, mood raw.mood, depth raw.depth, tags text[], notes jsonb,
       at timestamptz, code varchar(3), twice int GENERATED ALWAYS AS (id * 2) STORED) PARTITION BY RANGE (id);
     CREATE TABLE raw.low PARTITION OF raw."Sea" FOR VALUES FROM (0) TO (5);
     CREATE TABLE raw.high PARTITION OF raw."Sea" FOR VALUES FROM (5) TO (10);
     CREATE UNIQUE INDEX ON raw."Sea" (id, code);
     INSERT INTO raw."Sea" VALUES (6, 'rough', 2, '{c}', '{"a": {"n": 1}}', '2024-01-01 10:00Z', 'def'),
       (1, 'calm', 1.5, '{a,b}', '{"a": {"n": 12345678901234567890}, "b": 1}', NULL, 'abc');
     CREATE VIEW seen AS SELECT id, mood, tags, notes FROM raw."Sea"`,
  );
  const sea = (...changes) => edit("raw.Sea", changes, "SELECT * FROM seen ORDER BY id LIMIT 1");
  const whole = '1 calm {a,b} {"a": {"n": 12345678901234567890}, "b": 1}';
  expect(await sea(set(1, "notes.b", { json: null }), set(1, "tags.1", { text: "z" }))).toBe(
    '1 calm {a,z} {"a": {"n": 12345678901234567890}, "b": null}',
  );
  expect(await sea(set(1, "id", { number: "7" }))).toMatch(/^6 rough/);
  expect(await sea(set(2, "at", { text: "2024-01-02T10:00:00Z" }))).toBe(whole);
  expect(await sea(set(1, "mood", { text: "odd" }))).toBe("the type of Sea.mood (raw.mood)");
  expect(await sea(set(1, "depth", { number: "0" }))).toBe("deep");
  expect(await sea(set(1, "code", { text: "abcd" }))).toMatch(/^the type of Sea\.code/);
  expect(await sea({ kind: "drop-column", field: "mood" })).toMatch(/^view /);
  expect(await sea({ kind: "drop-record", row: 1 })).toMatch(/^6 rough/);
  expect(await sea()).toBe(whole);
});

/** A Python program that has run this code, and holds on to what it opened. */
async function holding(interpreter, root, code) {
  const child = spawn(interpreter, ["-c", `${code}\nprint(flush=True)\ninput()`], { cwd: root });
  await once(child.stdout, "data");
  return async () => {
    child.kill("SIGKILL");
    await once(child, "exit");
  };
}

const bytesIn = (root) =>
  readdirSync(root)
    .filter((name) => name.startsWith("data"))
    .map((name) => [name, readFileSync(join(root, name), "hex")]);

test("SQLite: a write-ahead log counts up to its last commit, and a write in progress is a lock", async () => {
  const root = folder();
  const connect = "import sqlite3; c = sqlite3.connect('data.db', isolation_level=None)";
  const stop = await holding(
    python,
    root,
    `${connect}; c.executescript("""PRAGMA journal_mode = WAL;
    CREATE TABLE t (k TEXT PRIMARY KEY, n) WITHOUT ROWID; INSERT INTO t VALUES ('a''', 1), ('b', 2); BEGIN; DELETE FROM t""")`,
  );
  const before = bytesIn(root);
  const edit = await editor(root, { path: "data.db" }, "sqlite");
  expect(await edit("t", [set(1, "n", { number: "5" })], "SELECT * FROM t")).toBe("a' 5, b 2");
  expect(bytesIn(root)).toEqual(before);
  await stop();

  const stopWriter = await holding(
    python,
    root,
    `${connect}; c.executescript("""PRAGMA journal_mode = DELETE;
    PRAGMA cache_size = 1; BEGIN; UPDATE t SET n = zeroblob(100000)""")`,
  );
  await expect(openDataset({ path: "data.db" }, root)).rejects.toThrow(/is locked: .* Run again/);
  await stopWriter();
});

test("DuckDB: a writer is a lock, its log counts, and an old DuckDB opens the edited copy", async () => {
  const root = folder();
  const stop = await holding(
    soda3Python,
    root,
    `import duckdb; c = duckdb.connect('data.duckdb')
c.execute("CREATE TABLE t (n INT PRIMARY KEY); CHECKPOINT; INSERT INTO t VALUES (1), (2), (3); DELETE FROM t WHERE n = 1")`,
  );
  await expect(openDataset({ path: "data.duckdb" }, root)).rejects.toThrow(
    /is locked: .* Close it/,
  );
  await stop();
  const before = bytesIn(root);
  expect(before.map(([name]) => name)).toContain("data.duckdb.wal");
  const edit = await editor(root, { path: "data.duckdb" }, "duckdb");
  expect(await edit("t", [set(1, "n", { number: "5" })], "FROM t ORDER BY n")).toBe("3, 5");
  expect(bytesIn(root)).toEqual(before);
  const code =
    "import duckdb; c = duckdb.connect('sandbox/copy/data.duckdb'); print(c.sql('SELECT sum(n) FROM t').fetchone()[0])";
  expect(execFileSync(soda3Python, ["-c", code], { cwd: root, encoding: "utf8" })).toBe("8\n");
});

test("edits DuckDB files at once, whatever they are called", async () => {
  const names = ["memory", "main", "temp", "port", "it's", "gatespike idle"];
  const table = "CREATE SCHEMA port; CREATE TABLE port.boats AS SELECT 'Ada' AS name";
  const edited = async (name) => {
    const root = folder();
    await duckdbFile(join(root, "made.duckdb"), table);
    renameSync(join(root, "made.duckdb"), join(root, `${name}.duckdb`));
    const edit = await editor(root, { path: `${name}.duckdb` }, "duckdb");
    const boats = name === "port" ? "port.port.boats" : "port.boats";
    const rename = (text) => edit("port.boats", [set(1, "name", { text })], `FROM ${boats}`);
    return [await rename("Bo"), await rename(name)];
  };
  expect(await Promise.all(names.map(edited))).toEqual(names.map((name) => ["Bo", name]));
});
