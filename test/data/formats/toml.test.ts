import { expect, test } from "vitest";
import { spiked } from "../../corruptors/harness.js";
import { append, drop, open, recordsOf, set } from "./support.js";

const teas = `# Teas.
[[tea]]
name = 'sencha' # green
price = 1_000.50
picked = 2024-05-01
[tea.cost]
input = 0x10

[[tea]]
name = """"""
price = +2
cost.input = 3
`;

test("values are read with their types, and numbers as JSON spells them", async () => {
  const { table } = await open("t.toml", teas);
  expect(recordsOf(table)).toEqual([
    { name: "sencha", price: 1000.5, picked: "2024-05-01", cost: { input: 16 } },
    { name: "", price: 2, cost: { input: 3 } },
  ]);
  expect(table.column("price").text(1)).toBe("1000.50");
  expect(table.column("picked").type(1)).toBe("date");
  expect(table.column("name").hasValue(2)).toBe(false);
});

test("only the value's bytes differ, and it keeps its quotes", async () => {
  const { edited } = await open("t.toml", teas);
  expect(edited(set(1, "name", { text: "é" }))).toBe(teas.replace("sencha", "é"));
  expect(edited(set(1, "picked", { text: "1999-01-01" }))).toBe(
    teas.replace("2024-05-01", "1999-01-01"),
  );
  expect(edited(set(2, "price", { number: "NaN" }))).toBe(teas.replace("+2", "nan"));
});

test("missing-value takes the key out, and leaves the table that held it", async () => {
  expect(await spiked("t.toml", teas, { use: "missing-value", field: "cost.input" })).toEqual([
    teas.replace("input = 0x10\n", ""),
    teas.replace("cost.input = 3", "cost = {}"),
  ]);
});

test("what no reader would open is refused by name", async () => {
  await expect(spiked("t.toml", teas, { use: "invalid-date", field: "picked" })).rejects.toThrow(
    /with the date 2024-02-30/,
  );
  const { edited } = await open("t.toml", "id = 1\ntags = [1]\n");
  expect(() => edited(set(1, "tags.0", { json: null }))).toThrow(/TOML has no null/);
  expect(() => edited(set(1, "id", { number: "9223372036854775808" }))).toThrow(/64 bits/);
});

test("a keyed record's key changes in each of its headers", async () => {
  const keyed = "version = 1\n[a]\nn = 1\n[a.more]\nm = 1\n[b]\nn = 2\n";
  const { table, edited } = await open("t.toml", keyed);
  expect(table.rows).toBe(2);
  expect(edited(set(1, "$key", { text: "x y" }))).toBe(keyed.replaceAll("[a", '["x y"'));
  expect(edited(append(1))).toBe(`${keyed}\n[a-copy]\nn = 1\n[a-copy.more]\nm = 1\n`);
});

test("a record may be scattered over the file", async () => {
  const { edited } = await open("t.toml", "[a]\nn = 1\n[b]\nn = 2\n[a.more]\nm = 1\n");
  expect(edited(drop(1))).toBe("[b]\nn = 2\n");
  expect(edited(append(1))).toMatch(/m = 1\n\n\[record-copy\]\nn = 1\nmore = \{ m = 1 \}\n$/);
  expect(() => edited({ kind: "swap-records", row: 1, other: 2 })).toThrow(/scattered/);
});

test("`*` reaches the items of a list of tables", async () => {
  const chat = "[[chat]]\n[[chat.turns]]\ntext = 'a'\n[[chat.turns]]\ntext = 'b'\n";
  expect(
    await spiked("t.toml", chat, { use: "set-value", field: "turns.*.text", value: "z" }),
  ).toEqual([chat.replace("'a'", "'z'"), chat.replace("'b'", "'z'")]);
});

test.each([
  ["é = 1\n", /t\.toml:1: this is not valid TOML/],
  ['a = "é"\nb = 1\nb = 2\n', /t\.toml:3: this is not valid TOML: .*Mend the syntax/],
  [`a = ${"[".repeat(300)}${"]".repeat(300)}`, /256 levels/],
  [`# ${"x".repeat(2 << 20)}`, /limit of 2 MiB/],
])("bad input %# is told with its place", async (content, message) => {
  await expect(open("t.toml", content)).rejects.toThrow(message);
});
