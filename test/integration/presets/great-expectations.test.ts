import { describe, expect, test } from "vitest";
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

const preset = { preset: "great-expectations" };
const birds = example("great-expectations");
const suiteOf = (...expectations) => JSON.stringify({ name: "suite", expectations });
const expectation = (type, kwargs, more) => ({ type: `expect_${type}`, kwargs, ...more });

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

  test("with mostly: 0.9, misses single defects and catches doses above a tenth", async () => {
    const tolerant = configured(
      edited(birds, "suite.json", '"species"', '"species", "mostly": 0.9'),
      (config) =>
        Object.assign(config, { densities: [0.05, 0.1, 0.15], gates: config.gates.slice(1, 2) }),
    );
    const { code, gate, reasons } = await measured(tolerant);
    const { recall, arms, findings } = gate("species-present");
    expect([code, recall, reasons("species-present")]).toEqual([1, 0, ["silent"]]);
    expect(arms.map(({ dosed }) => dosed.caught)).toEqual([0, 0, 1]);
    expect(findings.map((finding) => finding.code)).toContain("tolerance");
  });

  test("is withheld when an expectation raises, which Great Expectations reports as success: false", async () => {
    expectControlFailed(
      await measured(edited(birds, "suite.json", '"birds"', '"brids"')),
      /"brids"/,
    );
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(birds));
});

test("names records, keeps no cache between calls, and follows `mostly` and `severity`", async () => {
  const suite = suiteOf(
    expectation("column_values_to_not_be_null", { column: "s", mostly: 0.99 }),
    expectation("column_values_to_be_between", { column: "n", max_value: { $PARAMETER: "most" } }),
    expectation(
      "column_values_to_be_in_set",
      { column: "s", value_set: ["a"] },
      { severity: "warning" },
    ),
    expectation("compound_columns_to_be_unique", { column_list: ["id", "n"] }),
    expectation("table_row_count_to_equal", { value: 3364 }),
  );
  const call = await caller(
    { ...preset, parameters: { most: 5 }, failOn: "critical" },
    { "gx/expectations/suite.json": suite },
  );
  const table = (changed, count = 3364) => ({
    "a.csv": csv("id,n,s", count, (id) => `${id},1,a`, changed),
  });
  const emptied = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [n + 1, `${n + 1},1,`]));
  expect(brief(await call(table()))).toEqual([]);
  expect(brief(await call(table({ 1500: "1500,6,a" })))).toEqual([
    "expect_column_values_to_be_between n 1500",
  ]);
  expect(brief(await call(table(emptied(33))))).toEqual([]);
  expect((await call(table(emptied(34)))).blockers).toHaveLength(34);
  expect(brief(await call(table({ 2: "1,1,a" })))).toContain(
    "expect_compound_columns_to_be_unique id,n 2",
  );
  expect(brief(await call(table({}, 10)))).toEqual(["expect_table_row_count_to_equal"]);
  expect(brief(await call(table({ 5: "5,x,a" })))).toMatch(/^crash: .*to_be_between raised/);
  expect(await call(table({ 5: "5,1,b" }))).toMatchObject({
    rejected: false,
    blockers: [{ file: "a.csv", row: 5, severity: "warning" }],
  });
});

test("takes a suite from Python, and rejects on any severity as a checkpoint does", async () => {
  const suite = `import great_expectations as gx
suite = gx.ExpectationSuite(name="mine")
suite.add_expectation(gx.expectations.ExpectColumnValuesToBeUnique(column="id", severity="warning"))
`;
  const call = await caller({ ...preset, suite: "mine.py:suite" }, { "mine.py": suite });
  expect(await call({ "a.csv": "id\n1\n1\n" })).toMatchObject({
    rejected: true,
    blockers: [{ row: 1 }, { row: 2 }],
  });
});

test("takes a function that makes its own context, or that runs a checkpoint on a path", async () => {
  const mine = `import great_expectations as gx, pandas
def suite():
    made = gx.get_context(mode="ephemeral").suites.add(gx.ExpectationSuite(name="mine"))
    made.add_expectation(gx.expectations.ExpectColumnValuesToBeUnique(column="id", severity="info"))
    return made

def checkpoint(path, context):
    whole = context.data_sources.add_pandas("p").add_dataframe_asset("a").add_batch_definition_whole_dataframe("b")
    unique = gx.expectations.ExpectColumnValuesToBeUnique(column="id", severity="info")
    made = context.suites.add(gx.ExpectationSuite(name="s", expectations=[unique]))
    run = context.validation_definitions.add(gx.ValidationDefinition(name="v", data=whole, suite=made))
    result = context.checkpoints.add(gx.Checkpoint(name="c", validation_definitions=[run])).run({"dataframe": pandas.read_csv(path)})
    assert result.success == pandas.read_csv(path).id.is_unique
    return result

def chosen(df):
    if len(df) == 2:
        return suite()
    whole = gx.get_context(mode="ephemeral").data_sources.pandas_default.read_dataframe(df)
    result = whole.validate(gx.expectations.ExpectColumnValuesToBeUnique(column="id"))
    return result if len(df) == 3 else result.success
`;
  const using = (name) => caller({ ...preset, suite: `mine.py:${name}` }, { "mine.py": mine });
  const [checkpoint, chosen] = await Promise.all(["checkpoint", "chosen"].map(using));
  const unique = "expect_column_values_to_be_unique id";
  expect(await checkpoint()).toMatchObject({ rejected: false, blockers: [] });
  expect(await checkpoint({ "a.csv": "id\n1\n1\n" })).toMatchObject({
    rejected: true,
    blockers: [{ field: "id" }],
  });
  expect(brief(await chosen({ "a.csv": "id\n1\n1\n" }))).toEqual([`${unique} 1`, `${unique} 2`]);
  expect(brief(await chosen({ "a.csv": "id\n1\n1\n2\n" }))).toEqual([unique]);
  expect(brief(await chosen())).toMatch(/^crash: .*Return the result itself/);
});

test("never leaves out an expectation that it cannot build", async () => {
  const suite = suiteOf(expectation("column_values_to_be_uniqe", { column: "id" }));
  const call = await caller({ ...preset, suite: "suite.json" }, { "suite.json": suite });
  expect(brief(await call())).toMatch(/^crash: .*expect_column_values_to_be_uniqe/);
});
