import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.js";
import { answerOf, placesOf } from "../support/validators.js";

const zodAt = (entry) =>
  `import * as z from ${JSON.stringify(join(repository, "node_modules/zod", entry))};`;
const answer = (source, schema = "s.mjs:S", entry = "index.js") =>
  answerOf(
    { preset: "zod", schema },
    { "s.mjs": `${zodAt(entry)} ${source}`, "data/a.csv": "id,n\n1,5\n1,x\n" },
  );

test.each(["index.js", "v3/index.js"])(
  "a list's schema sees every record, with zod's %s",
  async (entry) => {
    const source = `export const S = z.array(z.object({ id: z.number() }).strict()).min(3);`;
    const blockers = [
      "too_small a.csv",
      "unrecognized_keys a.csv 1 n",
      "unrecognized_keys a.csv 2 n",
    ];
    expect(placesOf(await answer(source, undefined, entry))).toEqual(blockers);
  },
);

test("a refinement can name its code, and may be asynchronous", async () => {
  const source = `export default z.object({ n: z.number().refine(async (n) => n < 5, { params: { code: "small" } }) });`;
  expect(placesOf(await answer(source, "s.mjs"))).toEqual([
    "small a.csv 1 n",
    "invalid_type a.csv 2 n",
  ]);
});

test.each([
  "export const S = z.object({}).refine((row) => row.a.b);",
  "export const S = z.objct({});",
])("a broken schema is a crash: %s", async (source) => {
  expect(await answer(source)).toMatchObject({
    error: "crash",
    detail: expect.stringContaining("TypeError"),
  });
});

test("a wrong name and a missing zod are refused with their remedies", async () => {
  await expect(answer("export const Row = z.object({});", "s.mjs:row")).rejects.toThrow(
    'Did you mean "Row"',
  );
  await expect(
    answerOf({ preset: "zod", schema: "s.mjs" }, { "s.mjs": 'import "zod";' }),
  ).rejects.toThrow("npm install zod");
});
