import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readReport } from "../../src/index.js";
import { harbour, harbourConfig, harbourGates, sqliteFile } from "../support/databases.mjs";
import { folder, gatespike, read, run, write } from "../support/project.js";
import { workbook } from "../support/workbook.js";

async function project(config, sql = harbour, file = "harbour.db") {
  const root = folder({ "gatespike.yaml": config, "data/notes.txt": "" });
  await sqliteFile(join(root, file), sql);
  return root;
}

const only = (...ids) => harbourGates.filter(({ id }) => ids.includes(id));

test("what the database refuses is prevented, in every report, and is in no figure", async () => {
  const root = await project(harbourConfig({ path: "harbour.db" }, only("day", "fare", "orphan")));
  const before = readFileSync(join(root, "harbour.db"));
  const { code, stdout, out, gate, replays, report } = await run(root, ["--verbose"]);
  expect([code, report.verdict]).toEqual([0, "pass"]);
  expect(readFileSync(join(root, "harbour.db")).equals(before)).toBe(true);

  expect(gate("orphan")).toMatchObject({ file: "trips", hits: 8, replayed: 8 });
  expect(gate("day")).toMatchObject({ status: "prevented", blocking: false });
  expect(gate("day").prevented).toEqual({ defects: 8, by: { "NOT NULL (trips.day)": 8 } });
  expect(gate("day")).not.toHaveProperty("recall");
  expect(gate("fare")).toMatchObject({ replayed: 4, hits: 4, exhaustive: true });
  expect(gate("fare").prevented).toEqual({ defects: 4, by: { fare_paid: 4 } });
  expect(gate("fare").arms[0]).toMatchObject({ injected: 8, replayed: 4, prevented: 4, misses: 0 });
  expect(gate("fare")).not.toHaveProperty("replayLimit");

  const fares = replays.filter((replay) => replay.gate === "fare");
  expect(fares[0]).toMatchObject({ row: 1, outcome: "prevented", constraint: "fare_paid" });
  expect(fares[5]).toMatchObject({ row: 6, record: "7", before: "7.50", after: "-0.01" });
  for (const text of [stdout, read(out, "report.html"), read(out, "junit.xml")])
    expect(text).toContain("The database refused 4 defects, by fare");
  expect(stdout).toMatch(/whole tables: \w/);
  expect(stdout).not.toContain("whole files");
  expect(read(out, "report.md")).toMatch(/day \| prevented/);
  expect(read(out, "junit.xml")).toContain('<skipped message="The database refused all 8');

  const measurement = await readReport(join(out, "report.json"));
  expect(() => measurement.gate("day").recall).toThrow(
    expect.objectContaining({ code: "prevented" }),
  );
  expect((await gatespike(root, ["verify"])).code).toBe(0);
  expect((await gatespike(root, ["check"])).code).toBe(0);
  const shown = await gatespike(root, ["show", fares[0].defect]);
  expect(shown.stdout).toContain("prevented: the database refuses it, by fare_paid");
});

test("a constraint that goes makes the stored run stale, and is a regression", async () => {
  const config = harbourConfig({ path: "old.db" }, only("day"));
  config.validators.checks.inputs = ["gatespike.yaml"];
  const root = await project(config, harbour, "old.db");
  await run(root, ["--out", "then"]);
  expect((await gatespike(root, ["check", "then"])).code).toBe(0);

  write(root, { "old.db": "" });
  await sqliteFile(join(root, "old.db"), harbour.replace("DATE NOT NULL", "DATE"));
  const stale = await gatespike(root, ["check", "then"]);
  expect([stale.code, stale.stderr]).toEqual([4, expect.stringContaining("constraints")]);
  const { report } = await run(root, ["--baseline", "then"]);
  expect(report.baseline[0]).toMatchObject({ change: "regressed" });
});

test("a gate that was moved to where the database prevents its defects is redefined", async () => {
  const configOf = (id) => harbourConfig({ path: "harbour.db" }, [{ ...only(id)[0], id: "gate" }]);
  const root = await project(configOf("boat"));
  await run(root, ["--out", "then"]);
  write(root, { "gatespike.yaml": configOf("day") });
  const { code, gate, report, stdout, out } = await run(root, ["--baseline", "then"]);
  expect(code).toBe(1);
  expect(gate("gate")).toMatchObject({ status: "prevented", findings: [{ code: "redefined" }] });
  expect(stdout).toMatch(/✗ gate.*redefined: /s);
  expect(read(out, "junit.xml")).toContain('<failure type="redefined"');
  expect((await gatespike(root, ["diff", "then", out])).code).toBe(1);

  const accepted = [report.baseline[0].redefined.accept];
  write(root, { "gatespike.yaml": { ...configOf("day"), accepted } });
  expect((await run(root, ["--baseline", "then"])).code).toBe(0);
});

test("in a folder, a table is named by its file, and triggers change nothing", async () => {
  const trigger = `CREATE TABLE log (id);
    CREATE TRIGGER noted AFTER UPDATE ON trips BEGIN INSERT INTO log VALUES (1); END;`;
  const [{ corruptor }] = only("boat");
  const queries = {
    NO_BOAT: "SELECT id FROM trips WHERE boat_id IS NULL",
    LOGGED:
      "SELECT 1 FROM log UNION SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'noted')",
  };
  const gates = [{ id: "boat", corruptor: { ...corruptor, file: "harbour.db" } }];
  const config = harbourConfig({ path: "data" }, gates, { preset: "sql", queries });
  const { gate, report } = await run(await project(config, harbour + trigger, "data/harbour.db"));
  expect(gate("boat")).toMatchObject({ file: "harbour.db/trips", hits: 8 });
  expect(gate("boat").offTarget).toEqual({});
  expect(report.coverage[0].untouchedFiles).toEqual([
    "harbour.db/boats",
    "harbour.db/log",
    "notes.txt",
  ]);
});

test.each([
  [{ table: "trip" }, /corruptor\.table: the corpus has no table "trip"\. Did you mean "trips"/],
  [{ table: undefined }, /corruptor\.table: is missing\. harbour\.db is a database/],
  [{ table: "recent" }, /"recent" is a view/],
  [{ use: "absent-key" }, /trips cannot hold this defect/],
])("refuses %o by name", async (change, message) => {
  const [{ corruptor }] = only("boat");
  const gates = [{ id: "boat", corruptor: { ...corruptor, ...change } }];
  const config = harbourConfig({ path: "harbour.db" }, gates, { command: ["true", "{corpus}"] });
  const root = await project(config, `${harbour} CREATE VIEW recent AS SELECT * FROM trips`);
  const { code, stderr } = await run(root);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("confirmWith is refused by name, since the team's command would not see the copy", async () => {
  const config = harbourConfig({ path: "harbour.db" }, only("orphan"));
  for (const validator of Object.values(config.validators)) validator.confirmWith = "true";
  const { code, stderr } = await run(await project(config));
  expect([code, stderr]).toEqual([2, expect.stringMatching(/confirmWith.*is a database/)]);
});

test("beside a database, a reference to a workbook is to the sheet that it names", async () => {
  const dangling = {
    use: "dangling-reference",
    field: "boat_id",
    references: { file: "fleet.xlsx", sheet: "boats", field: "hull" },
    expect: "ORPHAN",
  };
  const gates = [
    { id: "in-a-table", corruptor: { ...dangling, file: "harbour.db", table: "trips" } },
    { id: "in-a-file", corruptor: { ...dangling, file: "hires.csv" } },
  ];
  const config = harbourConfig({ path: "data" }, gates, { command: ["true", "{corpus}"] });
  const root = await project(config, harbour, "data/harbour.db");
  write(root, {
    "data/hires.csv": "id,boat_id\n1,2\n2,3\n",
    "data/fleet.xlsx": workbook({ crew: [["name"], ["Al"]], boats: [["hull"], [1], [2], [3]] }),
  });
  const { gate, stderr } = await run(root, ["--jobs", "1"]);
  expect(stderr).not.toContain("sheet");
  expect([gate("in-a-table").replayed, gate("in-a-file").replayed]).toEqual([8, 2]);
});
