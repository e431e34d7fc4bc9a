import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { qsv, toolsEnv } from "../support/tools.js";
import { accepted, answerOf, placesOf, recallsOf, validatorWith } from "../support/validators.js";

const preset = { preset: "qsv", schema: "s.json", program: qsv };
const open = (properties, files, more = {}) =>
  validatorWith(preset, {
    "s.json": JSON.stringify({ type: "object", properties, ...more }),
    ...files,
  });
const positive = { id: { type: "integer", minimum: 1 } };

test("the example measures 1, and 0 where its schema is weakened", async () => {
  const sound = {
    "date-real": 1,
    "days-at-most-28": 1,
    "id-unique": 1,
    "kind-known": 1,
    "member-present": 1,
  };
  expect(await recallsOf("qsv", undefined, [], toolsEnv)).toMatchObject({
    code: 0,
    recalls: sound,
  });
  const weakened = await recallsOf(
    "qsv",
    "loans.schema.json",
    [[', "format": "date"', ""]],
    toolsEnv,
  );
  expect(weakened).toMatchObject({ code: 1, recalls: { ...sound, "date-real": 0 } });
});

test("a broken schema withholds every gate, though qsv exits as it does for a defect", async () => {
  const { code, recalls } = await recallsOf(
    "qsv",
    "loans.schema.json",
    [['"minimum": 1', '"minimum": "x"']],
    toolsEnv,
  );
  expect([code, ...new Set(Object.values(recalls))]).toEqual([3, "control-failed"]);
});

test("record 1,500 is row 1,500, and an old report beside the data is not read", async () => {
  const stale = {
    "data/a.csv.validation-errors.tsv":
      "row_number\tfield\terror\n1\tid\t0 is less than the minimum of 1\n",
  };
  const { call } = await validatorWith(
    { ...preset, file: "a.csv" },
    { "s.json": JSON.stringify({ properties: positive }), ...stale },
  );
  expect(placesOf(await call({ "a.csv": `id\n${"1\n".repeat(1499)}0\n` }))).toEqual([
    "minimum a.csv 1500 id",
  ]);
  expect(await call()).toEqual(accepted);
});

test("each sentence of qsv becomes its keyword, whatever the cell says", async () => {
  const text = {
    pattern: "^z$",
    enum: ["z", "y"],
    minLength: 99,
    maxLength: 1,
    format: "date",
    dynamicEnum: "known.csv",
  };
  const number = {
    minimum: 5,
    exclusiveMinimum: 5,
    maximum: 0,
    exclusiveMaximum: 0,
    multipleOf: 2,
    const: 8,
    not: {},
  };
  const properties = { n: { type: "integer", ...number }, t: { type: "string", ...text } };
  const files = {
    "known.csv": "k\nz\n",
    "data/a.csv": 'n,t,x\n1,""" is not of type ""x",1\n"1\n\t2",a,1\n',
  };
  const { call, validator } = await open(properties, files, {
    required: ["gone"],
    additionalProperties: false,
  });
  const at = (keywords, field) =>
    Object.keys(keywords)
      .sort()
      .map((keyword) => `${keyword} a.csv 1 ${field}`);
  const others = ["additionalProperties a.csv 1 x", "type a.csv 2 n"];
  expect(placesOf(await call())).toEqual([
    "required a.csv 1 gone",
    ...at(number, "n"),
    ...at(text, "t"),
    ...others,
  ]);
  expect((await validator.identity()).files).toHaveLength(2);
});

test("a ragged row is a blocker, and the delimiter is the accepted file's", async () => {
  const { call } = await open(positive, { "data/a.csv": "id;b\n0;x\n" });
  expect(placesOf(await call())).toEqual(["minimum a.csv 1 id"]);
  expect(placesOf(await call({ "a.csv": "id;b\n1;x\n2\n" }))).toEqual(["unparseable a.csv 2"]);
});

test("qsv lets NaN through a range", async () => {
  const { call } = await open(
    { id: { type: ["number", "null"], minimum: -90, maximum: 90 } },
    { "data/a.csv": "id\nNaN\n" },
  );
  expect(await call()).toEqual(accepted);
});

test("it can be run by hand", async () => {
  const { validator, directory } = await open(positive, { "data/a.csv": "id\n0\n" });
  const { stderr } = spawnSync(validator.byHand(join(directory, "data")), {
    shell: true,
    encoding: "utf8",
  });
  expect(stderr).toContain("1 out of 1 records invalid");
});

test("a missing qsv, and a schema that qsv would take for data, are refused", async () => {
  await expect(answerOf({ ...preset, program: "no-qsv" }, { "s.json": "{}" })).rejects.toThrow(
    "conda install",
  );
  await expect(answerOf({ ...preset, schema: "s.txt" }, { "s.txt": "{}" })).rejects.toThrow(
    "ends in .json",
  );
});
