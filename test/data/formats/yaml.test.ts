import { expect, it } from "vitest";
import { openTable } from "../../../src/data/formats/open.js";
import { sourceOf } from "./model.mjs";
import { append, drop, open, set } from "./support.js";

it.each([
  ["- a: x # note\n", { text: "y z" }, "- a: y z # note\n"],
  ["- a: x\n", { text: "no" }, '- a: "no"\n'],
  ["- a: x\n", { text: "1_000" }, '- a: "1_000"\n'],
  ["- a: x\n", { text: "2020-01-31" }, '- a: "2020-01-31"\n'],
  ["- a: 2020-01-30\n", { text: "2020-01-31" }, "- a: 2020-01-31\n"],
  ["- a: 'x'\n", { text: "it's" }, "- a: 'it''s'\n"],
  ["- a: 1\n", { number: "NaN" }, "- a: .nan\n"],
  ["- a: # none\n  b: 1\n", { json: 2 }, "- a: 2 # none\n  b: 1\n"],
  ["- a:\n  - 1\n  b: 1\n", { json: null }, "- a: null\n  b: 1\n"],
  ["- a: 1\n  b: 010\n", { copyOf: { row: 1, field: "b" } }, "- a: 010\n  b: 010\n"],
])("writes into %j so that the value keeps its type", async (content, value, edited) => {
  expect((await open("t.yaml", content)).edited(set(1, "a", value))).toBe(edited);
});

it("edits a record beside a !!binary that is not strict base64", async () => {
  const { edited } = await open("t.yaml", "- a: x\n  b: !!binary R0lG-_8\n");
  expect(edited(set(1, "a", { text: "z" }))).toBe("- a: z\n  b: !!binary R0lG-_8\n");
});

it("never edits two records through one anchor", async () => {
  const { table, edited } = await open(
    "t.yaml",
    "- &base\n  a: 1\n  b: &b x\n- <<: *base\n  c: *b\n",
  );
  expect(table.record(2)).toEqual({ a: 1, b: "x", c: "x" });
  for (const row of [1, 2])
    expect(table.column("a").cannotHold(row, { json: 2 })).toMatch(/anchor/);
  expect(() => table.edits([drop(1)])).toThrow(/anchor/);
  expect(() => table.edits([{ kind: "unset", row: 2, field: "a" }])).toThrow(/merged/);
  expect(edited(set(2, "c", { text: "z" }))).toMatch(/b: &b x\n.*\n {2}c: z\n$/);
  expect(edited(append(1))).toMatch(/\n- a: 1\n {2}b: x\n$/);
});

const bomb = Array.from(
  { length: 12 },
  (_, at) => `k${at + 1}: &k${at + 1} [${Array(9).fill(`*k${at}`)}]`,
);

it.each([
  ["- a: 1\n- a: [\n", /t.yaml:3: this is not valid YAML/],
  ["- a: 1\n  a: 2\n", /t.yaml:2: the key "a" comes twice/],
  ["- a: 1\n---\n- a: 2\n", /t.yaml:1: this YAML document is one of several.* no mapping/],
  ["- &a [*a]\n", /alias \*a has no anchor/],
  ["[".repeat(5000) + "]".repeat(5000), /past the limit of 256 levels/],
  [`k0: &k0 x\n${bomb.join("\n")}`, /past the limit of 20 million/],
  [`a: ${"x".repeat(8 << 20)}`, /past the limit of 8 MiB/],
])("refuses case %#", async (content, message) => {
  await expect(open("t.yaml", content)).rejects.toThrow(message);
});

it("names documents by a glob, and gives a new one a name that the glob matches", async () => {
  const source = sourceOf({
    "r/r-08.md": "---\na: 1\n---\n",
    "r/r-09.MD": "---\na: 2\n---\n",
    "r/README.md": "Hello",
  });
  const table = await openTable(source, "r/r-??.md", {});
  expect([1, 2, 3].map((row) => table.place(row).file)).toEqual([
    "r/r-08.md",
    "r/r-09.MD",
    "r/r-10.MD",
  ]);
  expect(table.edits([append(1)])[0].file).toBe("r/r-10.MD");
  await expect(openTable(source, "r/*.md", {})).rejects.toThrow(
    /README.md:1: it has no front matter/,
  );
  await expect(openTable(source, "*.md", {})).rejects.toThrow(/no file of the corpus matches/);
});
