import { describe, expect, it } from "vitest";
import { append, drop, open, recordsOf, set } from "./support.js";

describe("reading", () => {
  it("keeps digits, and takes a key with a dot before a path", async () => {
    const { table } = await open(
      "t.jsonl",
      '{"n":1.10,"big":9007199254740993,"a":{"b":1,"c":[{"d":"x"}]},"a.b":2}',
    );
    expect(table.fields()).toEqual(["n", "big", "a.b", "a.c"]);
    const texts = ["n", "big", "a.b", "a.c", "a.c.0.d"].map((field) => table.column(field).text(1));
    expect(texts).toEqual(["1.10", "9007199254740993", "2", '[{"d":"x"}]', "x"]);
    expect(() => table.column("constructor")).toThrow(/no field "constructor"/);
  });

  it("tells absent, null and empty apart", async () => {
    const column = (await open("t.jsonl", '{}\n{"a":null}\n{"a":""}\n{"a":0}')).table.column("a");
    expect([1, 2, 3, 4].map((row) => column.type(row))).toEqual([
      "absent",
      "null",
      "text",
      "number",
    ]);
    expect([1, 2, 3, 4].map((row) => column.hasValue(row))).toEqual([false, false, false, true]);
  });

  it.each([
    ['{"meta":{"n":1},"tags":["x"],"data":{"rows":[{"a":1},{"a":2}]}}'],
    ['{"p":{"a":1},"q":{"a":2}}'],
    ['{"a":1}\n{"a":2}\n'],
  ])("finds the records of %j", async (content) => {
    expect(recordsOf((await open("T.JSON", content)).table)).toEqual([{ a: 1 }, { a: 2 }]);
  });

  it("does not choose between two lists", async () => {
    const content = '{"nodes":[{"a":1}],"links":[{"b":2}]}';
    await expect(open("t.json", content)).rejects.toThrow('"nodes" or "links". Set `records`');
    await expect(open("t.json", content, { records: "link" })).rejects.toThrow(
      'Did you mean "links"?',
    );
    expect(recordsOf((await open("t.json", content, { records: "links" })).table)).toEqual([
      { b: 2 },
    ]);
  });

  it.each([
    ["t.jsonl", "[1]\n[1,]", /t.jsonl:2: this is not valid JSON: expected another item/],
    ["t.jsonl", '{"id": 1}\noops\n{"id": 2}\n', /t.jsonl:2: .*and found "oops"\. Mend/],
    ["t.jsonl", '{"id": "a\r\n{"id": 2}\r\n', /t.jsonl:1: .*and found the end of the line/],
    ["t.json", '[{"a":01}]', /t.json:1: .*expected a comma/],
    ["t.json", '[{"a":"\\x"}]', /an escape/],
    ["t.json", "", /found the end of the file/],
    ["t.json", '{"p":{"a":1},\n"p":{"a":2}}', /t.json:2: two records have the key "p"/],
    ["t.jsonl", '{"a":1}\n{"a":\n2}', /t.jsonl:2: this record goes on past its line/],
    ["t.jsonl", '{"a":1} {"a":2}', /expected the end of the line/],
    ["t.json", "[".repeat(100_000), /past the limit of 256 levels/],
  ])("refuses %s, case %#", async (name, content, message) => {
    await expect(open(name, content)).rejects.toThrow(message);
  });
});

describe("editing", () => {
  it.each([
    ['{"a": "\\u2019"}', { text: "é😀" }, '{"a": "\\u00e9\\ud83d\\ude00"}'],
    ['{"a": "\\u00C9\\/"}', { text: "é/" }, '{"a": "\\u00E9\\/"}'],
    ['{"a":"’"}', { text: "é" }, '{"a":"é"}'],
    ['{"a": 1}', { json: { b: [1, 2] } }, '{"a": {"b": [1, 2]}}'],
    ['{"a": 1}', { number: "1.10" }, '{"a": 1.10}'],
    ['{"a":1,"a":2}', { json: 3 }, '{"a":1,"a":3}'],
    ['{"a":NaN}', { number: "Infinity" }, '{"a":Infinity}'],
  ])("writes into %s in its own spelling", async (content, value, edited) => {
    expect((await open("t.jsonl", content)).edited(set(1, "a", value))).toBe(edited);
  });

  it("has no NaN for a file that has none, and no edit for the same value", async () => {
    const { table } = await open("t.jsonl", '{"a":"\\u0041"}');
    expect(table.column("a").cannotHold(1, { number: "NaN" })).toMatch(/no NaN/);
    expect(table.edits([set(1, "a", { text: "A" })])).toEqual([]);
  });

  it("keeps a list's layout when records come and go", async () => {
    const list = (...numbers) =>
      JSON.stringify(
        numbers.map((a) => ({ a })),
        null,
        2,
      );
    const { edited } = await open("t.json", list(1, 2, 3), {}, { "u.csv": "b,a\nx,7\n" });
    expect(edited(drop(1), drop(3))).toBe(list(2));
    expect(edited(drop(3), drop(2), append(1))).toBe(list(1, 1));
    expect(edited(drop(1), drop(2), drop(3))).toBe("[]");
    expect(edited(append(1, { from: "u.csv" }))).toBe(list(1, 2, 3, 7));
  });
});
