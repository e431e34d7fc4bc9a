import { expect, test } from "vitest";
import { python } from "../../support/tools.js";
import { answerOf, placesOf } from "../../support/validators.js";
import { configured, edited, example, expectControlFailed, measured } from "./support.js";

const inPython = { engine: "python", interpreter: python };
const draft7 = "http://json-schema.org/draft-07/schema#";

async function places(schema, file, content, more = {}, others = {}) {
  const files = { "s.json": JSON.stringify(schema), [file]: content, ...others };
  return placesOf(
    await answerOf({ preset: "json-schema", schema: "s.json", ...more }, files, { path: file }),
  );
}

const loans = (more) =>
  configured(example("json-schema"), (_, validator) =>
    Object.assign(validator, { engine: "python" }, more),
  );

test("the example is blind to 30 February until formats are checked", async () => {
  const sound = { "date-real": 1, "days-at-most-28": 1, "kind-known": 1, "member-present": 1 };
  expect(await measured(loans())).toMatchObject({ code: 1, recalls: { ...sound, "date-real": 0 } });
  expect(await measured(loans({ formats: "full" }))).toMatchObject({ code: 0, recalls: sound });
});

test("a broken schema withholds its gates", async () => {
  expectControlFailed(
    await measured(edited(loans(), "loan.schema.json", '"integer"', '"whole"')),
    /jsonschema: .*whole/,
  );
});

test("both engines name the same places", async () => {
  const properties = {
    id: { $ref: "id.json#/$defs/id" },
    tags: { items: { enum: ["a"] }, uniqueItems: true },
    note: { anyOf: [{ maxLength: 2, type: "string" }, { type: "null" }] },
  };
  const items = { required: ["id", "tags"], properties, additionalProperties: false };
  const schema = {
    $schema: draft7,
    $id: "https://example.org/s",
    type: "array",
    uniqueItems: true,
    items,
  };
  const records = [
    { id: 1, tags: [] },
    {},
    { id: 0, tags: ["a", "b", "a"], note: "long", more: 1 },
    { id: 1, tags: [] },
  ];
  const others = { "id.json": JSON.stringify({ $defs: { id: { minimum: 1 } } }) };
  const under = async (more) =>
    (await places(schema, "a.json", JSON.stringify(records), more, others)).sort();
  const found = await under(inPython);
  expect(found).toEqual(await under({}));
  expect(found).toEqual(
    expect.arrayContaining(["minimum a.json 3 id", "enum a.json 3 tags.1", "uniqueItems a.json 4"]),
  );
});

test.each([
  [draft7, {}, ["maximum a.jsonl 1 fare"]],
  [draft7, inPython, []],
  [draft7, { ...inPython, draft: "2020-12" }, ["maximum a.jsonl 1 fare"]],
  ["http://json-schema.org/schema#", inPython, ["maximum a.jsonl 1 fare"]],
])("a keyword beside a $ref, in %s under %j", async ($schema, more, blockers) => {
  const fare = { $ref: "#/definitions/money", maximum: 20 };
  const schema = { $schema, definitions: { money: { type: "number" } }, properties: { fare } };
  expect(await places(schema, "a.jsonl", '{"fare":21}', more)).toEqual(blockers);
});

test("it reads draft-04, CSV, keys, and numbers that JSON lacks", async () => {
  const properties = { n: { type: "number", minimum: 0, exclusiveMinimum: true } };
  const old = {
    $schema: "http://json-schema.org/draft-04/schema#",
    id: "http://example.org/s#",
    properties,
  };
  expect(await places(old, "a.csv", "n,m\n1,a\n0,b\nx,c\n", inPython)).toEqual([
    "minimum a.csv 2 n",
    "type a.csv 3 n",
  ]);
  expect(await places(old, "a.yaml", "- n: .nan\n- n: -.inf\n", inPython)).toEqual([
    "minimum a.yaml 2 n",
  ]);
  const keys = { propertyNames: { pattern: "^a" } };
  expect(await places(keys, "a.jsonl", '{"a":1,"b":2}', inPython)).toEqual([
    "propertyNames a.jsonl 1 b",
  ]);
});
