import { describe, expect, it } from "vitest";
import { aim, columnFile, lines, rewritten, spiked } from "./harness.js";

const inCsv = (content, settings, files = {}) =>
  aim({ "t.csv": content, ...files }, { file: "t.csv", ...settings });
const afters = ({ draw }) => draw().map(({ defect }) => defect.after);

describe("donors", () => {
  const distinct = columnFile(Array.from({ length: 200 }, (_, at) => `k${at}`));

  it("come from the one record that was not drawn", async () => {
    const drawn = (await inCsv(distinct, { use: "duplicate-key", field: "v" })).draw(199);
    const donors = new Set(drawn.flatMap(({ injection }) => injection.donors));
    expect(donors.size).toBe(1);
    expect(drawn.filter(({ defect }) => donors.has(defect.site))).toEqual([]);
  });

  it("are found when every record is drawn, and the dose is then refused", async () => {
    const { draw, dose } = await inCsv(distinct, { use: "duplicate-key", field: "v" });
    expect(draw().filter(({ defect }) => defect.before !== defect.after)).toHaveLength(200);
    expect(dose(200)).toHaveProperty("unrealisable");
  });

  it("are found when one key fills the column, and not when it is the only one", async () => {
    const cells = Array(300).fill("a");
    expect(await rewritten([...cells, "b"], { use: "duplicate-key" })).toEqual([
      ...cells.map(() => "b"),
      "a",
    ]);
    expect(await rewritten(["a", "a", ""], { use: "duplicate-key" })).toEqual([null, null, null]);
  });

  it("give every part of a key, and only a whole key is a site", async () => {
    const settings = { use: "duplicate-key", field: ["a", "b"] };
    expect(await spiked("t.csv", "a,b\n1,x\n2,y\n3,\n", settings)).toEqual([
      "a,b\n2,y\n2,y\n3,\n",
      "a,b\n1,x\n1,x\n3,\n",
    ]);
  });

  it("are the same for one seed, for ever", async () => {
    const { draw } = await inCsv(distinct, { use: "duplicate-key", field: "v" });
    expect(
      draw(4, "nightly").map(({ defect }) => `${defect.before} ${defect.after}`),
    ).toMatchInlineSnapshot(`
      [
        "k60 k187",
        "k97 k80",
        "k99 k195",
        "k189 k183",
      ]
    `);
  });

  it("never give two padded keys that are exactly equal", async () => {
    const { draw, dose } = await inCsv(distinct, { use: "padded-duplicate-key", field: "v" });
    expect(new Set(draw(160).map(({ defect }) => defect.after)).size).toBe(160);
    expect(dose(160)).toHaveProperty("files");
    expect(dose(199).unrealisable).toMatch("too few records");
  });
});

describe("records", () => {
  it("dropped-record: only where the key goes, and is referred to", async () => {
    const keys = columnFile(["a", "a", "b", "c", ""]);
    const settings = { use: "dropped-record", field: "v" };
    expect((await inCsv(keys, settings)).sites).toEqual([3, 4]);
    const referred = { ...settings, referencedBy: { file: "c.csv", field: "v" } };
    expect((await inCsv(keys, referred, { "c.csv": columnFile(["a", "c"]) })).sites).toEqual([4]);
  });

  it("broken-order: numbers, times of day and timestamps that were in order", async () => {
    const rows = [
      "1.5,2.25",
      "3,3",
      "4,3",
      "09:00,17:59",
      "09:00,23:59",
      "2020-01-01 08:00,2020-01-31 09:30",
      ",1",
    ];
    const aimed = await inCsv(`a,b\n${rows.join("\n")}\n`, {
      use: "broken-order",
      fields: ["a", "b"],
    });
    expect(aimed.sites).toEqual([1, 2, 4, 6]);
    expect(afters(aimed)).toEqual(["2.3", "4", "18:00", "2020-02-01 09:30"]);
  });

  it("broken-order: an end that has no day after it goes before its start", async () => {
    const rows = "a,b\n2020-03-01,9999-12-31\n2020-03-01,2020-03-09\n";
    expect(await spiked("t.csv", rows, { use: "broken-order", start: "a", end: "b" })).toEqual([
      rows.replace("9999-12-31", "2020-02-29"),
      rows.replace("2020-03-01,2020", "2020-03-10,2020"),
    ]);
  });

  it("broken-order: so does an end whose next day the start would spell in another century", async () => {
    const rows = "a,b\n20/03/20,31/12/2099\n";
    expect(await spiked("t.csv", rows, { use: "broken-order", start: "a", end: "b" })).toEqual([
      "a,b\n20/03/20,19/03/2020\n",
    ]);
  });

  it("broken-dependency: only a key whose records agree, and no dose that changes them all", async () => {
    const content = "k,v\na,x\na,x\nb,y\nc,x\nc,y\n,x\n,x\n";
    const aimed = await inCsv(content, { use: "broken-dependency", key: "k", field: "v" });
    expect([aimed.sites, afters(aimed)]).toEqual([
      [1, 2],
      ["y", "y"],
    ]);
    expect(aimed.dose(2)).toHaveProperty("unrealisable");
    expect(
      afters(await inCsv("k,v\na,7\na,7\n", { use: "broken-dependency", key: "k", field: "v" })),
    ).toEqual(["8", "8"]);
  });

  it("ragged-row: a missing cell, but never an empty line", async () => {
    expect(
      await spiked("t.csv", 'a,b\n1,"x,y"\n,z\n', { use: "ragged-row", cell: "missing" }),
    ).toEqual(["a,b\n1\n,z\n"]);
  });

  it("quotes with the file's own character", async () => {
    expect(await spiked("t.csv", "a,b\n'1',x\n", { use: "quoted-value" }, { quote: "'" })).toEqual([
      "a,b\n'1','x'\n",
    ]);
    expect(await spiked("t.csv", "a,b\n1,x\n", { use: "malformed-line" }, { quote: "'" })).toEqual([
      "a,b\n1,'x'x\n",
    ]);
    await expect(
      spiked("t.csv", "a,b\n1,x\n", { use: "quoted-value" }, { quote: "none" }),
    ).rejects.toThrow("never quoted");
  });

  it("swapped-records: not two that are equal", async () => {
    expect(
      (await inCsv("a,b\n1,x\n1,x\n2,x\n3,x\n4,x\n", { use: "swapped-records" })).sites,
    ).toEqual([3]);
  });
});

describe("files", () => {
  it.each([
    ["t.csv", "a,b\r\n1,x\r\n2,y\r\n", {}, "a,b\r\n1,x\r\n"],
    ["t.csv", "a,b\n1,x\n22,yyy\n", { midRecord: true }, "a,b\n1,x\n22,"],
    ["t.csv", "a,b\n1,x\n", { keep: 0 }, ""],
    ["t.yaml", "- a: 1 # one\n- a: 2\n", {}, "- a: 1 # one\n"],
    ["t.json", '[{"a":1},{"a":2}]\n', {}, '[{"a":1}'],
    ["t.bin", "ééé\n\n\n\n\n\n\n\n", {}, "é"],
  ])("truncated-file: %s %j %j", async (file, content, settings, expected) => {
    expect(await spiked(file, content, { use: "truncated-file", ...settings })).toEqual([expected]);
  });

  it.each([
    ['"a\nb",c\n1,"x\ny"\n\n2,5" nail\n3,z', '"a\nb",c\r\n1,"x\ny"\r\n\r\n2,5" nail\r\n3,z'],
    ['a,b\r\n1,"x\r\ny"\r\n', 'a,b\n1,"x\r\ny"\n'],
    ["a,b\r\n1,x\n", "a,b\r\n1,x\r\n"],
  ])("line-ends: %j", async (content, expected) => {
    expect(await spiked("t.csv", content, { use: "line-ends" })).toEqual([expected]);
  });

  it("works on a file that holds no records", async () => {
    expect(await spiked("logo.png", Buffer.of(0x89, 0, 1), { use: "missing-file" })).toEqual([
      undefined,
    ]);
    expect(await spiked("notes.rst", "Some notes\n", { use: "invalid-encoding" })).toEqual([
      "Some notes\ufffd\n",
    ]);
    await expect(
      spiked("logo.png", Buffer.of(0x89, 0, 1), { use: "invalid-encoding" }),
    ).rejects.toThrow("is not text");
  });

  it("breaks only the encoding", async () => {
    const settings = { use: "invalid-encoding", field: "a" };
    expect(await spiked("t.jsonl", lines({ a: "\n", b: "word" }), settings)).toEqual([
      lines({ a: "\ufffd\n", b: "word" }),
    ]);
    expect(await spiked("t.yaml", "- a: |\n    text\n  b: 1\n", settings)).toEqual([
      "- a: |\n    text\ufffd\n  b: 1\n",
    ]);
  });

  it("renames a nested key in place", async () => {
    expect(
      await spiked("t.jsonl", lines({ a: { b: 1 } }), { use: "renamed-column", field: "a.b" }),
    ).toEqual([lines({ a: { b_2: 1 } })]);
  });

  it.each([
    [{ use: "extra-column", field: "b" }, 'already has "b"'],
    [{ use: "renamed-column", field: "a", to: "b" }, 'already has "b"'],
    [{ use: "swapped-fields", fields: ["a", "a"] }, "two different fields"],
    [{ use: "broken-order", start: "a" }, "two different fields"],
    [{ use: "broken-dependency", key: "a", field: "a" }, "part of `key`"],
    [{ use: "split-leak", from: "t.csv" }, "must be the test file"],
    [{ use: "near-duplicate" }, "stands out as free text"],
    [{ use: "role-order", field: "a" }, "is not a list of turns"],
    [{ use: "answer-not-in-choices", field: "a", choices: "b" }, "names one of"],
  ])("refuses %j", async (settings, message) => {
    await expect(inCsv("a,b\n1,x\n", settings)).rejects.toThrow(message);
  });
});

describe("training and evaluation sets", () => {
  const inLines = async (records, settings) =>
    afters(await aim({ "t.jsonl": lines(...records) }, { file: "t.jsonl", ...settings }));

  it.each([
    ["text", ["red", "blue"], ["red", "pink"], ["something else"]],
    ["number", [3, 4, 9], [3, 9], ["5", "10"]],
    ["position from 0", ["red", "blue"], [0, 1], ["2", "2"]],
    ["position from 1", ["red", "blue"], [1, 2], ["3", "3"]],
    ["position that could be either", ["red", "blue"], [1], ["3"]],
    ["letter", ["red", "blue"], ["a", "b"], ["c", "c"]],
    ["key", { A: "red", B: "blue" }, ["A"], ["C"]],
  ])("answer-not-in-choices: a %s", async (_, choices, answers, expected) => {
    expect(
      await inLines(
        answers.map((answer) => ({ choices, answer })),
        { use: "answer-not-in-choices" },
      ),
    ).toEqual(expected);
  });

  it.each([
    ["spacing", ["Is it so?", "Is  it so?"], ["Is it so? ", "Is   it so?"]],
    ["case", ["Is it so?"], ["is it so?"]],
    ["punctuation", ["Is it so?", "It is so"], ["Is it so", "It is so."]],
    ["typo", ["Is that so?"], ["Is taht so?"]],
  ])("near-duplicate: %s is never an exact copy", async (change, texts, expected) => {
    expect(
      await inLines(
        texts.map((text) => ({ text })),
        { use: "near-duplicate", change },
      ),
    ).toEqual(expected);
  });

  it("finds the user's words in a chat, past the system prompt", async () => {
    const chat = (content) => ({
      messages: [
        { role: "system", content: "You are of help." },
        { role: "user", content },
      ],
    });
    const found = await inLines([chat("What is this?"), chat("Who is that?")], {
      use: "near-duplicate",
    });
    expect(found).toEqual(["What  is this?", "Who  is that?"]);
  });

  it("role-order: only a chat that a person opens", async () => {
    const chat = (...speakers) => ({ conversations: speakers.map((from) => ({ from })) });
    const chats = [
      chat("system", "human", "gpt"),
      chat("gpt", "human"),
      chat("human"),
      chat("human", "human"),
    ];
    expect(await inLines(chats, { use: "role-order" })).toEqual(["gpt, human"]);
  });

  it("split-leak: the sites, and `where`, are the test file's", async () => {
    const files = { "train.jsonl": lines({ q: "a" }), "test.jsonl": lines({ q: "b" }, { q: "c" }) };
    const settings = {
      use: "split-leak",
      file: "train.jsonl",
      from: "test.jsonl",
      where: { q: "c" },
    };
    const { sites, draw, alone } = await aim(files, settings);
    expect(sites).toEqual([2]);
    expect(alone(draw()[0])["train.jsonl"].toString()).toBe(lines({ q: "a" }, { q: "c" }));
  });
});
