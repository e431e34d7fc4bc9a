import { expect, it } from "vitest";
import { loadCatalogue } from "../../src/builtins/corruptors.js";
import { openDataset } from "../../src/data/backends/open.js";
import { loadHash } from "../../src/plan/seed.js";
import { cellsOf, profiled } from "../../src/survey/cells.js";
import { findTables } from "../../src/survey/find-tables.js";
import { folder } from "../support/project.js";
import { table } from "../support/survey.js";

async function tablesIn(files, wanted = { named: [], folders: [""] }) {
  return findTables(await openDataset({ path: "." }, folder(files)), wanted);
}

async function rulesOf(files) {
  const { tables } = await tablesIn(files);
  const corruptors = Object.values(await loadCatalogue()).flat();
  const proposers = corruptors.map((corruptor) => ({ use: corruptor.name, corruptor }));
  const cells = cellsOf(profiled("data", tables), proposers, await loadHash());
  const rules = cells.filter(({ strength }) => strength !== undefined);
  const of = (field) =>
    rules
      .filter((cell) => cell.field === field)
      .map(({ defect }) => defect)
      .sort();
  return { rules, of };
}

const list = (count, record) =>
  JSON.stringify(Array.from({ length: count }, (_, at) => record(at + 1)));
const records = list(6, (n) => ({ id: n }));
const day = (n) => new Date(Date.UTC(2024, 0, n)).toISOString().slice(0, 10);

it("finds each kind of rule in a table, and none in an optional field or a chance", async () => {
  const { rules, of } = await rulesOf({
    "customers.csv": table("id,mail", 20, (n) => `${n},c${n}@example.org`),
    "orders.csv": table("id,customer_id,status,qty,sku,starts,ends,note", 40, (n) =>
      [
        n,
        1 + (n % 7),
        ["open", "paid"][n % 2],
        1 + (n % 4),
        `AB-${100 + (n % 30)}`,
        day(n),
        day(n + 2),
        n % 3 ? "" : "Call first",
      ].join(),
    ),
  });
  const column = ["dropped-column"];
  expect(of("customer_id")).toEqual([
    "dangling-reference",
    ...column,
    "missing-value",
    "wrong-type",
  ]);
  expect(of("status")).toEqual([...column, "missing-value", "unknown-category"]);
  expect(of("qty")).toEqual([
    ...column,
    "missing-value",
    "out-of-range",
    "out-of-range",
    "wrong-type",
  ]);
  expect(of("sku")).toEqual(["changed-case", ...column, "missing-value", "pattern-mismatch"]);
  expect(of("starts")).toEqual([
    "broken-order",
    ...column,
    "invalid-date",
    "missing-value",
    "wrong-type",
  ]);
  expect(of("note")).not.toContain("missing-value");
  expect(rules.find(({ defect }) => defect === "dangling-reference").corruptor).toEqual({
    use: "dangling-reference",
    file: "orders.csv",
    field: "customer_id",
    references: { file: "customers.csv", field: "id" },
  });
  expect(rules.map(({ rule }) => rule)).toContain("qty is never negative in 40 records");
  expect(rules[0].rule).toBe("id is unique in 40 records");
});

it("takes nothing of a field for a rule in three records", async () => {
  const { of } = await rulesOf({ "a.csv": table("id,kind", 3, (n) => `${n},x`) });
  expect([of("id"), of("kind")]).toEqual([["dropped-column"], ["dropped-column"]]);
});

it("finds the rules of keys, lists and nested fields", async () => {
  const site = (n) => ({ tags: ["a", `t${n}`], ...(n % 2 && { cost: { input: n / 4 } }) });
  const sites = Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [`site ${"x".repeat(n)}`, site(n)]),
  );
  const { of, rules } = await rulesOf({
    "sites.json": JSON.stringify({ $schema: "./s.json", ...sites }),
  });
  // Or else a corruptor of whole tables would take the file for one record.
  expect(rules.find(({ defect }) => defect === "header-only").corruptor.records).toBe(".");
  expect(of("$key")).toEqual(["changed-case", "duplicate-key"]);
  expect(of("tags")).toEqual(["absent-key", "missing-value", "repeated-item", "too-few-items"]);
  expect(of(undefined)).toEqual(["header-only"]);
  expect(of("tags.*")).toContain("missing-value");
  expect(of("cost.input")).toEqual(expect.arrayContaining(["absent-key", "out-of-range"]));
});

it("says of lists, symbols and versions only what holds", async () => {
  const sign = (n) => ({
    sign: n === 1 ? "µ" : String.fromCodePoint(0x2600 + n),
    tags: n % 2 ? [] : [`t${n}`],
    version: `v${n % 2}`,
    kind: ["old", "new"][n % 2],
  });
  const { rules, of } = await rulesOf({ "signs.json": list(20, sign) });
  expect(rules.map(({ rule }) => rule)).toContain("tags is never null in 20 records");
  expect(of("sign")).not.toContain("changed-case");
  const categories = rules.filter(({ defect }) => defect === "unknown-category");
  expect(categories.map(({ field }) => field)).toEqual(["kind", "version"]);
});

it("leaves a key out only once in TOML, which has no null", async () => {
  const { of } = await rulesOf({ "a.toml": "[[pond]]\nopen = true\n".repeat(6) });
  expect(of("open")).toEqual(["absent-key", "wrong-type"]);
});

it("takes no manifest, lock file, setting, schema, fixture or build output for data", async () => {
  const properties = JSON.parse(records).map(({ id }) => [`p${id}`, { type: "string" }]);
  const others = [
    "package-lock.json",
    "composer.json",
    "tsconfig.base.json",
    "app.config.json",
    "dist/db.json",
    ".github/labels.json",
    "test/fixtures/bad.json",
    "target/run.json",
    "tmp/download.json",
  ];
  const { tables } = await tablesIn({
    ...Object.fromEntries(others.map((name) => [name, records])),
    "shape.json": JSON.stringify({
      $schema: "http://json-schema.org/draft-07/schema#",
      properties: Object.fromEntries(properties),
    }),
    "teas.resources.yaml": `path: teas.csv\nschema:\n  fields:\n${"    - name: a\n".repeat(6)}`,
    "site.yaml": "title: Home\n",
    "db.json": records,
  });
  expect(tables.map(({ file }) => file)).toEqual(["db.json"]);
});

it("takes what is named for data, whatever it is called", async () => {
  const files = { "test/fixtures/a.json": records, "config.json": records, "b.json": records };
  const { tables } = await tablesIn(files, { named: [{ file: "config.json" }], folders: ["test"] });
  expect(tables.map(({ file }) => file)).toEqual(["config.json", "test/fixtures/a.json"]);
});

it("takes a map for a table although its records share no key", async () => {
  const types = Array.from({ length: 30 }, (_, n) => [
    `type/${n}`,
    n % 2 ? {} : { extensions: ["a"] },
  ]);
  const { tables } = await tablesIn({ "types.json": JSON.stringify(Object.fromEntries(types)) });
  expect(tables).toMatchObject([{ file: "types.json", records: ".", table: { rows: 30 } }]);
});

it("takes a fixture for data if no other file holds records", async () => {
  const { tables } = await tablesIn({ "site.yaml": "title: Home\n", "tests/a.json": records });
  expect(tables.map(({ file }) => file)).toEqual(["tests/a.json"]);
});

it("takes a test split for data", async () => {
  const names = ["data/test/b.json", "data/train/a.json"];
  const files = Object.fromEntries([...names, "test/c.json"].map((name) => [name, records]));
  expect((await tablesIn(files)).tables.map(({ file }) => file)).toEqual(names);
});

it("makes one table of a folder whose files hold records with the same fields", async () => {
  const files = {};
  for (const name of ["a", "b", "c", "d", "e"]) {
    files[`regions/${name}.json`] = `{ "name": "${name}", "towns": ${records} }`;
    files[`lists/${name}.json`] = records;
    files[`mixed/${name}.json`] = list(6, (n) => ({ [name]: n }));
  }
  const { tables } = await tablesIn(files);
  expect(tables.map(({ file, table }) => [file, table.rows])).toEqual([
    ["lists/*.json", 30],
    ...["a", "b", "c", "d", "e"].map((name) => [`mixed/${name}.json`, 6]),
    ["regions/*.json", 5],
  ]);
});

it("makes one table of each kind of document, and of numbered parts", async () => {
  const files = {};
  for (const n of [1, 2, 3, 4, 5]) {
    files[`makers/m${n}/maker.toml`] = `name = "M${n}"\n`;
    files[`makers/m${n}/items/${n % 2 ? "old/" : ""}i${n}.toml`] = `price = ${n}\n`;
    files[`lake/part-${n}.csv`] = `id\n${n}\n`;
  }
  const { tables } = await tablesIn(files);
  expect(tables.map(({ file, table }) => [file, table.rows])).toEqual([
    ["lake/*.csv", 5],
    ["makers/*/items/**/*.toml", 5],
    ["makers/*/maker.toml", 5],
  ]);
});
