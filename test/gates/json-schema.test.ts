import { beforeAll, describe, expect, test } from "vitest";
import { HostRunner } from "../../src/validators/host/runner.js";
import { hostModulesHere } from "../support/module-host.mjs";
import { accepted, answerOf, placesOf, validatorWith } from "../support/validators.js";

beforeAll(() => hostModulesHere(HostRunner));

const schema = {
  type: "object",
  required: ["id"],
  properties: {
    id: { type: "integer", minimum: 1 },
    code: { type: "string" },
    on: { type: "string", format: "date" },
  },
};
const preset = { preset: "json-schema", schema: "s.json" };
const open = (file, content, own = schema, more = {}) =>
  validatorWith(
    { ...preset, ...more },
    { "s.json": JSON.stringify(own), [file]: content },
    { path: file },
  );

test.each([
  ["a.jsonl", '{"id":1}\r\n\n{"id":0}\n', '{"id":1}\n{"id":1,}\n', "unparseable a.jsonl 2"],
  ["a.json", '\ufeff[{"id":1},{"id":0}]', '[{"id":1}', "unparseable a.json"],
  ["a.yaml", "- id: 1\n- id: 0\n", "- id: 1\n  id: 2\n", "unparseable a.yaml"],
  [
    "a.csv",
    'id;code\r\n1;"a;\n"""\r\n\r\n  \r\n0;007',
    "id;code\n1;a\n2;b;\n",
    "unparseable a.csv 2",
  ],
  ["a.csv", "Loans\n\nid,code\n1,a\n0,b\n", 'Loans\n\nid,code\n1,a\n2,"b\n', "unparseable a.csv 2"],
  [
    "a.tsv",
    "id\tcode\n1\té\n0\tb\n",
    Buffer.from("id\tcode\n1\t\xe9\n", "latin1"),
    "unparseable a.tsv",
  ],
])(
  "%s names the record and the field, and is not forgiven a broken file",
  async (file, content, broken, blocker) => {
    const { call } = await open(file, content);
    expect(placesOf(await call())).toEqual([`minimum ${file} 2 id`]);
    expect(placesOf(await call({ [file]: broken }))).toEqual([blocker]);
  },
);

test("a CSV cell is a number only when it is plainly one, and the dialect is not worked out again", async () => {
  const { call } = await open("a.csv", "id,code\n1,2\n");
  const cells = [" ", "0x10", "1.5", "NaN", "true", "1 "];
  const answer = await call({
    "a.csv": `id,code\n${cells.map((cell) => `${cell},a\n`).join("")},\n`,
  });
  expect(placesOf(answer)).toEqual([
    ...cells.map((_, at) => `type a.csv ${at + 1} id`),
    "required a.csv 7 id",
  ]);
  expect(placesOf(await call({ "a.csv": "id;code\n1;2\n" }))).toEqual(["required a.csv 1 id"]);
});

test("an empty cell is absent where the schema does not ask for null", async () => {
  const properties = {
    a: { enum: ["x"] },
    b: { minLength: 1 },
    c: { type: "string" },
    e: { enum: ["x", null] },
  };
  const { call } = await open("a.csv", "id,a,b,c,d,e\n1,,,,,\n", {
    required: [..."abcde"],
    properties,
  });
  expect(placesOf(await call())).toEqual([..."abcd"].map((field) => `required a.csv 1 ${field}`));
});

test("an empty cell is null where the schema wants that", async () => {
  const own = {
    required: ["a", "b"],
    properties: { a: { type: ["integer", "null"] }, b: { enum: [1, true] } },
  };
  expect(await (await open("a.csv", "a,b\n,1\n2,TRUE\n", own)).call()).toEqual(accepted);
  expect(placesOf(await (await open("a.csv", "a,b\n,1\n", own, { empty: "text" })).call())).toEqual(
    ["type a.csv 1 a"],
  );
});

test.each([
  ["full", ["format a.jsonl 1 on"]],
  ["fast", []],
])("30 February under formats: %s", async (formats, blockers) => {
  const { call } = await open("a.jsonl", '{"id":1,"on":"2025-02-30"}', schema, { formats });
  expect(placesOf(await call())).toEqual(blockers);
});

test("thousands of errors all arrive", async () => {
  const { call } = await open("a.jsonl", '{"id":0}\n'.repeat(5000));
  expect(placesOf(await call()).slice(4999)).toEqual(["minimum a.jsonl 5000 id"]);
});

describe("schemas", () => {
  const closed = { properties: { a: { properties: { b: true }, unevaluatedProperties: false } } };

  test.each([
    [{ $schema: "http://json-schema.org/draft-07/schema#", ...closed }, []],
    [
      { $schema: "https://json-schema.org/draft/2019-09/schema", ...closed },
      ["unevaluatedProperties a.json 2 a.c"],
    ],
    [
      { $schema: "http://json-schema.org/schema#", required: ["a"] },
      ["required a.json 1 a", "required a.json 3 a"],
    ],
    [
      {
        $schema: "http://json-schema.org/draft-04/schema#",
        id: "http://example.org/s#",
        properties: { a: { properties: { c: { minimum: 1, exclusiveMinimum: true } } } },
      },
      ["minimum a.json 2 a.c"],
    ],
    [{ $async: true, required: ["a"] }, ["required a.json 1 a", "required a.json 3 a"]],
    [
      { type: "array", uniqueItems: true, minItems: 4 },
      ["minItems a.json", "uniqueItems a.json 3"],
    ],
    [{ items: { required: ["a"] } }, ["required a.json 1 a", "required a.json 3 a"]],
    [{ type: ["array", "null"], minItems: 4 }, ["minItems a.json"]],
    [
      { $ref: "#/definitions/all", definitions: { all: { items: { maxProperties: 0 } } } },
      ["maxProperties a.json 2"],
    ],
  ])("%j", async (own, blockers) => {
    const { call } = await open("a.json", '{"all":[{},{"a":{"c":1}},{}]}', own, { records: "all" });
    expect(placesOf(await call())).toEqual(blockers);
  });

  test("a file that one refers to is read, and is part of the identity", async () => {
    const own = {
      $id: "https://example.org/s",
      properties: { id: { $ref: "parts/id.yaml#/$defs/id" } },
    };
    const files = {
      "s.json": JSON.stringify(own),
      "parts/id.yaml": { $defs: { id: { type: "integer", maximum: 0 } } },
    };
    const { call, validator, directory } = await validatorWith(preset, files);
    expect(placesOf(await call())).toEqual(["maximum a.csv 1 id"]);
    expect((await validator.identity()).files).toEqual([
      `${directory}/parts/id.yaml`,
      `${directory}/s.json`,
    ]);
  });

  test("a reference that leads through a file is ajv's to complain of", async () => {
    const own = JSON.stringify({ properties: { id: { $ref: "s.json/id" } } });
    expect(await answerOf(preset, { "s.json": own })).toMatchObject({
      detail: expect.stringContaining("can't resolve reference s.json/id"),
    });
  });

  test("the project's own ajv comes first", async () => {
    const files = { "s.json": "{}", "node_modules/ajv/package.json": '{"version":"8.0.0"}' };
    const own = { "node_modules/ajv/dist/ajv.js": "throw new Error('the project has its own')" };
    expect(await answerOf(preset, { ...files, ...own })).toMatchObject({
      detail: "Error: the project has its own",
    });
  });

  test("an old ajv is refused by name if the project asked for it, and else passed over", async () => {
    const files = { "s.json": "{}", "node_modules/ajv/package.json": '{"version":"6.12.6"}' };
    const identityOf = async (more) =>
      (await validatorWith(preset, { ...files, ...more })).validator.identity();
    await expect(
      identityOf({ "package.json": '{"devDependencies":{"ajv":"^6"}}' }),
    ).rejects.toThrow("needs ajv 8.0 or later, and found 6.12.6");
    await expect(
      identityOf({ "package.json": '{"devDependencies":{"eslint":"^9"}}' }),
    ).resolves.toBeDefined();
  });

  test.each([
    [{ shema: "s.json" }, "{}", /unknown key "shema". Did you mean "schema"/],
    [{ warm: false }, "{}", /unknown key "warm"/],
    [{ preset: "jsonschema" }, "{}", /Did you mean "json-schema"/],
    [{ file: "b.csv" }, "{}", /no file "b.csv". Did you mean "a.csv"/],
    [{}, '{"$schema":"http://json-schema.org/draft-03/schema#"}', /Use one of draft-04/],
    [{ interpreter: "python" }, "{}", /Set `engine: python`/],
    [{ engine: "python", formats: "fast" }, "{}", /only ajv has a fast mode/],
    [{}, "", /holds no JSON Schema/],
  ])("%j with %s is refused", async (more, text, message) => {
    await expect(answerOf({ ...preset, ...more }, { "s.json": text })).rejects.toThrow(message);
  });
});

test("in a folder it reads each document, also an added one, and not its own schema", async () => {
  const files = { "data/s.json": JSON.stringify(schema), "data/one.json": '{"id":1}' };
  const { call } = await validatorWith({ ...preset, schema: "data/s.json" }, files);
  expect(await call()).toEqual(accepted);
  expect(placesOf(await call({ "two.json": "{}" }))).toEqual(["required two.json 1 id"]);
});
