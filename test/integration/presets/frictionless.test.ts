import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesOf, folder, noSharedData, sharedData } from "../../support/project.js";
import { python } from "../../support/tools.js";
import {
  brief,
  caller,
  csv,
  edited,
  example,
  expectControlFailed,
  expectWarmEqualsCold,
  measured,
} from "./support.js";

const preset = { preset: "frictionless" };
const birds = example("frictionless");
const packageOf = (resource) =>
  JSON.stringify({ resources: [{ name: "a", path: "a.csv", ...resource }] });
const id = { name: "id", type: "integer", constraints: { minimum: 1 } };

describe("the example", () => {
  test("measures 1 on every gate", async () => {
    const { code, recalls, stderr } = await measured(birds);
    expect(recalls, stderr).toEqual({
      "birds-at-least-one": 1,
      "id-unique": 1,
      "site-exists": 1,
      "species-present": 1,
    });
    expect(code).toBe(0);
  });

  test("is blind where a constraint is taken out", async () => {
    const { code, recalls } = await measured(
      edited(birds, "data/datapackage.yaml", "minimum: 1", "minimum: 0"),
    );
    expect([code, recalls["birds-at-least-one"], recalls["id-unique"]]).toEqual([1, 0, 1]);
  });

  test("is withheld when its schema is broken", async () => {
    expectControlFailed(
      await measured(edited(birds, "data/datapackage.yaml", "type: date", "type: dait")),
      /dait/,
    );
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(birds));
});

test("names each claim as the docs page does", async () => {
  const fields = [
    { name: "n", type: "integer", constraints: { maximum: 5, unique: true } },
    { name: "s", type: "string", constraints: { minLength: 2, maxLength: 3, pattern: "[a-z]+" } },
    { name: "e", type: "string", constraints: { enum: ["x"] } },
  ];
  const descriptor = packageOf({ schema: { fields, primaryKey: ["s", "e"] } });
  const call = await caller(preset, {
    "data/in/datapackage.json": descriptor,
    "data/in/a.csv": "n,s,e\n1,ab,x\n",
  });
  const answer = await call({ "in/a.csv": "n,s,e\n1,ab,x\n1,ab,x\n6,a,y\nsix,abcD,x\n" });
  expect(brief(answer)).toEqual([
    "unique-error n 2",
    "primary-key s,e 2",
    "enum e 3",
    "maximum n 3",
    "minLength s 3",
    "type-error n 4",
    "maxLength s 4",
    "pattern s 4",
  ]);
  expect(answer.blockers[0].file).toBe("in/a.csv");
  expect(brief(await call({ "in/a.csv": "n,s\n1,ab\n" }))).toContain("missing-label e");
});

test("numbers records without the header, however many lines it has, and stops at 1,000 errors", async () => {
  const descriptor = packageOf({ dialect: { headerRows: [2] }, schema: { fields: [id] } });
  const table = (line, changed) => ({ "a.csv": csv("title\nid", 1600, line, changed) });
  const call = await caller(preset, { "data/datapackage.json": descriptor });
  const { blockers } = await call(table(String, { 1500: "0" }));
  expect(blockers).toMatchObject([
    { code: "minimum", row: 1500, message: expect.stringContaining('"1502"') },
  ]);
  expect((await call(table(() => "0"))).blockers).toHaveLength(1000);
});

test("passes on limits, skipped errors and a checklist, for a lone resource", async () => {
  const files = {
    "data/a.resource.yaml": { name: "a", path: "a.csv", schema: { fields: [id] } },
    "more.yaml": { checks: [{ type: "duplicate-row" }] },
  };
  const call = await caller(
    { ...preset, limitRows: 4, skipErrors: ["type-error"], checklist: "more.yaml" },
    files,
  );
  expect(brief(await call({ "a.csv": "id\nx\n0\n1\n1\n0\n" }))).toEqual([
    "minimum id 2",
    "duplicate-row 4",
  ]);
});

test("a path that leaves the package is Frictionless's failure, and a .tmp file is accepted unread", async () => {
  const call = await caller(preset, { "data/datapackage.json": packageOf({}) });
  expect(brief(await call({ "datapackage.json": packageOf({ path: "../a.csv" }) }))).toMatch(
    /^crash: .*not safe/,
  );
  expect(brief(await call({ "datapackage.json": "{" }))).toMatch(
    /^crash: .*cannot retrieve metadata "datapackage.json"/,
  );
  expect(
    brief(await call({ "datapackage.json": packageOf({ path: "a.tmp" }), "a.tmp": "id\n1,2\n" })),
  ).toEqual([]);
});

test("reads a .yml descriptor, which Frictionless's own command calls valid unread", async () => {
  const files = { "datapackage.yml": packageOf({ schema: { fields: [id] } }), "a.csv": "id\n0\n" };
  expect(
    spawnSync(python, ["-m", "frictionless", "validate", "datapackage.yml"], { cwd: folder(files) })
      .status,
  ).toBe(0);
  expect(brief(await (await caller(preset, files, "."))())).toEqual(["minimum id 1"]);
});

describe.skipIf(noSharedData)("public data packages", () => {
  const project = (name, gates) => ({
    ...filesOf(join(sharedData, name)),
    "gatespike.yaml": {
      version: 1,
      densities: [1],
      instances: 1,
      replayLimit: 3,
      corpora: { data: { path: "." } },
      validators: { frictionless: preset },
      gates: Object.entries(gates).map(([id, corruptor]) => ({ id, corruptor })),
    },
  });

  test("country-codes passes the control, and its constraints measure 1", async () => {
    const file = "data/country-codes.csv";
    const field = "ISO3166-1-Alpha-3";
    const long = {
      use: "set-value",
      file,
      field,
      value: "ABCD",
      expect: { code: "maxLength", field, sameRow: true },
    };
    const unique = {
      use: "duplicate-key",
      file,
      field,
      expect: { code: "unique-error", file, field },
    };
    const gates = project("country-codes", { long, unique });
    gates["gatespike.yaml"].densities = [0.02];
    expect((await measured(gates)).recalls).toEqual({ long: 1, unique: 1 });
  });

  test("countries-and-currencies is blind on its keys until they are moved into the schema", async () => {
    const file = "data/countries-using-usd-and-gbp.csv";
    const field = "currency_alphabetic_code";
    const references = { file: "data/currencies.csv", field };
    const files = project("countries-and-currencies", {
      primary: { use: "duplicate-key", file, field: "name", expect: "primary-key" },
      foreign: { use: "dangling-reference", file, field, references, expect: "foreign-key" },
    });
    expect(await measured(files)).toMatchObject({ code: 1, recalls: { primary: 0, foreign: 0 } });

    const descriptor = JSON.parse(files["datapackage.json"]);
    descriptor.resources = descriptor.resources.map(
      ({ primaryKeys, foreignKeys, schema, ...rest }) => ({
        ...rest,
        schema: { ...schema, primaryKey: primaryKeys, foreignKeys },
      }),
    );
    const mended = await measured({ ...files, "datapackage.json": JSON.stringify(descriptor) });
    expect(mended).toMatchObject({ code: 0, recalls: { primary: 1, foreign: 1 } });
  });

  test("periodic-table is withheld with Frictionless's own complaint", async () => {
    const typed = {
      use: "wrong-type",
      file: "data.csv",
      field: "atomic number",
      expect: "type-error",
    };
    expectControlFailed(
      await measured(project("periodic-table", { typed })),
      /license requires "path" or "name"/,
    );
  });
});
