import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { groupingsOf } from "../../src/plan/groupings/groupings.js";
import { landings, namesOf } from "../../src/plan/places.js";
import { planRun } from "../../src/plan/plan.js";
import { Project } from "../../src/plan/project.js";
import { recordNames } from "../../src/plan/record-name.js";
import { databasesOf, withTableAsFile } from "../../src/plan/table-name.js";
import { lines } from "../corruptors/harness.js";
import { harbour, harbourConfig, sqliteFile } from "../support/databases.mjs";
import { statusGate } from "../support/orders.js";
import { folder } from "../support/project.js";
import { planned, tableOf } from "../support/simulate.js";

test.each([
  [{ file: "a.db", table: "t" }, ["a.db"]],
  [{ file: "././sub/./a.db", table: "t" }, ["sub/./a.db"]],
  [{ file: "sub/./a.db", table: "t" }, ["sub/./a.db"]],
  [{ table: "t" }, [""]],
  [{ file: "sub/a.sqlite/trips" }, ["sub/a.sqlite"]],
  [{ file: "v1.2/sub/a" }, []],
  [{ file: "sub/a.csv" }, []],
  [{ file: "a.db", references: { table: "t" }, referencedBy: "b.db" }, ["a.db"]],
  [{ file: "a.csv", referencedBy: { file: "b.db", table: "t" } }, ["b.db"]],
])("the databases that %j names", (corruptor, files) => {
  expect(databasesOf([{ corruptor }])).toEqual(files);
  expect(databasesOf([{ corruptor: {}, decoys: [corruptor] }])).toEqual(files);
});

describe("`table` outside a database", () => {
  const placed = (settings, corpus, isFile = false) =>
    withTableAsFile(
      { use: "typo", table: "t", ...settings },
      { name: "typo" },
      { settings: corpus, onDisk: { isFile } },
    );

  test("is left to a corruptor of the user's own", () => {
    expect(placed({ use: "./own.mjs" }, {})).toEqual({ use: "./own.mjs", table: "t" });
  });

  test.each([
    [{ file: "a" }, { postgres: {} }, false, "file", /Postgres corpus has no files/],
    [{}, { path: "data" }, false, "file", /^is missing\. Name the SQLite/],
    [{}, { path: "a.csv" }, true, "table", /^a\.csv is no SQLite .* Name one, or remove this\.$/],
    [{ file: "b.csv" }, { path: "data" }, false, "table", /^b\.csv is no SQLite/],
  ])("is refused for a built-in: %j in %j", (settings, corpus, isFile, key, message) => {
    expect(() => placed(settings, corpus, isFile)).toThrow(
      expect.objectContaining({ path: [key], message: expect.stringMatching(message) }),
    );
  });
});

test("a gate on a database names its table and keys, and its decoys keep to their own tables", async () => {
  const corruptor = { use: "missing-value", file: "h.db", table: "trips", field: "code" };
  const gate = {
    id: "g",
    corruptor: { ...corruptor, expect: "A" },
    where: { boat_id: 2 },
    decoys: [
      { use: "other-category", field: "paid" },
      { use: "other-category", table: "trips", field: "fare" },
      { use: "other-category", table: "boats", field: "name" },
    ],
  };
  const any = { id: "h", corruptor: { ...corruptor, expect: { any: true } } };
  const root = folder({
    "gatespike.yaml": harbourConfig({ path: "data" }, [gate, any], { module: "./checks.mjs" }),
    "checks.mjs": "export default () => [];",
    "data/notes.csv": "a\n1\n",
  });
  await sqliteFile(join(root, "data/h.db"), harbour);
  const project = new Project(await loadConfig(join(root, "gatespike.yaml")));
  const { plan } = await planRun(project).finally(() => project.close());
  const [{ defects, decoys, definition }, { harmless }] = plan.gates;
  expect(plan.corpora[0].tables).toEqual(["h.db/boats", "h.db/trips"]);
  expect(definition.options).toEqual({ file: "h.db", table: "trips", field: "code" });
  expect(defects.map(({ row, record }) => `${row} ${record}`).sort()).toEqual([
    "1 undefined",
    "4 undefined",
    "6 7",
  ]);
  const edited = decoys.map(({ file, field }) => `${file} ${field}`).sort();
  const thrice = (place) => [place, place, place];
  expect(edited).toEqual(["h.db/boats name", "h.db/trips fare", "h.db/trips paid"].flatMap(thrice));
  expect(harmless).toMatchObject([{ use: "other-category", file: "h.db/trips" }]);
});

describe("a record is named", () => {
  const namesIn = (table) => [1, 2, 3, 4].map(recordNames(table));

  test("by its id, where that is one value", async () => {
    const records = lines({ _ID: "x".repeat(99) }, { _ID: [1] }, { _ID: null });
    const [long, ...others] = namesIn(await tableOf({ "t.jsonl": records }));
    expect([long.length < 90, ...others]).toEqual([true, undefined, undefined, undefined]);
    const table = await tableOf({ "t.csv": "paid,ids,id\n1,2,a\n3,4,b\n" });
    expect(namesIn(table)).toEqual(["a", "b", undefined, undefined]);
    expect(recordNames(await tableOf({ "t.csv": "a,b\n1,2\n" }))(1)).toBeUndefined();
  });

  test("by its key in an object, or all the columns of its key", async () => {
    const keyed = await tableOf({ "t.json": '{"a": {"id": 1}, "b": {"id": 2}}' });
    expect(namesIn(keyed)).toEqual(["a", "b", undefined, undefined]);
    const column = (name) => ({ text: (row) => name + row });
    expect(namesIn({ key: ["x", "y"], rows: 2, column })).toEqual([
      "x1, y1",
      "x2, y2",
      undefined,
      undefined,
    ]);
  });
});

describe("in a table of parts", () => {
  const files = { "p/a.csv": "id,k\n1,x\n2,y\n", "p/b.csv": "id,k\n3,x\n4,y\n5,x\n" };
  const gates = [statusGate({ densities: [1] }, { file: "p/*.csv", field: "k" })];
  const parted = () =>
    planned(
      { gates },
      { files: { "data/p/a.csv": files["p/a.csv"], "data/p/b.csv": files["p/b.csv"] } },
    );

  test("a record has a name in its part, and one in the whole", async () => {
    const { maker, plan } = (await parted()).gates.get("status");
    expect(plan.documents).toEqual(["p/a.csv", "p/b.csv"]);
    expect(namesOf(maker.siteTable, { file: "p/b.csv", row: 2 })).toEqual([
      { file: "p/b.csv", row: 2 },
      { file: "p/*.csv", row: 4 },
    ]);
  });

  test("regions are sought by both, and under redact a record is named with its part", async () => {
    const { maker, drawn } = (await parted()).gates.get("status");
    const defects = [...drawn.values()].map(({ defect }) => defect).sort((a, b) => a.site - b.site);
    const groupings = groupingsOf(maker.siteTable, defects, true);
    expect(groupings.slice(0, 3)).toMatchObject([
      { kind: "file", levels: ["p/b.csv", "p/a.csv"] },
      { kind: "position", subject: "each part's record", codes: [0, 1, 0, 1, 2] },
      { kind: "position", subject: "the table's record", codes: [0, 1, 2, 3, 4] },
    ]);
    expect(groupings[3].levels[0]).toBe("the value that record 1 of p/a.csv has");
  });

  test("added records land one after another in each part", () => {
    const landing = landings({ landing: ({ file }) => ({ file, row: 10 }) });
    expect([..."abaa"].map((file) => landing({ file }).row)).toEqual([10, 10, 11, 12]);
    const plain = landings({ name: "t", rows: 3, place: (row) => ({ file: "t", row }) });
    expect([plain({}).row, plain({}).row]).toEqual([4, 5]);
  });
});
