import { expect, test } from "vitest";
import { readRecords } from "../../../src/validators/records/read.js";
import { folder } from "../../support/project.js";
import { append, drop, open, recordsOf, set } from "./support.js";

const content = `// Teas, é.
[
  { "id": 1, /* a, b */ "url": "http://x/*y*/" }, // first, é
  // second
  { "id" /* c */ : 2, "url": ",]", },
]
`;

test.each(["t.jsonc", "t.json"])("%s keeps its comments through each edit", async (name) => {
  const { table, edited } = await open(name, content);
  expect(recordsOf(table)).toEqual([
    { id: 1, url: "http://x/*y*/" },
    { id: 2, url: ",]" },
  ]);
  expect(edited(set(2, "id", { number: "7" }))).toBe(content.replace(": 2", ": 7"));
  expect(edited(drop(1))).toBe(content.replace(/\{ "id": 1.*\},/, ""));
  expect(edited({ kind: "unset", row: 1, field: "id" })).toBe(content.replace('"id": 1,', ""));
  expect(recordsOf((await open(name, edited(append(2)))).table)).toHaveLength(3);
});

test.each([
  ["[1,,]", /:1: this is not valid JSON/],
  ["[,]", /:1: this is not valid JSON/],
  ["// a\n[1]\n/* open", /:3: this is not valid JSON/],
])("%j is still refused", async (broken, message) => {
  await expect(open("t.json", broken)).rejects.toThrow(message);
});

test("a preset takes comments only where the accepted file had them", async () => {
  const root = folder({ "t.json": content });
  expect(await readRecords(root, { file: "t.json", format: "jsonc" })).toHaveLength(2);
  await expect(readRecords(root, { file: "t.json", format: "json" })).rejects.toThrow(
    "This is not JSON.",
  );
});
