import { expect, it } from "vitest";
import { lines } from "../corruptors/harness.js";
import { initOf } from "./support.js";

const fieldsOf = ({ gates }) =>
  Object.values(gates).map(({ use, field, where }) => [use, field, ...(where ? [where] : [])]);
const object = (properties, more = {}) => JSON.stringify({ type: "object", properties, ...more });

it("gates every item, and the length of a list", async () => {
  const steps = { minItems: 2, maxItems: 3, items: { properties: { minutes: { minimum: 1 } } } };
  const files = {
    "jobs.jsonl": lines({ steps: [{ minutes: 1 }, { minutes: 2 }], tags: ["a", "b"] }),
    "job.schema.json": object({ steps, tags: { uniqueItems: true } }),
  };
  const plain = await initOf(files);
  expect(fieldsOf(plain)).toEqual([
    ["too-few-items", "steps"],
    ["too-many-items", "steps"],
    ["out-of-range", "steps.*.minutes"],
    ["repeated-item", "tags"],
  ]);
  expect(plain.gates["jobs-steps-minutes-min"].expect.field).toBe("steps.*.minutes");
  const near = await initOf(files, { nearMisses: true });
  expect(fieldsOf(near)).toContainEqual(["repeated-item", "steps"]);
});

it("holds a tuple's items to their own places, but takes a list of one for a slip", async () => {
  const written = await initOf({
    "t.jsonl": lines({ pair: [1, 2], rest: [1, 2], all: [1, 2] }),
    "t.schema.json": object({
      pair: { items: [{ minimum: 1 }, { maximum: 5 }] },
      rest: { prefixItems: [{}], items: { minimum: 2 } },
      all: { items: [{ minimum: 1 }] },
    }),
  });
  expect(fieldsOf(written).map(([, field]) => field)).toEqual([
    "pair.0",
    "pair.1",
    "rest.1",
    "all.*",
  ]);
  expect(written.comments).toContain("held to the first item alone");
});

it("keeps each schema of an object's values to the keys that it speaks of", async () => {
  const prices = {
    properties: { note: {} },
    patternProperties: { "^eu": { minimum: 1 } },
    additionalProperties: { maximum: 9 },
  };
  const written = await initOf({
    "t.jsonl": lines({ prices: { note: 50, eu1: 20, us: 0 }, stock: { a: 1, b: 2 } }),
    "t.schema.json": object({ prices, stock: { additionalProperties: { minimum: 0 } } }),
  });
  expect(fieldsOf(written)).toEqual([
    ["out-of-range", "prices.*", { "prices.*.$key": ["eu1"] }],
    ["out-of-range", "prices.*", { "prices.*.$key": ["us"] }],
    ["out-of-range", "stock.*"],
  ]);
});

const ponds = JSON.stringify({
  name: "ours",
  pond1: { depth: 1, name: "a" },
  pond2: { depth: 2, name: "b" },
});

it("gates the records of a keyed map, their keys, and what stands beside them", async () => {
  const pond = { properties: { depth: { minimum: 1 }, name: { maxLength: 5 } } };
  const { gates } = await initOf({
    "ponds.json": ponds,
    "ponds.schema.json": object(
      { name: { minLength: 2 } },
      { patternProperties: { "^pond": pond }, additionalProperties: false },
    ),
  });
  expect(
    Object.values(gates).map(({ field, records, expect }) => [field, records, expect.field]),
  ).toEqual([
    ["depth", undefined, "*.depth"],
    ["name", ".", "*.name"],
    ["$key", undefined, undefined],
    ["name", undefined, "name"],
  ]);
});

it("reads such a file as one record for a schema that does", async () => {
  const written = await initOf({
    "ponds.json": ponds,
    "ponds.schema.json": object({ name: {}, pond1: { properties: { depth: { minimum: 1 } } } }),
  });
  expect(fieldsOf(written)).toEqual([["out-of-range", "pond1.depth"]]);
});
