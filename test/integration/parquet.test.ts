import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { append, drop, open, set } from "../data/formats/support.js";
import { folder, read, run } from "../support/project.js";
import { python } from "../support/tools.js";

const script = (name, args, input) =>
  execFileSync(python, [join(import.meta.dirname, "parquet", name), ...args], {
    input,
    encoding: "utf8",
  });

let root: string;
const pathOf = (name) => join(root, `${name}.parquet`);
const opened = (name) => open("t.parquet", readFileSync(pathOf(name)));

beforeAll(() => {
  root = folder();
  script("write.py", [root]);
});

const rows = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const ofColumns = [
  [{ kind: "drop-column", field: "id" }],
  [{ kind: "rename-column", field: "id", to: "clé" }],
  [{ kind: "add-column", field: "extra", value: { text: "x" } }],
  [7, 1.5, true].map((json) => ({ kind: "add-column", field: `extra ${json}`, value: { json } })),
  [{ kind: "drop-all-records" }],
];

function changesFor(table) {
  const whole = [...new Set(table.fields().map((field) => field.split(".")[0]))];
  return [
    whole.slice(1).map((field) => set(2, field, { json: null })),
    whole.map((field) => set(4, field, { copyOf: { row: 39, field } })),
    [
      set(1, "id", { number: "-9223372036854775808" }),
      set(18, "name", { text: "ÿ".repeat(70_000) }),
      set(1, "kind", { text: "new" }),
      set(1, "unsigned", { number: "1" }),
      set(1, "single", { number: "-7.1" }),
      set(1, "price", { number: "-9999999.99" }),
      set(1, "day", { text: "1900-03-01" }),
      set(1, "at", { text: table.column("at").text(1).replace("2020", "1969") }),
    ],
    [
      set(1, "turns.1.role", { text: "user" }),
      set(3, "tags.0", { json: null }),
      set(1, "home.zip", { json: 9 }),
    ],
    [set(1, "tags", { json: ["x", "y"] }), set(2, "grid", { json: [] })],
    [drop(1), drop(40), append(1), append(4)],
    rows(14, 31).map(drop),
    [{ kind: "swap-records", row: 4, other: 33 }],
    [
      { kind: "drop-column", field: "turns" },
      { kind: "rename-column", field: "home", to: "place" },
    ],
    ...ofColumns,
  ];
}

it("makes each change and no other, with types, metadata and statistics true, as pyarrow reads it", async () => {
  const cases = [];
  for (const name of [
    "snappy",
    "gzip",
    "zstd",
    "brotli",
    "lz4",
    "deltas",
    "polars",
    "duckdb",
    "pandas",
  ]) {
    const { table, after } = await opened(name);
    const forPandas = [[set(1, "kind", { text: "high" })], [drop(2)], [append(1)], ...ofColumns];
    for (const changes of name === "pandas" ? forPandas : changesFor(table)) {
      const path = pathOf(`${name}-${cases.length}`);
      writeFileSync(path, after(...changes));
      cases.push({ before: pathOf(name), after: path, changes });
    }
  }
  const [first, second] = cases;
  expect(script("compare.py", [], JSON.stringify([{ ...first, after: second.after }]))).toContain(
    "AssertionError",
  );
  expect(script("compare.py", [], JSON.stringify(cases)).replaceAll(/ÿ+/g, "ÿ")).toBe("");
});

it.each(["snappy", "zstd", "lz4", "deltas", "duckdb"])(
  "reads every type from the %s file without losing a digit",
  async (name) => {
    const { table } = await opened(name);
    expect(
      Object.fromEntries(table.fields().map((field) => [field, table.column(field).text(2)])),
    ).toEqual({
      id: "1152921504606846977",
      name: "é 1",
      large: "x",
      kind: "a",
      small: "-19",
      unsigned: String(2n ** 64n - 1n - 2n ** 58n),
      single: "-0.9",
      double: String(1 / 3),
      price: "-4.40",
      ok: "false",
      day: "1961-02-28",
      at: "2020-02-01T12:30:15.250Z",
      clock: "01:05:00",
      blob: "\ufffd\x01",
      tags: '["a"]',
      turns: '[{"role":"user","n":1},{"role":"bot","n":null},null]',
      "home.city": "Oslo",
      "home.zip": "1",
      grid: "[[1],[],null,[1,2]]",
      attrs: '[{"key":"k","value":1}]',
    });
  },
);

it("refuses by name a value that the column has no room for", async () => {
  const { table } = await opened("snappy");
  expect(table.column("small").cannotHold(1, { number: "128" })).toMatch(
    /"small" holds 8-bit integers/,
  );
  expect(table.column("price").cannotHold(1, { number: "1.005" })).toMatch(
    /2 of them after the point/,
  );
  expect(table.column("day").cannotHold(1, { text: "2020-02-30" })).toMatch(/dates that exist/);
});

it("writes a null into a column that DuckDB marked required, as DuckDB would have", async () => {
  const before = pathOf("required");
  const written = (
    path,
    nulls,
  ) => `duckdb.sql("""create or replace table t as select nullif(i, ${nulls}) n,
    case when i != ${nulls} then 'é' || i % 3 end s, case when i != ${nulls} then [i] end l,
    case when i != ${nulls} then {'a': i} end o, 'x' kept from range(5000) r(i);
    copy t to '${path}' (row_group_size 2048)""")`;
  const inPython = (...lines) =>
    execFileSync(python, ["-c", ["import duckdb, pyarrow.parquet as pq", ...lines].join("\n")], {
      encoding: "utf8",
    });
  inPython(written(before, -1), written(pathOf("theirs"), 3000));
  const { after } = await opened("required");
  writeFileSync(
    pathOf("ours"),
    after(...["n", "s", "l", "o"].map((field) => set(3001, field, { json: null }))),
  );
  const printed = inPython(
    `before, ours, theirs = map(pq.read_table, ${JSON.stringify(["required", "ours", "theirs"].map(pathOf))})`,
    "print([field.nullable for field in before.schema], [field.nullable for field in ours.schema])",
    `print(ours.to_pylist() == theirs.to_pylist(), duckdb.sql("select count(n), count(s), count(l), count(o) from '${pathOf("ours")}'").fetchall()[0])`,
  );
  expect(printed.trim().split("\n")).toEqual([
    "[False, False, False, False, False] [True, True, True, True, False]",
    "True (4999, 4999, 4999, 4999)",
  ]);
});

it("measures a validator that reads with pyarrow, and gives its control the very same bytes", async () => {
  const gate = (id, use, more) => ({ id, corruptor: { use, field: "id", expect: id, ...more } });
  const cwd = folder({
    "orders.parquet": readFileSync(pathOf("gzip")),
    "checks.py": `
import pathlib, pyarrow.parquet as pq
here = pathlib.Path(__file__).parent
def check(path):
    with open(here / "calls.log", "a") as log:
        print(pathlib.Path(path).read_bytes() == (here / "orders.parquet").read_bytes(), file=log)
    table = pq.ParquetFile(path).read(use_threads=False)
    ids, found = table["id"].to_pylist(), []
    if not table.schema.equals(pq.read_schema(here / "orders.parquet"), check_metadata=True): found.append("schema")
    if None in ids: found.append("missing")
    if len(set(ids)) < len(ids): found.append("duplicate")
    return [{"code": code} for code in found]
`,
    "gatespike.yaml": {
      version: 1,
      densities: [0.1],
      instances: 1,
      corpora: { orders: { path: "orders.parquet" } },
      validators: { checks: { python: "checks.py", interpreter: python } },
      gates: [
        gate("duplicate", "duplicate-key"),
        gate("missing", "missing-value"),
        gate("unchecked", "out-of-range", { field: "small", max: 50 }),
      ],
    },
  });
  const { code, report, replays, stderr } = await run(cwd, ["--jobs", "1"]);
  expect(code, stderr).toBe(1);
  expect(report.gates.map(({ recall }) => recall)).toEqual([1, 1, 0]);
  expect(
    replays.flatMap(({ blockers }) => blockers).some((blocker) => blocker.code === "schema"),
  ).toBe(false);
  const calls = read(cwd, "calls.log").trim().split("\n");
  expect([calls[0], calls.at(-1), calls.includes("False")]).toEqual(["True", "True", true]);
});
