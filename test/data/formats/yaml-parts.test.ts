import fc from "fast-check";
import { expect, it } from "vitest";
import { TextFile } from "../../../src/data/formats/text-file.js";
import { TreeTable } from "../../../src/data/formats/tree/table.js";
import { parseYaml } from "../../../src/data/formats/yaml/parse.js";
import { quickParse } from "../../../src/data/formats/yaml/quick.js";
import { wholeRecords, yamlRecords } from "../../../src/data/formats/yaml/records.js";
import { append, drop, open, recordsOf, set } from "./support.js";
import { readsAlike, yamlBytes } from "./yaml-parts.mjs";

it("reads and edits YAML in parts as it does whole", () => {
  const code = { TextFile, TreeTable, parseYaml, quickParse, wholeRecords, yamlRecords };
  const compared = { quick: 0, parts: 0 };
  const property = fc.property(yamlBytes, fc.nat(), (bytes, seed) => {
    for (const way of readsAlike(code, bytes, seed)) compared[way]++;
  });
  fc.assert(property, { numRuns: 400 });
  expect(Math.min(compared.quick, compared.parts)).toBeGreaterThan(100);
});

const rows = 9000;
const note = "x".repeat(1000);
const many = (write) => Array.from({ length: rows }, (_, index) => write(index + 1)).join("");
const list = many((id) => `- id: ${id}\n  note: ${note}\n`);

it.each([
  ["a list", `---\n${list}...\n`, {}],
  ["flow mappings", many((id) => `- {id: ${id}, note: ${note}}\r\n`), {}],
  ["a mapping", many((id) => `k${id}:\n  id: ${id}\n  note: >-\n    ${note}\n`), {}],
  [
    "a list under a path",
    `a:\n- b: 1\ndata:\n  rows:\n${list.replace(/^(?=.)/gm, "  ")}n: 1\n`,
    { records: "data.rows" },
  ],
  ["documents", many((id) => `---\nid: ${id}\nnote: ${note}\n`), {}],
])("takes %s past 8 MiB", async (_, content, reading) => {
  const { table, edited } = await open("t.yaml", content, reading);
  expect([table.rows, table.fields(), table.record(rows)]).toEqual([
    rows,
    ["id", "note"],
    { id: rows, note },
  ]);
  expect(edited(set(8000, "id", { json: 0 })) === content.replace("id: 8000", "id: 0")).toBe(true);
});

it.each([
  [
    "an alias",
    `- &a {id: 0}\n- *a\n${list}`,
    /t.yaml:2: the alias \*a makes .* past the limit of 8 MiB/,
  ],
  [
    "a directive",
    `%YAML 1.1\n---\n${list}`,
    /t.yaml:1: this directive makes .* past the limit of 8 MiB/,
  ],
  [
    "brackets around all",
    `[\n${many(() => `  ${note},\n`)}]\n`,
    /t.yaml:1: .* past the limit of 8 MiB/,
  ],
  ["a quote over two items", `- id: "a\n- id: b"\n${list}`, /t.yaml:\d: this is not valid YAML/],
  [
    "a fault in the last record",
    `${list}- id: 1\n  id: 2\n`,
    /t.yaml:18002: the key "id" comes twice/,
  ],
])("refuses %s past 8 MiB", async (_, content, message) => {
  await expect(open("t.yaml", content)).rejects.toThrow(message);
});

it("takes each document for a record, and moves it with its mark", async () => {
  const { table, edited } = await open("t.yaml", "# c\na: &x 1\nb: *x\n--- {a: 2}\n---\n");
  expect(recordsOf(table)).toEqual([{ a: 1, b: 1 }, { a: 2 }]);
  expect(edited(drop(1), append(1))).toBe("# c\n--- {a: 2}\n---\na: &x 1\nb: *x\n---\n");
  await expect(open("t.yaml", "a: 1\n---\na: 2\n", { records: "a" })).rejects.toThrow(
    /Take away `records`/,
  );
  await expect(open("t.yaml", "%YAML 1.1\n---\na: 1\n---\na: 2\n")).rejects.toThrow(
    /t.yaml:1: .* has a directive/,
  );
});
