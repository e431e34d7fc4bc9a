import { expect, test } from "vitest";
import { openTable } from "../../../src/data/formats/open.js";
import { readRecords } from "../../../src/validators/records/read.js";
import { aim, spiked } from "../../corruptors/harness.js";
import { folder } from "../../support/project.js";
import { sourceOf } from "./model.mjs";
import { open, recordsOf, set } from "./support.js";

const described = (resource) => JSON.stringify({ resources: [{ path: "t.csv", ...resource }] });
const schema = { fields: [{ name: "a" }, { name: "b" }] };

test.each([
  [
    "comments",
    '# x,y\na,b\n1,"2\n# 3"\n# "4,5\n6,7 #8\n',
    { commentChar: "#" },
    [
      ["1", "2\n# 3"],
      ["6", "7 #8"],
    ],
  ],
  [
    "escapes",
    'a,b\n"1\\"\\\\",C:\\x\n2\\,3,"4""5"\n',
    { escapeChar: "\\" },
    [
      ['1"\\', "C:\\x"],
      ["2,3", '4"5'],
    ],
  ],
  ["the csv key", "a:b\n'1:2':3\n", { csv: { delimiter: ":", quoteChar: "'" } }, [["1:2", "3"]]],
  ["initial spaces", 'a, b\n1,  "2,3"\n', { skipInitialSpace: true }, [["1", "2,3"]]],
  [
    "no header",
    "1,2\n3,4\n",
    { header: false },
    [
      ["1", "2"],
      ["3", "4"],
    ],
  ],
  ["two header rows", "x,y\nm,n\ncm,kg\n1,2\n", { headerRows: [2, 3] }, [["1", "2"]]],
  ["comment rows", "a,b\ncm,kg\n1,2\n", { commentRows: [2] }, [["1", "2"]]],
])(
  "a Frictionless dialect gives %s, to the corpus and to a preset",
  async (_, content, dialect, rows) => {
    const files = { "d/t.csv": content, "d/datapackage.json": described({ dialect, schema }) };
    const table = await openTable(sourceOf(files), "d/t.csv", {});
    const records = rows.map(([a, b]) => ({ a, b }));
    expect(recordsOf(table)).toEqual(records);
    expect(
      await readRecords(folder(files), { ...table.reading, file: "d/t.csv", format: "csv" }),
    ).toEqual(records);
  },
);

test("a dialect may be a file of its own, and the corpus's settings win over it", async () => {
  const files = {
    "t.csv": "a;b\n% x\n1;2\n",
    "datapackage.yaml": described({ dialect: "dialect.json", encoding: "cp1252" }),
    "dialect.json": '{ "commentChar": "%", "delimiter": "," }',
  };
  const table = await openTable(sourceOf(files), "t.csv", { delimiter: ";" });
  expect([recordsOf(table), table.form.encoding]).toEqual([[{ a: "1", b: "2" }], "windows-1252"]);
});

test("a value is written so that it is no comment, and with the escape", async () => {
  const { edited } = await open("t.csv", "a,b\n1,2\n", { comment: "#", escape: "\\" });
  expect(edited(set(1, "a", { text: "#N/A" }), set(1, "b", { text: '"\\' }))).toBe(
    'a,b\n"#N/A","\\"\\\\"\n',
  );
});

test("an undeclared comment or escape is told with its setting", async () => {
  await expect(open("t.csv", "a,b\n1,2\n# note\n3,4\n")).rejects.toThrow(
    /t\.csv:3: .*`comment: "#"`/,
  );
  await expect(open("t.csv", 'a,b\n1,"x\\"y"\n')).rejects.toThrow(/t\.csv:2: .*`escape: '\\'`/);
});

test("unclosed-quote opens the last cell of a row that has another below it", async () => {
  const content = 'a,b\n1,x\n2,"y"\n3,5" pot\n4,z\n';
  expect(await spiked("t.csv", content, { use: "unclosed-quote" })).toEqual([
    content.replace("x", '"x'),
    content.replace('"y"', '"y'),
  ]);
  const { dose } = await aim({ "t.csv": content }, { file: "t.csv", use: "unclosed-quote" });
  expect(dose(2)).toEqual({ unrealisable: "one open quote would close another" });
});
