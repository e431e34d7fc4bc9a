import { expect, test } from "vitest";
import { recallsOf } from "../support/validators.js";

test("the json-schema example measures 1, and 0 where its schema is weakened", async () => {
  const sound = { "date-real": 1, "days-at-most-28": 1, "kind-known": 1, "member-present": 1 };
  expect(await recallsOf("json-schema")).toMatchObject({ code: 0, recalls: sound });
  const weakened = await recallsOf("json-schema", "loan.schema.json", [['"maximum"', '"maximun"']]);
  expect(weakened).toMatchObject({ code: 1, recalls: { ...sound, "days-at-most-28": 0 } });
});

test("a broken JSON Schema withholds every gate", async () => {
  const { code, recalls } = await recallsOf("json-schema", "loan.schema.json", [
    ['"integer"', '"whole"'],
  ]);
  expect([code, ...new Set(Object.values(recalls))]).toEqual([3, "control-failed"]);
});

test("the zod example measures 1, and 0 where its schema is weakened", async () => {
  const sound = { "date-real": 1, "days-at-most-28": 1, "kind-known": 1, "member-present": 1 };
  expect(await recallsOf("zod")).toMatchObject({ code: 0, recalls: sound });
  const weakened = await recallsOf("zod", "loan.ts", [
    ["member: z.int()", "member: z.coerce.number()"],
  ]);
  expect(weakened).toMatchObject({ code: 1, recalls: { ...sound, "member-present": 0 } });
});
