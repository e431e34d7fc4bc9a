import { describe, expect, test } from "vitest";
import { itemsOf } from "../../src/data/items/table.js";
import { shownEdit } from "../../src/plan/defect.js";
import { itemGroupings } from "../../src/plan/groupings/item-groupings.js";
import { defectSchema } from "../../src/plan/schema.js";
import { coveredFields, redacted, withGateField } from "../../src/plan/shown-fields.js";
import { shownTypes, typesSet } from "../../src/plan/shown-types.js";
import { narrowing, withWhere } from "../../src/plan/where.js";
import { lines } from "../corruptors/harness.js";
import { defectAt, upTo } from "../support/recorded.js";
import { tableOf } from "../support/simulate.js";

const setting = (value, field = "n") => ({ kind: "set", row: 1, field, value });

describe("the types of an edit", () => {
  const typed = () => tableOf({ "t.jsonl": lines({ n: 1, t: "a", b: true }) });
  const typesOf = ({ beforeType, afterType }) => [beforeType, afterType];

  test.each([
    [{ text: "1" }, undefined],
    [{ json: "1" }, undefined],
    [{ number: "2" }, "number"],
    [{ json: null }, "null"],
    [{ json: [] }, "list"],
    [{ json: {} }, "object"],
    [{ copyOf: { row: 1, field: "b" } }, "boolean"],
  ])("that writes %j are shown, and stored", async (value, type) => {
    const table = await typed();
    const shown = shownEdit(table, { changes: [setting(value)] });
    expect(typesOf(shown)).toEqual(["number", type]);
    expect(defectSchema.parse({ ...defectAt(1), ...shown })).toMatchObject(shown);
    const unset = { kind: "unset", row: 1, field: "t" };
    expect(typesSet(table, [setting(value), unset])).toEqual([type ?? "text"]);
  });

  test("tell an absent key, and are not those of a corruptor's own words", async () => {
    const table = await typed();
    const unset = shownEdit(table, { changes: [{ kind: "unset", row: 1, field: "t" }] });
    expect(unset).toStrictEqual({ field: "t", before: "a", afterType: "absent" });
    const worded = { changes: [setting({ number: "2" })], before: "one", after: "two" };
    expect(typesOf(shownEdit(table, worded))).toEqual([undefined, undefined]);
  });

  test("are none in CSV", async () => {
    const table = await tableOf({ "t.csv": "n,t\n1,a\n" });
    const changes = [setting({ json: null })];
    expect(typesOf(shownEdit(table, { changes }))).toEqual([undefined, undefined]);
    expect([typesSet(table, changes), typesSet(undefined, changes)]).toEqual([[], []]);
  });

  test.each([
    ["number", { text: "-12.50" }, "number"],
    ["number", { text: "12" }, "number"],
    ["number", { text: "12a" }, undefined],
    ["number", { text: "a12" }, undefined],
    ["number", { text: "true" }, undefined],
    ["boolean", { text: "false" }, "boolean"],
    ["boolean", { text: "untrue" }, undefined],
    ["boolean", { text: "trueish" }, undefined],
    ["boolean", { number: "1" }, "number"],
    ["text", { number: "1" }, undefined],
    ["date", { number: "1" }, "number"],
    ["date", { json: null }, "absent"],
  ])("in a column of %s, %j is what the column makes of it", (own, value, type) => {
    const after = value.text ?? value.number;
    const column = () => ({ type: () => own, text: () => "old", preview: () => after });
    const table = { capabilities: { types: "column", lacksNull: true }, column };
    const shown = shownTypes(table, setting(value), { before: "old", after });
    expect(typesOf(shown)).toEqual([["text", "date"].includes(own) ? undefined : own, type]);
  });
});

const shops = () =>
  tableOf({
    "t.jsonl": lines(
      { n: 1, shops: { north: { tags: ["a", "b"] }, "x, y": { tags: ["c"] } } },
      { n: 2, shops: { north: { tags: ["d"] } } },
    ),
  });

describe("the field of a defect in an item", () => {
  test("gets its `*` back: for the gate everywhere, and under redact for each key", async () => {
    const maker = { siteTable: itemsOf(await shops(), "shops.*.tags.*") };
    const fields = (site, field) =>
      [withGateField, redacted].map((shown) => shown(maker, { site, field }).field);
    expect(fields(2, "shops.north.tags.1, n, shops.north.name")).toEqual([
      "shops.*.tags.*, n, shops.*.name",
      "shops.*.tags.1, n, shops.*.name",
    ]);
    expect(fields(3, "shops.x, y.tags.0")).toEqual(["shops.*.tags.*", "shops.*.tags.*"]);
    expect(fields(1, undefined)).toEqual([undefined, undefined]);
  });

  test("touches the paths that it stands for, and no other", async () => {
    const table = await tableOf({ "t.jsonl": lines({ n: 1, turns: [{ role: "a", text: "b" }] }) });
    const covered = (injector) => coveredFields({ opened: { table }, injector }, []);
    const fields = ["turns.*.text"];
    expect(covered({ fields, sitesFrom: itemsOf(table, ...fields) })).toEqual({
      fields: ["n", "turns"],
      nestedFields: ["turns.*.role", "turns.*.text"],
      touchedFields: ["turns.*.text", "turns"],
    });
    expect(covered({ fields }).touchedFields).toEqual(fields);
  });
});

test("items are grouped by each key, each place in a list, and whether they are its last", async () => {
  const items = itemsOf(await shops(), "shops.*.tags.*");
  const groupings = itemGroupings(items, upTo(4)).filter(({ levels }) => levels.length > 0);
  expect(groupings).toEqual([
    { kind: "value", subject: "the key in shops", levels: ['"north"'], codes: [0, 0, -1, 0] },
    { kind: "item", subject: "shops.*.tags", levels: ["1", "2"], codes: [0, 1, 0, 0] },
    {
      kind: "value",
      subject: "the item",
      levels: ["the last of shops.*.tags"],
      codes: [-1, 0, 0, 0],
    },
  ]);
  expect(itemGroupings(items, [1, 1]).at(-1).levels).toEqual(["before the last of shops.*.tags"]);
  const keys = itemsOf(await tableOf({ "t.jsonl": lines({ a: 1 }, { a: 2 }) }), "*");
  expect(itemGroupings(keys, [1, 2], (defect) => `record ${defect + 1}`)).toMatchObject([
    { subject: "the record", levels: [] },
    { subject: "the key in the record", levels: ["the one edited in record 1"] },
    { levels: [] },
  ]);
});

describe("`where`", () => {
  const rowsOf = (table, where) => upTo(table.rows).filter(narrowing(table, where));

  test("on an item takes the rows that hold it, or share its outer item", async () => {
    const table = await shops();
    expect(rowsOf(table, { "shops.*.tags.*": "d" })).toEqual([2]);
    expect(rowsOf(itemsOf(table, "shops.*"), { "shops.*.tags.*": "c" })).toEqual([2]);
    expect(rowsOf(itemsOf(table, "shops.*.tags.*"), { "shops.*.tags.*": "b" })).toEqual([2]);
    const pair = await tableOf({ "t.jsonl": lines({ a: [1, 2], b: [3, 4] }, { a: [5], b: [6] }) });
    expect(rowsOf(itemsOf(pair, "a.*"), { "b.*": 4 })).toEqual([1, 2]);
  });

  test("is there for a corruptor to ask, if the gate has one", async () => {
    const target = { file: "t.jsonl", table: await shops() };
    const { where, table } = withWhere(target, { n: 2 });
    expect([where.fields, where.includes(1), where.includes(2)]).toEqual([["n"], false, true]);
    expect([table, withWhere(target, undefined)]).toEqual([target.table, target]);
  });
});
