import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Corpus } from "../../../src/data/backends/files/corpus.js";
import { FileDataset } from "../../../src/data/backends/files/dataset.js";
import { packed } from "../../../src/data/formats/gzip.js";
import { openTable } from "../../../src/data/formats/open.js";
import { compressions } from "../../../src/data/formats/parquet/compression.js";
import { DefectMaker } from "../../../src/plan/defect-maker.js";
import { initOf, packageOf } from "../../init/support.js";
import { runInProcess } from "../../support/in-process.js";
import { folder } from "../../support/project.js";
import { applied, holds, kinds, sourceOf, trials } from "./model.mjs";
import { partsSamples } from "./parts-samples.mjs";
import { append, recordsOf, set } from "./support.js";

const table = (files, name, reading = {}) => openTable(sourceOf(files), name, reading);

/** The files with the first defect that a corruptor draws. */
async function spiked(files, corruptor) {
  const root = folder(files);
  const dataset = new FileDataset(new Corpus({ path: "." }, root));
  const maker = await DefectMaker.open("gate", corruptor, dataset, root);
  return applied(files, maker.alone(maker.draw("seed", 1)[0]).edit);
}

describe.each(Object.entries(partsSamples))(
  "%s, as an independent parser reads them",
  (_, sample) => {
    it.each(kinds.filter((kind) => kind !== "unset" && kind !== "swap-records"))(
      "%s",
      async (kind) => {
        let made = 0;
        const property = fc.asyncProperty(trials(sample, kind), async ([files, changes]) => {
          if (await holds(openTable, files, changes)) made++;
        });
        await fc.assert(property, { numRuns: 15, seed: 1 });
        expect(made).toBeGreaterThan(5);
      },
    );
  },
);

describe("a table in many files", () => {
  const shops = {
    "a.yml": "teas:\n  - price: 1\n  - price: 2\n",
    "b.yml": "teas:\n  - price: 3\n",
  };
  const lake = {
    "t/_SUCCESS": "",
    "t/_temporary/part-9.csv": "other\n1\n",
    "t/day=a%3Ab/part-0.csv": "id\n1\n2\n",
    "t/day=a%3Ab/part-1.csv": "",
    "t/day=__HIVE_DEFAULT_PARTITION__/part-0.csv": "id\n3\n",
  };

  it("is called the table in a refusal, when the corpus is its folder", async () => {
    const parts = { "part-0.csv": "id\n1\n", "part-1.csv": "id\n2\n" };
    await expect(spiked(parts, { use: "missing-value", file: ".", field: "di" })).rejects.toThrow(
      'the table has no field "di"',
    );
    await expect(spiked(parts, { use: "absent-key", file: ".", field: "id" })).rejects.toThrow(
      "the table cannot hold this defect",
    );
  });

  it("has the records of each file under `records`, and is documents without it", async () => {
    const parts = await table(shops, "*.yml", { records: "teas" });
    expect([parts.rows, parts.place(3)]).toEqual([3, { file: "b.yml", row: 1 }]);
    expect((await table(shops, "*.yml")).documents).toBe(true);
    const corpus = new Corpus({ path: ".", records: "elsewhere" }, folder(shops));
    expect((await corpus.table("*.yml")).documents).toBe(true);
    await expect(corpus.table("*.yml", { records: "tea" })).rejects.toThrow(/a\.yml.*"teas"/);
  });

  it.each(["t", "t/", "t/**"])(
    "has partitions as fields, and no bookkeeping, as %s",
    async (name) => {
      expect(recordsOf(await table(lake, name))).toEqual([
        { id: "3", day: null },
        { id: "1", day: "a:b" },
        { id: "2", day: "a:b" },
      ]);
    },
  );

  it("keeps a copy in its partition, and refuses to write a partition as a cell", async () => {
    const parts = await table(lake, "t");
    const file = "t/day=__HIVE_DEFAULT_PARTITION__/part-0.csv";
    expect(parts.landing(append(1))).toEqual({ file, row: 2 });
    expect(String(applied(lake, parts.edits([append(1)]))[file])).toBe("id\n3\n3\n");
    expect(() => parts.edits([set(2, "day", { json: null })])).toThrow(/"day" is a partition/);
  });

  it("has `*` and `$key` reach into every part", async () => {
    const chats = {
      "a.jsonl": '{"turns":[]}\n',
      "b.jsonl": '{"turns":[{"text":null},{"text":"x"}]}\n',
    };
    const emptied = await spiked(chats, {
      use: "missing-value",
      file: "*.jsonl",
      field: "turns.*.text",
    });
    expect(String(emptied["b.jsonl"])).toBe('{"turns":[{"text":null},{"text":null}]}\n');
    const maps = { "a.json": '{"k1":{"n":1}}', "b.json": '{"k2":{"n":2}}' };
    const now = await spiked(maps, {
      use: "duplicate-key",
      file: "*.json",
      records: ".",
      field: "$key",
    });
    const [one, other] = Object.values(now).map((text) => Object.keys(JSON.parse(String(text))));
    expect(one).toEqual(other);
  });

  it("keeps a key with a dot whole, although the first record that is read lacks it", async () => {
    const files = { "a.jsonl": '{"n":1}\n{"a.b":2}\n' };
    const parts = await table(files, "*.jsonl");
    expect(parts.column("a.b").type(1)).toBe("absent");
    const now = applied(files, parts.edits([set(1, "a.b", { json: 3 })]));
    expect(String(now["a.jsonl"])).toBe('{"n":1,"a.b":3}\n{"a.b":2}\n');
  });

  it("copies a value or a record between parts without loss", async () => {
    const files = {
      "a.json": '{"n":[12345678901234567890],"only":1}\n',
      "b.json": '{"n":1}\n{"n":2}\n',
    };
    const parts = await table(files, "*.json");
    const now = applied(
      files,
      parts.edits([set(2, "n", { copyOf: { row: 1, field: "n" } }), append(1)]),
    );
    expect(String(now["b.json"])).toBe('{"n":[12345678901234567890]}\n{"n":2}\n');
    expect(String(now["a.json"])).toBe(files["a.json"].repeat(2));
    expect(parts.column("only").type(2)).toBe("absent");
  });

  it("picks the `items` of a list that is copied from another part, or into a new record", async () => {
    const files = { "a.jsonl": '{"n":[1,2]}\n', "b.jsonl": '{"n":[3,4]}\n' };
    const parts = await table(files, "*.jsonl");
    const twiceLast = (row) => ({ copyOf: { row, field: "n" }, items: [1, 1] });
    const after = (change) => String(applied(files, parts.edits([change]))["b.jsonl"]);
    expect(after(set(2, "n", twiceLast(1)))).toBe('{"n":[2,2]}\n');
    expect(after(append(1, { set: { n: twiceLast(2) } }))).toBe('{"n":[3,4]}\n{"n":[4,4]}\n');
  });

  it.each([
    [
      { "t/b.csv": "id,cost\n1,2\n" },
      /b\.csv: it lacks the column "price" and has the column "cost", unlike t\/a\.csv\. Name/,
    ],
    [{ "t/b.csv": "id;price\n1;2\n" }, /b\.csv: it has ";" between its cells/],
    [{ "t/b.jsonl": '{"id":1}\n' }, /b\.jsonl: it is jsonl/],
    [{ "t/y=1/b.csv": "id,price\n1,2\n" }, /has the partition "y"/],
    [{ "t/_delta_log/0.json": "{}" }, /Delta table/],
  ])("refuses %j beside it", async (more, message) => {
    await expect(table({ "t/a.csv": "id,price\n1,2\n", ...more }, "t")).rejects.toThrow(message);
  });

  it("names the partition that a check skips, and finds keys in all parts", async () => {
    const rows = (from) =>
      `id\n${Array.from({ length: 15 }, (_, at) => `${from + at}\n`).join("")}`;
    const check = `import { readFileSync } from "node:fs";
      export default (root) => ["y=1/a", "y=1/b", "y=2/a", "y=2/b"].flatMap((part) => {
        const row = readFileSync(root + "/t/" + part + ".csv", "utf8").split("\\n").indexOf('""');
        return row > 0 && !part.startsWith("y=2") ? [{ code: "EMPTY", file: part + ".csv", row }] : [];
      });`;
    const files = {
      "t/y=1/a.csv": rows(10),
      "t/y=1/b.csv": rows(30),
      "t/y=2/a.csv": rows(50),
      "t/y=2/b.csv": rows(70),
    };
    const { report } = await runInProcess(
      folder({
        ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`data/${name}`, text])),
        "check.mjs": check,
        "gatespike.yaml": {
          ...{ version: 1, densities: [1], instances: 1 },
          corpora: { data: { path: "data" } },
          validators: { check: { module: "./check.mjs" } },
          gates: [
            {
              id: "id",
              corruptor: {
                use: "missing-value",
                file: "t",
                field: "id",
                expect: { code: "EMPTY", sameRow: true },
              },
            },
          ],
        },
      }),
    );
    expect(report.gates[0]).toMatchObject({ sites: 60, hits: 30 });
    expect(JSON.stringify(report.gates[0])).toContain("caught 0 of 30 where the file is in t/y=2/");
    expect(report.coverage[0].untouchedFiles).toEqual([]);

    const now = await spiked(
      { ...files, "own.csv": "to\n24\n" },
      {
        use: "dangling-reference",
        file: "own.csv",
        field: "to",
        references: { file: "t/**/*.csv", field: "id" },
      },
    );
    expect(Object.values(files).join("").split("\n")).not.toContain(
      String(now["own.csv"]).split("\n")[1],
    );
  });
});

describe("gzip", () => {
  const csv = "id,name\n1,Ada\n2,Bo\n3,Cyd\n4,Dee\n";

  it.each([
    { use: "missing-value", field: "name" },
    { use: "duplicate-record" },
    { use: "ragged-row" },
    { use: "malformed-line" },
    { use: "invalid-encoding" },
    { use: "line-ends" },
    { use: "dropped-column", field: "name" },
    { use: "truncated-file", unpack: true },
  ])("holds the same defect inside as the plain file does, for %j", async (corruptor) => {
    const plain = await spiked({ "t.csv": csv }, { ...corruptor, file: "t.csv" });
    const zipped = await spiked({ "t.csv.gz": gzipSync(csv) }, { ...corruptor, file: "t.csv.gz" });
    expect(gunzipSync(zipped["t.csv.gz"])).toEqual(plain["t.csv"]);
  });

  it("has the archive itself cut by truncated-file", async () => {
    const bytes = gzipSync(csv);
    const now = await spiked({ "t.csv.gz": bytes }, { use: "truncated-file", file: "t.csv.gz" });
    expect(now["t.csv.gz"]).toEqual(bytes.subarray(0, bytes.length >> 1));
  });

  it("adds a gzipped document to gzipped documents", async () => {
    const files = { "r-1.json.gz": gzipSync('{"id":1}') };
    const now = await spiked(files, { use: "duplicate-record", file: "*.json.gz" });
    expect(String(gunzipSync(now["r-2.json.gz"]))).toBe('{"id":1}');
  });

  it("writes the same bytes on every machine", () => {
    expect(packed(Buffer.from("a")).toString("hex")).toBe(
      "1f8b08000000000004ff010100feff6143beb7e801000000",
    );
    expect(packed(Buffer.alloc(200_000)).length).toBe(200_000 + 18 + 4 * 5);
  });

  it.each([
    [
      gzipSync(csv).subarray(0, 25),
      /t\.csv\.gz: this gzip file is broken: unexpected end of file\. Copy it/,
    ],
    [Buffer.from(csv), /t\.csv\.gz: it is not a gzip file/],
  ])("refuses a broken file", async (bytes, message) => {
    await expect(table({ "t.csv.gz": bytes }, "t.csv.gz")).rejects.toThrow(message);
  });

  it("is read by init", async () => {
    const fields = [{ name: "id" }, { name: "name", constraints: { required: true } }];
    const { pairs } = await initOf({
      "t.csv.gz": gzipSync(csv),
      ...packageOf(fields, {}, "t.csv.gz"),
    });
    expect(pairs["t-name-required"]).toBe("missing-value required");
  });
});

it.each(["LZ4", "LZ4_RAW"])("writes %s pages that its library reads", (codec) => {
  const source = readFileSync(join(import.meta.dirname, "../../../package-lock.json"));
  for (const length of [1, 14, 15, 16, 270, 271, 70_000]) {
    const page = source.subarray(0, length);
    const { pack, unpack } = compressions[codec];
    expect(Buffer.from(unpack(pack(page), length)).equals(page)).toBe(true);
  }
});
