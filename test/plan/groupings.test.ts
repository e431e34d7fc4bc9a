import { describe, expect, test } from "vitest";
import { cellOf } from "../../src/plan/groupings/cells.js";
import { categories, scale } from "../../src/plan/groupings/grouping.js";
import { groupingsOf, groupingsSchema } from "../../src/plan/groupings/groupings.js";
import { valueGroupings } from "../../src/plan/groupings/value-groupings.js";
import { tableOf } from "../support/simulate.js";

const twice = (items) => [...items, ...items];
const range = (length) => Array.from({ length }, (_, index) => index);

describe("categories", () => {
  test("go by count, then by first sight, and leave out a key that one defect alone has", () => {
    expect(categories(["z", "a", "m", "once", undefined, "m", "a", "z", "m", undefined])).toEqual({
      levels: ["m", "z", "a"],
      codes: [1, 2, 0, -1, -1, 0, 2, 1, 0, -1],
    });
    expect(categories(["a", "b", "b"], (key, first) => `${key} from ${first}`).levels).toEqual([
      "b from 1",
    ]);
  });

  test("are 64 at most", () => {
    const { levels, codes } = categories(twice(range(70).map(String)));
    expect([levels, codes.slice(63, 65)]).toEqual([range(64).map(String), [63, -1]]);
  });
});

test("a scale ascends, and neighbours share a level past its limit", () => {
  expect(scale([30, undefined, 4, 100, 4], String)).toStrictEqual({
    levels: ["4", "30", "100"],
    codes: [1, -1, 0, 2, 0],
  });
  expect(scale([7, 6, 5, 4, 3, 2, 1], String, 3)).toEqual({
    levels: ["1", "4", "7"],
    tops: ["3", "6", "7"],
    codes: [2, 1, 1, 1, 0, 0, 0],
  });
});

describe("the traits of values", () => {
  const of = (kind, texts, { decimal, ...more } = {}) => {
    const cells = texts.map((text, defect) => cellOf(text, decimal?.(defect)));
    return valueGroupings({ subject: "s", cells, ...more }).filter((one) => one.kind === kind);
  };

  test("an unknown value is neither empty nor present", () => {
    expect(of("emptiness", twice(["", "a", undefined]))).toEqual([
      {
        kind: "emptiness",
        subject: "s",
        levels: ["is empty", "has a value"],
        codes: twice([0, 1, -1]),
      },
    ]);
  });

  test("only plain decimal numbers have a size and a sign", () => {
    const numbers = ["-12.25", "0", ".25", "+3", "12.", "1e2", "1E+10", "15e-1"];
    const others = [
      "a1",
      "1a",
      " 1",
      "1 ",
      "0x10",
      "Infinity",
      ".",
      "1e",
      "",
      undefined,
      "1".repeat(400),
    ];
    expect(of("size", [...numbers, ...others])).toMatchObject([
      {
        levels: ["-12.25", "0", ".25", "15e-1", "+3", "12.", "1e2", "1E+10"],
        codes: [0, 1, 2, 4, 5, 6, 7, 3, ...others.map(() => -1)],
      },
    ]);
    expect(of("sign", twice(["-1", "0", "2", "x"]))).toMatchObject([
      { levels: ["is negative", "is zero", "is positive"], codes: twice([0, 1, 2, -1]) },
    ]);
  });

  test("a number in the file's own spelling is ordered by its value, and shown as it is written", () => {
    const decimal = (defect) => ["10.5", "9.5"][defect];
    expect(of("size", ["10,5", "9,5"], { decimal })[0].levels).toEqual(["9,5", "10,5"]);
  });

  test("only text that starts with an ISO date is a date", () => {
    const texts = ["2024-03-01T10:00", "2023-12-31", "on 2024-01-01", "2024-01-011", "24-01-01"];
    expect(of("date", texts)).toMatchObject([
      { levels: [texts[1], texts[0]], codes: [1, 0, -1, -1, -1] },
    ]);
  });

  test("a script is named where it is a known one", () => {
    const words = {
      Arabic: "ب",
      Cyrillic: "ж",
      Devanagari: "क",
      Greek: "λ",
      Han: "美",
      Hangul: "한",
      Hebrew: "א",
      Thai: "ก",
    };
    const [alphabet, script] = of("script", twice([...Object.values(words), "é", "e"]));
    expect(alphabet.levels).toEqual(["has non-ASCII characters", "is plain ASCII"]);
    expect(script.levels).toEqual(Object.keys(words).map((name) => `has ${name} script`));
    expect(script.codes).toEqual(twice([...range(8), -1, -1]));
  });

  test("a length counts characters, and a long value is cut", () => {
    expect(of("length", ["😀😀", "abc", ""])).toMatchObject([
      { levels: ["2", "3"], codes: [0, 1, -1] },
    ]);
    expect(of("value", [...twice(["x".repeat(50)]), "y"])[0].levels).toEqual([
      `"${"x".repeat(39)}…"`,
    ]);
  });

  test("a field that the defect did not touch has no lengths, and 32 sizes at most", () => {
    const texts = range(64).map(String);
    expect(of("length", texts, { indirect: true })).toEqual([]);
    expect([
      of("size", texts, { indirect: true })[0].levels.length,
      of("size", texts)[0].levels.length,
    ]).toEqual([32, 64]);
  });
});

describe("a gate's traits", () => {
  const csv = "kind,note,same\na,é,x\na,é,x\nb,n,x\nb,n,x\n";
  const edit = (row) => ({
    site: row,
    file: "t.csv",
    row,
    field: "kind",
    before: "aabb"[row - 1],
    after: "ccdd"[row - 1],
  });
  const inWords = (traits) =>
    traits.map(({ kind, subject, levels }) => `${kind} of ${subject}: ${levels.join(" | ")}`);

  test("are those of its places, its edits and the rest of its records, where they differ", async () => {
    const traits = groupingsOf(await tableOf({ "t.csv": csv }), [1, 2, 3, 4].map(edit), false);
    const halves = [0, 0, 1, 1];
    const alphabets = {
      kind: "script",
      indirect: true,
      levels: ["has non-ASCII characters", "is plain ASCII"],
      codes: halves,
    };
    expect(traits).toStrictEqual([
      { kind: "position", subject: "record", levels: ["1", "2", "3", "4"], codes: [0, 1, 2, 3] },
      {
        kind: "value",
        subject: "the old value of kind",
        field: "kind",
        levels: ['"a"', '"b"'],
        codes: halves,
      },
      {
        kind: "value",
        subject: "the new value of kind",
        field: "kind",
        levels: ['"c"', '"d"'],
        codes: halves,
      },
      { ...alphabets, subject: "note", field: "note" },
      {
        kind: "value",
        subject: "note",
        field: "note",
        indirect: true,
        levels: ['"é"', '"n"'],
        codes: halves,
      },
      { ...alphabets, subject: "the record" },
    ]);
    expect(groupingsSchema.parse(traits)).toEqual(traits);
  });

  test("under redact, point at records", async () => {
    const traits = groupingsOf(await tableOf({ "t.csv": csv }), [1, 2, 3, 4].map(edit), true);
    expect(inWords(traits.filter(({ kind }) => kind === "value"))).toEqual([
      "value of the old value of kind: the value that record 1 has | the value that record 3 has",
      "value of the new value of kind: the value put in record 1 | the value put in record 3",
      "value of note: the value that record 1 has | the value that record 3 has",
    ]);
  });

  test("without a table, are files, folders and the fields that were edited", () => {
    const defects = twice([
      { site: 1, file: "x/a.md", field: "f", before: "p" },
      { site: 1, file: "y/b.md", field: "g", before: "q" },
    ]);
    const traits = groupingsOf(undefined, defects, true);
    expect(inWords(traits)).toEqual([
      "file of the file: x/a.md | y/b.md",
      "file of the file: in x/ | in y/",
      "value of the old value: the value that x/a.md has | the value that y/b.md has",
      "value of the edited field: f | g",
    ]);
    expect(traits.filter((grouping) => "field" in grouping)).toEqual([]);
  });

  test("of documents, count documents and name files", async () => {
    const table = await tableOf({ "a.json": '{"n":1}', "b.json": '{"n":2}' }, "*.json");
    const defects = ["a.json", "b.json"].map((file, index) => ({ site: index + 1, file, row: 1 }));
    expect(inWords(groupingsOf(table, defects, true))).toEqual([
      "position of document: 1 | 2",
      "size of n: the value that a.json has | the value that b.json has",
    ]);
  });

  test("read numbers as the table does, and no record that it lacks", async () => {
    const table = await tableOf({ "t.csv": "id;price\nx;10,5\nx;9,5\n" });
    const at = (...sites) =>
      groupingsOf(
        table,
        sites.map((site) => ({ site, file: "t.csv" })),
        false,
      );
    expect(inWords(at(1, 2))).toEqual(["position of record: 1 | 2", "size of price: 9,5 | 10,5"]);
    expect([at(0, 1, 2), at(1, 2, 3)].map((traits) => traits.map(({ kind }) => kind))).toEqual([
      ["position"],
      ["position"],
    ]);
  });

  test("are stored with levels from -1 up", () => {
    const stored = (code) =>
      groupingsSchema.safeParse([{ kind: "file", subject: "s", levels: [], codes: [code] }])
        .success;
    expect([-2, -1, 5].map(stored)).toEqual([false, true, true]);
  });
});
