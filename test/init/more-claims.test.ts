import { describe, expect, it } from "vitest";
import { alternativesOf } from "../../gates/preset_kit/filter.js";
import { initOf } from "./support.js";

const kinds = ["fern", "moss", "reed"];
const rows = Array.from({ length: 12 }, (_, at) => ({
  id: at + 1,
  kind: kinds[at % 3],
  bed: (at % 2) + 1,
}));
const plants = `id,kind,bed\n${rows.map((row) => `${Object.values(row)}\n`).join("")}`;
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

describe("a filter", () => {
  it.each([
    [["status = 'it''s' AND n in (1, 2)"], [{ status: "it's", n: [1, 2] }]],
    [['"a b" is null'], [{ "a b": null }]],
    [['col("a")=="x"'], [{ a: "x" }]],
    [["a = 1 or a in (2, 3) or a is null"], [{ a: [1, 2, 3, null] }]],
    [["a = 1 or b = 2 and c = 3"], [{ a: 1 }, { b: 2, c: 3 }]],
    [
      ["(a == 1) | (b == 2)", "c = 3"],
      [
        { a: 1, c: 3 },
        { b: 2, c: 3 },
      ],
    ],
    [["(a = 1 or a = 2) and order = 3"], [{ a: [1, 2], order: 3 }]],
    [[""], [{}]],
    [["a = 1 and a = 2"], undefined],
    [["a = 1 or b > 2"], undefined],
    [["not (a = 1 or b = 2)"], undefined],
    [["(a = 1"], undefined],
    [["a = 1 or"], undefined],
    [['a = "b" || c'], undefined],
    [["a != 1"], undefined],
  ])("%j", (filters, alternatives) => {
    expect(alternativesOf(filters, (column) => column)).toEqual(alternatives);
  });
});

describe("dbt", () => {
  const project = (nodes, settings = {}, more = {}) => ({
    "dbt_project.yml": { name: "garden", ...settings },
    "seeds/plants.csv": plants,
    "seeds/stock.csv": plants,
    "seeds/raw/schema.yml": nodes,
    ...more,
  });
  const onKind = (...data_tests) => ({
    seeds: [{ name: "plants", columns: [{ name: "kind", data_tests }] }],
  });
  const allowed = { accepted_values: { values: kinds } };

  it("tries a null against a set and a key, unless a test or the data speaks of nulls", async () => {
    const nulls = async (files) => {
      const { pairs } = await initOf(files, { nearMisses: true });
      return Object.values(pairs).filter((pair) => pair.startsWith("missing-value"));
    };
    expect(await nulls(project(onKind(allowed)))).toEqual(["missing-value accepted_values"]);
    expect(await nulls(project(onKind("unique")))).toEqual(["missing-value unique"]);
    expect(await nulls(project(onKind(allowed, "not_null")))).toEqual(["missing-value not_null"]);
    expect(
      await nulls(project(onKind(allowed), {}, { "seeds/plants.csv": `${plants}13,,1\n` })),
    ).toEqual([]);
  });

  it("gates each alternative of a filter that has a record", async () => {
    const where = "id = 99 or bed = 1 or id in (2, 4) and bed = 2";
    const { gates, comments } = await initOf(project(onKind({ not_null: { config: { where } } })));
    expect(Object.values(gates).map((gate) => gate.where)).toEqual([
      { bed: 1 },
      { id: [2, 4], bed: 2 },
    ]);
    expect(comments).not.toContain("checks nothing");
  });

  it("takes error_if and severity from dbt_project.yml, the nearest first", async () => {
    const data_tests = {
      "+error_if": ">1",
      garden: { raw: { "+error_if": ">2" }, other: { "+severity": "warn" } },
    };
    const shared = await initOf(project(onKind("not_null"), { data_tests }));
    const own = await initOf(project(onKind({ not_null: { config: { error_if: ">2" } } })));
    const plain = await initOf(
      project(onKind({ not_null: { config: { error_if: "!=0" } } }), { data_tests }),
    );
    expect(shared.config.gates).toEqual(own.config.gates);
    expect(shared.comments).toContain("policy: dosed");
    expect(shared.comments).not.toContain("only warns");
    expect(plain.comments).not.toContain("policy: dosed");
  });

  it("gates equal tables and row counts, where a defect reaches only one side", async () => {
    const compared = (type, name, more) => ({
      [`dbt_utils.${type}`]: { compare_model: `ref('${name}')`, ...more },
    });
    const nodes = {
      seeds: [
        {
          name: "plants",
          data_tests: [compared("equality", "stock"), compared("equal_rowcount", "named")],
        },
      ],
      models: [
        {
          name: "named",
          data_tests: [
            compared("equal_rowcount", "stock"),
            { "dbt_expectations.expect_table_row_count_to_equal": { value: 12 } },
          ],
        },
        { name: "total", data_tests: [compared("equal_rowcount", "stock")] },
      ],
    };
    const models = {
      "models/named.sql": "select id as key, kind from {{ ref('plants') }}",
      "models/total.sql": "select count(*) as n from {{ ref('plants') }}",
    };
    const { pairs, gates, comments } = await initOf(project(nodes, {}, models));
    expect(pairs).toEqual({
      "plants-same": "dropped-record equality",
      "named-unchanged": "dropped-record equal_rowcount",
      "named-min-rows": "dropped-record expect_table_row_count_to_equal",
      "named-max-rows": "duplicate-record expect_table_row_count_to_equal",
    });
    expect(gates["plants-same"]).toMatchObject({ file: "plants.csv", field: "id" });
    expect(comments.replace(/\s+/g, " ")).toMatch(
      /both tables come from.*total computes all of its columns/,
    );
  });
});

it("reads a condition with `or` in a suite, and a severity as no reason to pass", async () => {
  const is = (name, parameter) => ({
    type: "comparison",
    column: { name },
    operator: "==",
    parameter,
  });
  const kwargs = {
    column: "id",
    row_condition: { type: "or", conditions: [is("kind", "fern"), is("kind", "moss")] },
  };
  const expectations = [
    { type: "expect_column_values_to_not_be_null", severity: "warning", kwargs },
  ];
  const { gates, comments } = await initOf({
    "plants.csv": plants,
    "suite.json": JSON.stringify({ expectations }),
  });
  expect(gates["plants-id-required"].where).toEqual({ kind: ["fern", "moss"] });
  expect(comments).not.toContain("only warns");
});

it("counts the items of a Frictionless array, and offers no near miss of text on it", async () => {
  const fields = [
    { name: "tags", type: "array", constraints: { required: true, minLength: 1, maxLength: 3 } },
  ];
  const files = {
    "datapackage.yaml": { resources: [{ name: "t", path: "t.jsonl", schema: { fields } }] },
    "t.jsonl": lines(rows.map(({ kind }) => ({ tags: [kind, "green"] }))),
  };
  expect(Object.values((await initOf(files, { nearMisses: true })).pairs)).toEqual([
    "missing-value required",
    "too-few-items minLength",
    "too-many-items maxLength",
    "dropped-column missing-label",
  ]);
});

describe("JSON Schema", () => {
  const schemaOf = (properties, draft = "draft-07") =>
    JSON.stringify({
      $schema: `http://json-schema.org/${draft}/schema#`,
      type: "object",
      required: ["id"],
      properties,
    });
  const data = { "plants.jsonl": lines(rows) };
  const files = { ...data, "plants.schema.json": schemaOf({ id: {} }) };
  const python = 'import json, jsonschema\nschema = json.load(open("plants.schema.json"))\n';

  it.each([
    [{}, {}],
    [{ "check.py": `${python}jsonschema.validate(x, schema)` }, { engine: "python" }],
    [{ "check.py": `${python}# validate(x, schema, format_checker=y)` }, { engine: "python" }],
    [
      { "check.py": `${python}Draft4Validator(schema, format_checker=y)` },
      { engine: "python", formats: "full", draft: "draft-04" },
    ],
    [
      { ".github/workflows/ci.yml": "run: check-jsonschema --schemafile plants.schema.json" },
      { engine: "python", formats: "full" },
    ],
    [
      {
        "other.py": "import jsonschema",
        "check.mjs": 'import Ajv from "ajv"; read("plants.schema.json")',
      },
      { formats: "none" },
    ],
    [{ "check.mjs": 'import Ajv from "ajv";\nimport add from "ajv-formats";' }, {}],
  ])("follows the engine of %j", async (code, options) => {
    const { engine, formats, draft } = (await initOf({ ...files, ...code })).config.validators[
      "json-schema"
    ];
    expect({ engine, formats, draft }).toEqual(options);
  });

  it("reads draft-04's exclusive bounds", async () => {
    const schema = schemaOf(
      { id: { minimum: 0, exclusiveMinimum: true, maximum: 50, exclusiveMaximum: false } },
      "draft-04",
    );
    const { gates, leftOut, config } = await initOf({ ...data, "plants.schema.json": schema });
    expect(gates["plants-id-min"]).toMatchObject({
      use: "set-value",
      value: 0,
      expect: { code: "minimum" },
    });
    expect(gates["plants-id-max"]).toMatchObject({ use: "out-of-range", max: 50 });
    expect([leftOut, config.validators["json-schema"].draft]).toEqual([{}, undefined]);
  });

  it.each([
    ["data", "data_slim"],
    ["v1/data", "v2/data"],
  ])("pairs the schemas of %s and %s each with its own file", async (one, other) => {
    const schema = schemaOf({ id: {}, kind: {} });
    const { config } = await initOf({
      [`${one}.jsonl`]: lines(rows),
      [`${one}.schema.json`]: schema,
      [`${other}.jsonl`]: lines(rows.slice(4)),
      [`${other}.schema.json`]: schema,
    });
    const pairs = config.gates.map((gate) => [
      config.validators[gate.validator].schema,
      config.corpora[gate.corpus].path,
    ]);
    expect(Object.fromEntries(pairs)).toEqual({
      [`${one}.schema.json`]: `${one}.jsonl`,
      [`${other}.schema.json`]: `${other}.jsonl`,
    });
  });
});
