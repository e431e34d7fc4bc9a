import { describe, expect, test } from "vitest";
import { initOf } from "../../init/support.js";
import {
  brief,
  caller,
  configured,
  csv,
  edited,
  example,
  expectControlFailed,
  expectWarmEqualsCold,
  measured,
} from "./support.js";

const birds = example("pandera");
const schemaOf = (library, columns, more = "") =>
  `import datetime\nimport pandera.${library} as pa\nschema = pa.DataFrameSchema({${columns}}${more})\n`;
const using = (schema, settings = {}) =>
  caller({ preset: "pandera", schema: "schema.py", ...settings }, { "schema.py": schema });

describe("the example", () => {
  test("measures 1 on every gate", async () => {
    const { code, recalls, stderr } = await measured(birds);
    expect(recalls, stderr).toEqual({
      "birds-at-least-one": 1,
      "id-unique": 1,
      "species-present": 1,
    });
    expect(code).toBe(0);
  });

  test("is below the floor on a sample of its rows", async () => {
    const sampled = configured(birds, (config, validator) => {
      Object.assign(config, { densities: [1], gates: config.gates.slice(1, 2) });
      validator.validate = { sample: 4, random_state: 0 };
    });
    expect(await measured(sampled)).toMatchObject({ code: 1, recalls: { "species-present": 0.2 } });
  });

  test("is unenforced where a check only warns", async () => {
    const { recalls, reasons } = await measured(
      edited(birds, "schema.py", "ge=1", "ge=1, raise_warning=True"),
    );
    expect([recalls["birds-at-least-one"], reasons("birds-at-least-one")]).toEqual([
      0,
      ["unenforced"],
    ]);
  });

  test("is withheld when its schema is broken", async () => {
    expectControlFailed(
      await measured(edited(birds, "schema.py", "pa.Field(ge", "pa.Feild(ge")),
      /Feild/,
    );
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(birds));
});

describe.each(["pandas", "polars"])("on %s", (library) => {
  test("names each claim and its record", async () => {
    const columns = `
      "id": pa.Column(int, unique=True),
      "n": pa.Column(int, [pa.Check.between(1, 9), pa.Check.lt(9, raise_warning=True)]),
      "s": pa.Column(str, [pa.Check.isin(["01", "02"]), pa.Check.str_length(2, 2)]),
      "f": pa.Column(float, coerce=True)`;
    const call = await using(schemaOf(library, columns, ', unique=["id", "s"], strict=True'));
    const table = (changed) => ({
      "a.csv": csv("id,n,s,f", 1600, (id) => `${id},1,01,1`, changed),
    });
    const at1500 = async (line) => brief(await call(table({ 1500: line })));
    expect(brief(await call(table()))).toEqual([]);
    expect(await at1500("7,1,01,1")).toEqual([
      "field_uniqueness id 7",
      "multiple_fields_uniqueness id,s 7",
      "field_uniqueness id 1500",
      "multiple_fields_uniqueness id,s 1500",
    ]);
    expect(await at1500("1500,0,003,1")).toEqual([
      "in_range n 1500",
      "isin s 1500",
      "str_length s 1500",
    ]);
    expect(await at1500("1500,1,,1")).toEqual(["not_nullable s 1500"]);
    expect(await at1500("1500,1,01,x")).toContain("coerce_dtype f 1500");
    expect(String(await at1500("1500,x,01,1"))).toMatch(/tool-error warning.*dtype n/);
    expect(await call(table({ 3: "3,9,01,1" }))).toMatchObject({
      rejected: false,
      blockers: [{ code: "less_than", file: "a.csv", field: "n", row: 3, severity: "warning" }],
    });
    expect(brief(await call({ "a.csv": "id,g,s,f\n1,1,01,1\n" }))).toEqual(
      expect.arrayContaining(["column_in_dataframe n", "column_in_schema g"]),
    );
  });

  test.each([
    ['"n": pa.Column(int, pa.Check.ge(1), drop_invalid_rows=True)', ""],
    ['"n": pa.Column(int, pa.Check.ge(1))', ", drop_invalid_rows=True"],
  ])("says that a row was dropped: %s%s", async (columns, more) => {
    const call = await using(schemaOf(library, columns, more));
    expect(brief(await call({ "a.csv": "n\n1\n2\n" }))).toEqual([]);
    expect(await call({ "a.csv": "n\n1\n0\n" })).toMatchObject({
      rejected: false,
      blockers: [
        {
          code: "greater_than_or_equal_to",
          row: 2,
          message: expect.stringContaining("the row was dropped"),
        },
      ],
    });
  });

  test("reads a file in its own delimiter and encoding", async () => {
    const table = (city) => Buffer.from(`\ufeffcity;n\r\n${city};1\r\n`, "utf16le");
    const files = {
      "schema.py": schemaOf(library, '"city": pa.Column(str, pa.Check.eq("Malmö"))'),
    };
    const call = await caller(
      { preset: "pandera", schema: "schema.py" },
      { ...files, "data/a.csv": table("Malmö") },
    );
    expect(brief(await call())).toEqual([]);
    expect(brief(await call({ "a.csv": table("Malmo") }))).toEqual(["equal_to city 1"]);
  });

  test("a check that raises is an error", async () => {
    const call = await using(
      schemaOf(library, '"id": pa.Column(int, pa.Check(lambda _: 1 / 0, name="mine"))'),
    );
    expect(brief(await call())).toMatch(/^crash: .*mine on id raised ZeroDivisionError/);
  });

  test("reads a schema saved as YAML", async () => {
    const schema = { columns: { id: { dtype: "int64", checks: { greater_than: 0 } } } };
    const call = await caller(
      { preset: "pandera", schema: "s.yaml", library },
      { "s.yaml": schema },
    );
    expect(brief(await call({ "a.csv": "id\n1\n0\n" }))).toEqual(["greater_than id 2"]);
  });
});

test("a word that pandera drops is no crash, though a check raises over it", async () => {
  const call = await using(
    schemaOf("pandas", '"n": pa.Column(int, pa.Check.ge(1), drop_invalid_rows=True)'),
  );
  expect(brief(await call({ "a.csv": "n\n1\nx\n" }))).toContain("dtype n 2 warning");
});

test("checks only the columns and types of a LazyFrame, as pandera does", async () => {
  const schema = schemaOf(
    "polars",
    '"n": pa.Column(int, pa.Check.ge(1)), "f": pa.Column(float, coerce=True)',
  );
  const call = await using(schema, { lazyFrame: true });
  expect(brief(await call({ "a.csv": "n,f\n0,1\n,1\n" }))).toEqual([]);
  expect(brief(await call({ "a.csv": "n,f\nx,1\n" }))).toEqual(["dtype n"]);
  expect(brief(await call({ "a.csv": "n,f\n1,x\n" }))).toEqual(["coerce_dtype f"]);
});

test.each([
  ["Trips.validate(pl.scan_csv(path)).collect()", true],
  [
    "frame = pl.scan_csv(path)\n    frame = frame.drop_nulls()\n    frame.pipe(Trips.validate)",
    true,
  ],
  [
    "frame = pl.scan_csv(path)\n    Trips.validate(frame)\n    Trips.validate(frame.collect())",
    undefined,
  ],
  ["Trips.validate(pl.scan_csv(path).collect(), lazy=True)", undefined],
])("init sees whether only a LazyFrame is validated: %s", async (body, lazyFrame) => {
  const { config } = await initOf({
    "trips.csv": csv("fare", 9, String),
    "schema.py":
      "import pandera.polars as pa\nclass Trips(pa.DataFrameModel):\n    fare: int = pa.Field(le=20)\n",
    "load.py": `from schema import Trips\ndef load(path):\n    ${body}\n`,
    "tests/test_trips.py": "Trips.validate(made_up)\n",
  });
  expect(config.validators.pandera.lazyFrame).toBe(lazyFrame);
});

test("reads dates as declared, and lets 1.5 through `coerce` as pandera does", async () => {
  const call = await using(
    schemaOf("pandas", '"id": pa.Column(int, coerce=True), "on": pa.Column(datetime.datetime)'),
  );
  expect(brief(await call({ "a.csv": "id,on\n1.5,2020-01-01\n" }))).toEqual([]);
  expect(String(brief(await call({ "a.csv": "id,on\n1,2020-02-30\n" })))).toMatch(/^dtype on/);
  expect(brief(await call({ "a.csv": "id\n1\n" }))).toEqual(["column_in_dataframe on"]);
});

test("reads with the user's arguments, or with the user's own function in a package", async () => {
  const schema = schemaOf("pandas", '"city": pa.Column(str)');
  const table = { "a.csv": "key;city\nb;NA\na;\n" };
  const read = { sep: ";", index_col: "key", keep_default_na: false, na_values: [""] };
  expect(brief(await (await using(schema, { read }))(table))).toEqual(["not_nullable city 2"]);

  const call = await caller(
    { preset: "pandera", schema: "app/rules.py:schema", reader: "app/load.py:load" },
    {
      "app/__init__.py": "SEP = ';'\n",
      "app/rules.py": schema,
      "app/load.py":
        "import pandas\nfrom . import SEP\ndef load(path): return pandas.read_csv(path, sep=SEP)\n",
    },
  );
  expect(brief(await call({ "a.csv": "key;city\nb;NA\na;Oslo\n" }))).toEqual(["not_nullable city"]);
});
