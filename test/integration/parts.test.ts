import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { openTarget } from "../../src/data/backends/files/target.js";
import { writeCorpus } from "../../src/data/backends/files/write-corpus.js";
import { ConflictingChanges } from "../../src/data/change.js";
import { expected } from "../data/formats/model.mjs";
import { recordsOf } from "../data/formats/support.js";
import { initOf } from "../init/support.js";
import { filesOf, folder, run, write } from "../support/project.js";
import { python, qsv } from "../support/tools.js";

const lakes = (...args) =>
  execFileSync(python, [join(import.meta.dirname, "parts/lakes.py"), ...args], {
    encoding: "utf8",
  });

let root: string;
beforeAll(() => {
  root = folder();
  lakes("write", root);
});

const row = fc.integer({ min: 1, max: 18 });
const few = (change) => fc.array(fc.record(change), { minLength: 1, maxLength: 4 });
const is = fc.constant;
const copy = (field) => fc.record({ copyOf: fc.record({ row, field: is(field) }) });
const trials = fc.oneof(
  ...["id", "name", "year"].map((field) =>
    few({ kind: is("set"), row, field: is(field), value: copy(field) }),
  ),
  few({
    kind: is("set"),
    row,
    field: is("size"),
    value: fc.record({ json: fc.option(fc.nat(99)) }),
  }),
  few({ kind: is("drop-record"), row }),
  few({ kind: is("append-record"), row, set: fc.constantFrom({}, { size: { json: 0 } }) }),
);
const ofColumns = [
  [{ kind: "drop-column", field: "size" }],
  [{ kind: "rename-column", field: "size", to: "height" }],
  [{ kind: "add-column", field: "extra", value: { json: "x" } }],
  [{ kind: "drop-all-records" }],
];

/** As text, since CSV has no types, and in no order, since a copy stays in its partition. */
const plain = (records) =>
  records
    .map((record) =>
      Object.entries(record)
        .map(([key, value]) => `${key}=${value ?? ""}`)
        .sort()
        .join("|"),
    )
    .sort();

it.each(["parquet", "csv", "jsonl"])(
  "makes each change to %s parts and no other, as Python reads them",
  async (path) => {
    const corpus = new Corpus({ path }, root);
    const { table, compile } = await openTarget(corpus, { reading: {}, needsRecords: true });
    const cases = [];
    for (const changes of [...fc.sample(trials, { seed: 1, numRuns: 60 }), ...ofColumns]) {
      const twice = new Set(changes.map((change) => change.row)).size < changes.length;
      const copied = folder();
      try {
        writeCorpus(corpus, compile(changes), copied);
        cases.push({ copied, changes });
      } catch (error) {
        if (!(twice && error instanceof ConflictingChanges)) throw error;
      }
    }
    const [before, ...after] = JSON.parse(
      lakes("read", corpus.root, ...cases.map(({ copied }) => copied)),
    );
    expect(before.map(({ id }) => String(id))).toEqual(
      recordsOf(table).map(({ id }) => String(id)),
    );
    expect(plain(recordsOf(table))).toEqual(plain(before));
    expect(cases.length).toBeGreaterThan(50);
    for (const [index, { changes }] of cases.entries())
      expect(plain(after[index]), JSON.stringify(changes)).toEqual(
        plain(expected(before, changes)),
      );
  },
);

it("has every preset read a folder of gzipped, partitioned parts as one table", async () => {
  const schema = (library) =>
    `import pandera.${library} as pa\nschema = pa.DataFrameSchema({"id": pa.Column(int, unique=True), "year": pa.Column(int)})\n`;
  const interpreter = python;
  const validators = {
    pandas: [
      { preset: "pandera", schema: "on_pandas.py", interpreter },
      { code: "field_uniqueness", sameRow: true },
    ],
    polars: [
      { preset: "pandera", schema: "on_polars.py", interpreter },
      { code: "field_uniqueness" },
    ],
    sql: [
      {
        preset: "duckdb-sql",
        interpreter,
        queries: { twice: "FROM birds WHERE year > 0 QUALIFY count(*) OVER (PARTITION BY id) > 1" },
      },
      { code: "twice", sameRow: true },
    ],
    soda: [{ preset: "soda", interpreter }, { code: "duplicate" }],
    ajv: [{ preset: "json-schema", schema: "list.json", file: "birds" }, { code: "uniqueItems" }],
  };
  const gate = (validator, corruptor) => ({
    id: validator,
    validator,
    corruptor: { file: "birds", ...corruptor },
  });
  const cwd = folder({
    ...filesOf(join(root, "csv"), "lake/birds"),
    "on_pandas.py": schema("pandas"),
    "on_polars.py": schema("polars"),
    "list.json": JSON.stringify({
      type: "array",
      uniqueItems: true,
      items: { required: ["year"] },
    }),
    "row.json": JSON.stringify({ type: "object", properties: { size: { type: "integer" } } }),
    "contract.yml": {
      dataset: "lake/main/birds",
      columns: [
        { name: "id", checks: [{ duplicate: null }] },
        { name: "year", checks: [{ missing: null }] },
      ],
    },
    "gatespike.yaml": {
      ...{ version: 1, densities: [0.2], instances: 1 },
      corpora: { lake: { path: "lake" } },
      validators: {
        ...Object.fromEntries(Object.entries(validators).map(([id, [settings]]) => [id, settings])),
        qsv: { preset: "qsv", schema: "row.json", program: qsv },
      },
      gates: [
        ...Object.entries(validators).map(([id, [, expect]]) =>
          gate(id, { use: "duplicate-record", expect }),
        ),
        gate("qsv", { use: "wrong-type", field: "size", expect: { code: "type", sameRow: true } }),
      ],
    },
  });
  const { report, stdout, stderr } = await run(cwd, ["--jobs", "1"]);
  expect(
    report?.gates.map(({ recall }) => recall),
    stdout + stderr,
  ).toEqual([1, 1, 1, 1, 1, 1]);
});

it("has init take a folder of Parquet parts for one table, whose gates then measure", async () => {
  const { root: cwd, config } = await initOf({
    ...filesOf(join(root, "parquet"), "birds.parquet"),
    "schema.yaml": {
      schema_type: "dataframe",
      columns: { id: { dtype: "int64", nullable: true, unique: true } },
    },
  });
  expect(Object.values(config.corpora)).toEqual([{ path: "birds.parquet" }]);
  const gates = config.gates.filter(({ corruptor }) => corruptor.use === "duplicate-key");
  const validators = { pandera: { ...config.validators.pandera, interpreter: python } };
  write(cwd, {
    "gatespike.yaml": { ...config, validators, gates, densities: [0.2], instances: 1 },
  });
  const { report, stderr } = await run(cwd, ["--jobs", "1"]);
  expect(report?.gates, stderr).toMatchObject([{ sites: 18, recall: 1 }]);
});
