import { describe, expect, it } from "vitest";
import { ConflictingChanges } from "../../../src/data/change.js";
import { append, drop, open, recordsOf, set } from "./support.js";

const csv = (content, reading?, neighbours?) => open("t.csv", content, reading, neighbours);
const two = [
  { id: "1", name: "a" },
  { id: "2", name: "b" },
];

describe("reading", () => {
  it.each([
    ["a title", "Orders\nid,name\n1,a\n2,b\n"],
    ["padded titles and a gap", "Orders,\n2020,\n,\nid,name\n1,a\n2,b\n"],
    ["a title with commas", "Orders, all, in full\n\nid;name\n1;a\n2;b\n"],
    ["Excel's hint", "sep=|\r\nid|name\r\n1|a\r\n2|b"],
    ["empty rows", '\nid,name\n\n1,a\n,\n  \n"",""\n2,b\n\n'],
    ["old Mac line ends", "id,name\r1,a\r2,b\r"],
    ["delimiters at the ends of records", "id,name\n1,a,\n2,b,\n"],
    ["UTF-16 with no mark", Buffer.from("id\tname\n1\ta\n2\tb\n", "utf16le")],
  ])("finds the records in a file with %s", async (_, content) => {
    expect(recordsOf((await csv(content)).table)).toEqual(two);
  });

  it.each([
    ["a,b;c\n1,2;3\n", /t.csv:1: both "," and ";".*`delimiter`/, { delimiter: ";" }, 1],
    [
      "id,name\n1,a\n2,b\nTotal\n",
      /t.csv:4: this row has 1 cell .*`footerRows`/,
      { footerRows: 1 },
      2,
    ],
    [
      "id,name,n\n1,a,2\nTotal,,2\n",
      /t.csv:3: this row may be a total.*`footerRows`/,
      { footerRows: 0 },
      2,
    ],
    [
      "id,name\n1,a\n2,b,c\n3,d\n",
      /t.csv:3: this row has 3 cells.*`ragged: true`/,
      { ragged: true },
      3,
    ],
    [
      'id,name\n1,"a\n2,b\n',
      /t.csv:2: a quoted cell starts here and never ends.*`quote: none`/,
      { quote: "none" },
      2,
    ],
    [
      "id,,,\n1,a,b,c\n2,a,b,c\n",
      /t.csv:2: this may be the header.*`headerRow`/,
      { headerRow: 1 },
      2,
    ],
    [
      Buffer.from("a\n\xc3\xa9\n\xe9\n", "latin1"),
      /t.csv:3: a byte here is not UTF-8.*`encoding/,
      { encoding: "windows-1252" },
      2,
    ],
  ])(
    "says what is wrong with %j, and the setting that it names settles it",
    async (content, message, reading, rows) => {
      await expect(csv(content)).rejects.toThrow(message);
      expect((await csv(content, reading)).table.rows).toBe(rows);
    },
  );

  it("refuses what is not a table", async () => {
    await expect(csv("")).rejects.toThrow(/t.csv:1: there is no row/);
    await expect(csv("PK\x03\x04\x14\0\0\0\x08")).rejects.toThrow(/workbook/);
    await expect(open("t.zip", "PK")).rejects.toThrow(/save it as CSV/);
    await expect(open("t.dat", "a\n1")).rejects.toThrow(/set `format`/);
  });

  it("numbers the columns of a file with no header, and columns that share a name", async () => {
    expect(recordsOf((await csv("7,a\n", { headerRow: 0 })).table)).toEqual([{ 1: "7", 2: "a" }]);
    const { table } = await csv("a,b,a\n1,2,3\n");
    expect(() => table.column("a")).toThrow('2 columns named "a". Write "a#1" or "a#3"');
    expect(() => table.column("bb")).toThrow('Did you mean "b"?');
    expect(table.column("a#3").text(1)).toBe("3");
  });

  it.each([
    ["n;m\n1,10;x\n", "1.10"],
    ["n;m\n1.234,5;x\n", "1234.5"],
    ["n\n1,5\n2\n3,25\n", "1.5"],
    ["n,m\n7,x\0\n", "7"],
    ["n;m\n1.234;2,5\n", "1234"],
    ['n,m\n"1,234",2.5\n', "1234"],
    ["n,m\n1.234,x\n", "1.234"],
    ["n,m\n-1.5e-3,x\n", "-0.0015"],
    ["n,m\n12345678901234567890,x\n", "12345678901234567890"],
    ["n,m\n1.2.3,x\n", undefined],
  ])("reads the number in %j", async (content, number) => {
    expect((await csv(content)).table.column("n").number(1)).toBe(number);
  });

  it("does not guess what 1,234 means", async () => {
    const number = async (reading?) =>
      (await csv("n;m\n1,234;x\n", reading)).table.column("n").number(1);
    await expect(number()).rejects.toThrow(/t.csv:2: 1,234 may mean 1234 or 1.234. Set `decimal/);
    expect(await number({ decimal: "," })).toBe("1.234");
  });
});

describe("editing", () => {
  it.each([
    ["a decimal comma", "n;m\n1,5;x\n", set(1, "n", { number: "2.50" }), "n;m\n2,50;x\n"],
    [
      "a quoted decimal comma",
      'n,m\n1,"2,5"\n',
      set(1, "n", { number: "0.5" }),
      'n,m\n"0,5","2,5"\n',
    ],
    ["a cell's quotes", 'n,m\n"a",b\n', set(1, "n", { text: "c" }), 'n,m\n"c",b\n'],
    [
      "no quotes that only the old text needed",
      'n,m\n"a,b",c\n',
      set(1, "n", { json: null }),
      "n,m\n,c\n",
    ],
    ["the record of a one-column file", "n\n1\n2\n", set(1, "n", { json: null }), 'n\n""\n2\n'],
    ["a missing last line end, on adding", "n,m\r\n1,a", append(1), "n,m\r\n1,a\r\n1,a"],
    ["a missing last line end, on dropping", "n,m\n1,a\n2,b", drop(2), "n,m\n1,a"],
    [
      "empty rows as wide as the header",
      "n,m,o\n,,\n1,a,b\n",
      { kind: "drop-column", field: "m" },
      "n,o\n,\n1,b\n",
    ],
    ["a title", "Orders\nn,m\n1,a\n2,b\n", { kind: "drop-all-records" }, "Orders\nn,m\n"],
  ])("keeps %s", async (_, content, change, edited) => {
    expect((await csv(content)).edited(change)).toBe(edited);
  });

  it("writes Windows-1252, and refuses a character that it lacks", async () => {
    const { table, after } = await csv(Buffer.from("n,m\n\x80,\xe9\n", "latin1"));
    expect(after(set(1, "m", { text: "œ€" })).toString("latin1")).toBe("n,m\n\x80,\x9c\x80\n");
    expect(table.column("m").cannotHold(1, { text: "日" })).toMatch(
      /windows-1252 has no character/,
    );
  });

  it("makes no edit of a value that is there already", async () => {
    expect((await csv('n,m\na"b,c\n')).table.edits([set(1, "n", { text: 'a"b' })])).toEqual([]);
  });

  it("refuses changes that cannot stand together, and rows that do not exist", async () => {
    const { table } = await csv("n,m\n1,a\n");
    expect(() => table.edits([set(1, "n", { text: "1" }), set(1, "n", { text: "3" })])).toThrow(
      ConflictingChanges,
    );
    expect(() => table.edits([set(1, "n", { text: "2" }), drop(1)])).toThrow(ConflictingChanges);
    expect(() => table.edits([drop(2)])).toThrow(/no record 2/);
    expect(() =>
      table.edits([{ kind: "bytes", start: 0, end: 99, bytes: new Uint8Array() }]),
    ).toThrow(/no bytes/);
  });

  it("copies a record of another table by the names of its fields", async () => {
    const { edited } = await csv(
      "n;m;o\n1,5;a;b\n",
      {},
      { "u.jsonl": '{"m":"x;y","n":2.50,"p":1}' },
    );
    expect(edited(append(1, { from: "u.jsonl" }))).toBe('n;m;o\n1,5;a;b\n2,50;"x;y";\n');
  });
});
