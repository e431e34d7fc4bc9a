import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { folder } from "../support/project.js";
import { python, toolsEnv } from "../support/tools.js";
import { accepted, answerOf, placesOf, recallsOf, validatorWith } from "../support/validators.js";

const preset = { preset: "duckdb-sql", interpreter: python };
const open = (queries, files, more = {}) => validatorWith({ ...preset, queries, ...more }, files);

test("the example measures 1, and 0 where a query is weakened", async () => {
  const sound = { "date-real": 1, "days-at-most-28": 1, "id-unique": 1, "member-exists": 1 };
  expect(await recallsOf("duckdb-sql", undefined, [], toolsEnv)).toMatchObject({
    code: 0,
    recalls: sound,
  });
  const weakened = await recallsOf(
    "duckdb-sql",
    "checks.sql",
    [["SELECT id FROM members", "SELECT id FROM members UNION SELECT NULL"]],
    toolsEnv,
  );
  expect(weakened).toMatchObject({ code: 1, recalls: { ...sound, "member-exists": 0 } });
});

test.each([
  ["SELECT * FROM a WHERE idd < 0", /query "bad": Binder Error/],
  ["SELECT count(*) FROM a WHERE id < 0", /counts the bad rows/],
  ["DELETE FROM a", /must end with a SELECT/],
])("%s is a crash, never a blocker", async (bad, detail) => {
  expect(await (await open({ bad })).call()).toEqual({
    error: "crash",
    detail: expect.stringMatching(detail),
  });
});

test("an empty result is accepted, and a bad row is traced to its record", async () => {
  const queries = {
    low: { sql: "SELECT id, 'low' AS why FROM a WHERE id < 0", field: "id" },
    twice: {
      sql: "SELECT * FROM a QUALIFY count(*) OVER (PARTITION BY id) > 1",
      severity: "warning",
    },
    vague: "SELECT DISTINCT b FROM a WHERE id < 0",
  };
  const { call } = await open(queries, { "data/a.csv": "id,b\n1,x\n" });
  expect(await call()).toEqual(accepted);
  expect(placesOf(await call({ "a.csv": "id,b\n1,x\n-1,x\n" }))).toEqual([
    "vague a.csv",
    "low a.csv 2 id",
  ]);
  const twice = await call({ "a.csv": "id,b\n1,\n2,\n1,\n" });
  expect([twice.rejected, ...placesOf(twice)]).toEqual([false, "twice a.csv 1", "twice a.csv 3"]);
});

test("a broken CSV is a blocker: DuckDB may not find another dialect for it", async () => {
  const { call } = await open(
    { low: "SELECT * FROM a WHERE id < 0" },
    { "data/a.csv": "id,b\n1,x\n" },
  );
  for (const broken of [
    "id,b\n1,x\n2\n3,y\n",
    "id,b\n1,x,y\n2,x\n",
    'id,b\n1,"x\n2,y\n',
    Buffer.from("id,b\n1,\xff\n", "latin1"),
  ]) {
    expect(placesOf(await call({ "a.csv": broken }))).toEqual(["unparseable a.csv"]);
  }
});

test("DuckDB rounds 1.5 into an integer, where a pattern on text does not", async () => {
  const queries = {
    cast: "SELECT * FROM a WHERE TRY_CAST(id AS INTEGER) IS NULL",
    pattern: "SELECT * FROM a WHERE NOT regexp_full_match(id, '\\d+')",
  };
  const { call } = await open(queries, { "data/a.csv": "id\n1.5\n" }, { types: "text" });
  expect(placesOf(await call())).toEqual(["pattern a.csv 1"]);
});

test("a folder of queries reads each format, its own setup, and files by name", async () => {
  const files = {
    "data/in/order-lines.jsonl": '{"id":1}\n{"id":-1}\n',
    "data/c.json": '[{"id":-1}]',
    "q/lines.sql": "-- field: id\nSELECT * FROM order_lines WHERE id < 0; -- not a, not c",
    "q/more.sql":
      "CREATE MACRO low(n) AS n < 0;\r\n-- name: json\r\nFROM c WHERE low(id);\r\n-- name: direct\r\nFROM 'a.csv' WHERE low(id)",
  };
  const { call } = await open("q", files);
  expect(placesOf(await call({ "a.csv": "id\n-5\n" }))).toEqual([
    "direct a.csv 1",
    "json c.json 1",
    "lines in/order-lines.jsonl 2 id",
  ]);
});

test("a Python without DuckDB gets the line that installs it", async () => {
  const interpreter = folder();
  execFileSync(python, ["-m", "venv", "--without-pip", interpreter]);
  await expect(answerOf({ ...preset, interpreter, queries: { a: "FROM a" } })).rejects.toThrow(
    "`pip install duckdb`",
  );
});
