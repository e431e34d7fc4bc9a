import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ConflictingChanges } from "../../src/data/change.js";
import { openTable } from "../../src/data/formats/open.js";
import { applied, changeOf, expected, kinds, sourceOf, trials } from "../data/formats/model.mjs";
import { names, samples, text } from "../data/formats/samples.mjs";
import { recordsOf } from "../data/formats/support.js";
import { read, repository } from "../support/project.js";
import { python, qsv } from "../support/tools.js";
import { validatorWith } from "../support/validators.js";
import { brief, caller, measured } from "./presets/support.js";

function ask(work, requests) {
  const script = join(import.meta.dirname, "readers/independent.py");
  const input = JSON.stringify(requests);
  return JSON.parse(execFileSync(python, [script, work], { input, maxBuffer: 1 << 28 }).toString());
}

const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const workbooksOf = (tables) =>
  ask("write_workbook", tables).map((one) => Buffer.from(one, "base64"));

/** The files after the changes, or undefined where the changes are rightly refused. */
async function edited({ name, files }, records, changes) {
  const table = await openTable(sourceOf(files), name, {});
  expect(recordsOf(table)).toEqual(records);
  try {
    return applied(files, table.edits(changes));
  } catch (error) {
    if (error instanceof ConflictingChanges && changes.length > 1) return undefined;
    if (/at least one column/.test(error.message)) return undefined;
    throw error;
  }
}

test.each(["toml", "TOML documents"])("%s, as tomllib reads each kind of change", async (name) => {
  const made = [];
  for (const [sample, changes] of kinds.flatMap((kind) =>
    fc.sample(trials(samples[name], kind), 25),
  )) {
    const records = sample.read(sample.files);
    const files = await edited(sample, records, changes);
    if (files) made.push({ sample, files, wanted: sample.stored(expected(records, changes)) });
  }
  const contents = made.flatMap(({ files }) => Object.values(files).map(base64));
  const parsed = new Map(ask("read_toml", contents).map((one, at) => [contents[at], one]));
  for (const { sample, files, wanted } of made)
    expect(sample.read(files, (bytes) => parsed.get(base64(bytes)))).toEqual(wanted);
  expect(made.length).toBeGreaterThan(150);
});

test("a workbook, as openpyxl reads each kind of change", async () => {
  // A text that is written into a date's cell becomes a date, which reads back the same.
  const word = text.filter((one) => one !== "" && !one.includes("\r"));
  const value = fc.oneof(
    word,
    fc.integer(),
    fc.constantFrom(1.5, -0.25, true, false, null, "2024-02-29", "😀"),
  );
  const record = fc
    .array(value, { minLength: names.length, maxLength: names.length })
    .map((cells) =>
      Object.fromEntries([...names.map((name, at) => [name, cells[at]]), ["kept", 1]]),
    );
  const lists = fc.array(record, { minLength: 1, maxLength: 5 });
  const cases = kinds
    .filter((kind) => kind !== "unset")
    .flatMap((kind) => {
      const maxLength = kind.endsWith("column") ? 1 : 3;
      const changesOf = (records) =>
        fc.array(changeOf(kind, records, value), { minLength: 1, maxLength });
      return fc.sample(
        lists.chain((records) => fc.tuple(fc.constant(records), changesOf(records))),
        20,
      );
    });
  const books = workbooksOf(
    cases.map(([records]) => [Object.keys(records[0]), ...records.map(Object.values)]),
  );
  const made = [];
  for (const [at, [records, changes]] of cases.entries()) {
    const files = await edited(
      { name: "t.xlsx", files: { "t.xlsx": books[at] } },
      records,
      changes,
    );
    if (files) made.push({ bytes: files["t.xlsx"], records: expected(records, changes) });
  }
  expect(
    ask(
      "read_workbook",
      made.map(({ bytes }) => base64(bytes)),
    ),
  ).toEqual(made.map(({ records }) => ({ records, formula: "=COUNTA(Plants!A:A)", isBold: true })));
  expect(made.length).toBeGreaterThan(120);
});

const gate = (id, corruptor) => ({ id, corruptor });

test("workbooks of LibreOffice and openpyxl measure as their CSV does", async () => {
  const fixtures = join(repository, "test/fixtures/workbooks");
  const csv = read(fixtures, "plants.csv");
  const words = { "": null, TRUE: true, FALSE: false };
  const typed = (cell) => (cell in words ? words[cell] : Number(cell) || cell);
  const [saved] = workbooksOf([
    csv
      .trim()
      .split("\n")
      .map((line) => line.split(",").map(typed)),
  ]);
  const checks = `import csv, datetime, sys

# openpyxl would import it, which takes longer than all the rest.
sys.modules["numpy"] = None
import openpyxl

def check(path):
    if path.endswith(".csv"):
        rows = list(csv.reader(open(path, encoding="utf-8")))[1:]
    else:
        rows = list(openpyxl.load_workbook(path).worksheets[-1].values)[1:]
    found = [] if len(rows) == 12 else [{"code": "COUNT"}]
    for number, (id, kind, height, planted, *_) in enumerate(rows, 1):
        faults = {
            "REPEATED": [row[0] for row in rows].count(id) > 1,
            "UNKNOWN": number <= 8 and kind not in ("moss", "reed", "fern"),
            "TALL": float(height) > 30,
            "DATE": not isinstance(planted, datetime.date) and (path.endswith(".xlsx") or "-02-30" in planted),
        }
        found += [{"code": code, "row": number} for code, holds in faults.items() if holds]
    return found
`;
  const gates = [
    gate("date", { use: "invalid-date", field: "planted", expect: "DATE" }),
    gate("height", {
      use: "out-of-range",
      field: "height",
      max: 30,
      expect: "TALL",
    }),
    gate("id", {
      use: "duplicate-key",
      field: "id",
      expect: { code: "REPEATED", sameRow: true },
    }),
    gate("kind", { use: "unknown-category", field: "kind", expect: "UNKNOWN" }),
    gate("note", { use: "missing-value", field: "note", expect: "EMPTY" }),
    gate("rows", { use: "dropped-record", expect: "COUNT" }),
  ];
  const files = {
    "plants.csv": csv,
    "libre.xlsx": readFileSync(join(fixtures, "libreoffice.xlsx")),
    "openpyxl.xlsx": saved,
  };
  const results = [];
  for (const [path, content] of Object.entries(files)) {
    const { recalls, replays, stderr, stdout } = await measured({
      [path]: content,
      "checks.py": checks,
      "gatespike.yaml": {
        version: 1,
        densities: [1],
        instances: 1,
        corpora: { plants: { path } },
        validators: { checks: { python: "checks.py" } },
        gates,
      },
    });
    expect(recalls, stderr + stdout).toEqual({
      date: 1,
      height: 1,
      id: 1,
      kind: 8 / 12,
      note: 0,
      rows: 1,
    });
    results.push(replays.map(({ gate, row, outcome }) => [gate, row, outcome]));
  }
  expect(results).toEqual([results[0], results[0], results[0]]);
});

describe("a preset reads a CSV file as gatespike did", () => {
  const rows = ['1;"a #1";3', '# "a comment; of three; cells', '2;"b\n# no comment";4', "3;c;5"];
  const content = ["sep=;", "id;note;height", ...rows, "Total;;12", ""].join("\n");
  const schema = (library) =>
    `import pandera.${library} as pa\nschema = pa.DataFrameSchema({"id": pa.Column(int), "height": pa.Column(int, pa.Check.ge(1))})\n`;
  const jsonSchema = JSON.stringify({
    type: "object",
    properties: { id: { type: "integer" }, height: { type: "integer", minimum: 1 } },
    required: ["id", "height"],
  });
  const soda =
    "dataset: d/main/plants\ncolumns:\n  - name: height\n    checks:\n      - invalid:\n          valid_min: 1\n";
  test.each([
    ["pandas", { preset: "pandera", schema: "schema.py" }, { "schema.py": schema("pandas") }],
    ["polars", { preset: "pandera", schema: "schema.py" }, { "schema.py": schema("polars") }],
    [
      "duckdb-sql",
      { preset: "duckdb-sql", queries: { low: "SELECT * FROM plants WHERE height < 1" } },
      {},
    ],
    ["soda", { preset: "soda" }, { "contract.yml": soda }],
    ["qsv", { preset: "qsv", schema: "s.json" }, { "s.json": jsonSchema }],
    ["json-schema", { preset: "json-schema", schema: "s.json" }, { "s.json": jsonSchema }],
  ])("%s", async (_, validator, files) => {
    const settings = /pandera|duckdb|soda/.test(validator.preset)
      ? { interpreter: python }
      : validator.preset === "qsv"
        ? { program: qsv }
        : {};
    const corpus = { path: "data/plants.csv", comment: "#", footerRows: 1 };
    const { call } = await validatorWith(
      { ...validator, ...settings },
      { ...files, "data/plants.csv": content },
      corpus,
    );
    expect(brief(await call({}))).toEqual([]);
    expect(brief(await call({ "plants.csv": content.replace("c;5", "c;0") }))).toEqual([
      expect.stringMatching(/./),
    ]);
  });
});

test("pandera reads the sheet that gatespike did", async () => {
  const [good, bad] = workbooksOf(
    [3, 0].map((n) => [["Spring count"], [], ["id", "n"], [1, 2], [2, n]]),
  );
  const schema =
    'import pandera.pandas as pa\nschema = pa.DataFrameSchema({"n": pa.Column(int, pa.Check.ge(1))})\n';
  const call = await caller(
    { preset: "pandera", schema: "schema.py" },
    { "schema.py": schema, "data/t.xlsx": good },
    "data/t.xlsx",
  );
  expect(brief(await call({}))).toEqual([]);
  expect(brief(await call({ "t.xlsx": bad }))).toEqual(["greater_than_or_equal_to n 2"]);
});
