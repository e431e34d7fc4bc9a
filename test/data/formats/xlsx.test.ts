import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { aim } from "../../corruptors/harness.js";
import { repository } from "../../support/project.js";
import { workbook, zip } from "../../support/workbook.js";
import { append, drop, open, recordsOf, set } from "./support.js";

const fixture = (name) => readFileSync(join(repository, "test/fixtures/workbooks", name));
const saved = fixture("libreoffice.xlsx");
const partsOf = (bytes) =>
  Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]),
  );

test("a workbook of LibreOffice holds what its CSV does, with types", async () => {
  const { table } = await open("t.xlsx", saved);
  const plain = (await open("t.csv", fixture("plants.csv"))).table;
  const texts = (one) =>
    one.fields().map((field) =>
      recordsOf(one).map((_, at) =>
        one
          .column(field)
          .text(at + 1)
          .toLowerCase(),
      ),
    );
  expect(texts(table)).toEqual(texts(plain));
  expect(table.fields().map((field) => table.column(field).type(1))).toEqual([
    "number",
    "text",
    "number",
    "date",
    "boolean",
    "text",
  ]);
});

test("only the defect's cell differs, and it keeps its style", async () => {
  const { after } = await open("t.xlsx", saved);
  const before = partsOf(saved);
  const part = "xl/worksheets/sheet1.xml";
  const withCell = (inside) => ({
    ...before,
    [part]: before[part].replace(/(<c r="D2" s="\d+").*?<\/c>/, `$1${inside}</c>`),
  });
  expect(partsOf(after(set(1, "planted", { text: "2000-01-01" })))).toEqual(
    withCell(' t="n"><v>36526</v>'),
  );
  expect(partsOf(after(set(1, "planted", { json: null })))).toEqual(withCell(">"));
  expect(partsOf(after(set(1, "planted", { text: "2024-02-30" })))).toEqual(
    withCell(' t="inlineStr"><is><t xml:space="preserve">2024-02-30</t></is>'),
  );
  expect(after(set(1, "kind", { text: "reed" }))).toEqual(saved);
});

test("a formula is no site, and stays in its place when records move", async () => {
  const twice = (row, result) => `<x:c><x:f>A${row}*2</x:f><x:v>${result}</x:v></x:c>`;
  const { table, after } = await open(
    "t.xlsx",
    workbook({
      S: [
        ["n", "twice"],
        [1, twice(2, 2)],
        [5, twice(3, 10)],
      ],
    }),
  );
  expect(table.column("twice").cannotHold(1, { json: null })).toMatch(/formula/);
  expect(partsOf(after(drop(1)))["xl/S.xml"]).toContain(
    '<x:c r="B2" t="n"><x:f>A2*2</x:f><x:v>10</x:v>',
  );
  expect((await open("t.xlsx", after(append(1)))).table.record(3)).toEqual({ n: 1, twice: 2 });
});

test("titles, empty rows and notes are no records, and 1904 dates are read", async () => {
  const day = '<x:c s="1"><x:v>1</x:v></x:c>';
  const rows = [
    ["Spring count"],
    [],
    ["n", "day", "tray"],
    [1.1, day, "a_x000A_b"],
    [],
    ["", "", "", "", "note"],
  ];
  const { table } = await open(
    "t.xlsx",
    workbook({ About: [["Read me"], ["Counted by hand."]], S: rows }, '<workbookPr date1904="1"/>'),
  );
  expect(recordsOf(table)).toEqual([{ n: 1.1, day: "1904-01-02", tray: "a\nb" }]);
});

test("`sheet` picks one of several, for the gate and for its reference", async () => {
  const bytes = workbook({ Orders: [["user"], [1], [2]], Users: [["id"], [1], [2], [3]] });
  await expect(open("t.xlsx", bytes)).rejects.toThrow(/"Orders" or "Users". Set `sheet`/);
  await expect(open("t.xlsx", bytes, { sheet: "User" })).rejects.toThrow(/Did you mean "Users"/);
  expect((await open("t.xlsx", bytes, { sheet: 2 })).table.rows).toBe(3);
  const references = { sheet: "Users", field: "id" };
  const { draw } = await aim(
    { "t.xlsx": bytes },
    { file: "t.xlsx", sheet: "Orders", use: "dangling-reference", field: "user", references },
  );
  expect(draw().map(({ defect }) => Number(defect.after) > 3)).toEqual([true, true]);
});

const ole = Buffer.from("d0cf11e0a1b11ae1", "hex");
const swollen = zip({ a: randomBytes(1 << 18) });
swollen.writeUInt32LE(200 << 20, swollen.indexOf("PK\x01\x02") + 24);

test.each([
  [
    "t.xlsx",
    saved.subarray(0, 2000),
    /t\.xlsx: this workbook is broken: its archive is cut short.*save it again/,
  ],
  ["t.xlsx", zip({ ...partsOf(saved), "xl/styles.xml": "<a>" }), /styles\.xml is not well-formed/],
  [
    "t.xlsx",
    Buffer.concat([ole, Buffer.from("EncryptedPackage", "utf16le")]),
    /has a password. Save a copy without/,
  ],
  ["t.xlsx", ole, /Excel 97/],
  ["t.xlsx", zip({ mimetype: "application/vnd.oasis.opendocument.spreadsheet" }), /an \.ods/],
  ["t.xlsx", "a,b\n1,2\n", /not a zip archive/],
  ["t.xlsx", swollen, /unpacks past the limit of 128 MiB/],
  [
    "t.xlsx",
    workbook({
      S: [
        ["a", "b", "c"],
        ["x", 1, 2],
        ["Total", "", 2],
      ],
    }),
    /sheet "S", row 3: this row may be a total/,
  ],
  ["t.xls", ole, /Save it as \.xlsx/],
  ["t.ods", "PK", /Save it as \.xlsx/],
])("bad input %# is told with its remedy", async (name, content, message) => {
  await expect(open(name, content)).rejects.toThrow(message);
});
