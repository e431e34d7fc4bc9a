import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig, measure } from "../../src/index.js";
import { HostRunner } from "../../src/validators/host/runner.js";
import { hostModulesHere } from "../support/module-host.mjs";
import { repository } from "../support/project.js";
import { initOf } from "./support.js";

const orders = (delimiter) =>
  [["id", "total"], ...Array.from({ length: 20 }, (_, row) => [`o${row}`, row])]
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join("");
const prose = {
  "README.md": "---\nid: a\ntotal: 1\n---\n",
  "notes.txt": orders(","),
};
const schema = {
  "order.schema.json": {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    required: ["id"],
    properties: { id: { type: "string" }, total: { type: "number" } },
  },
};

test.each([
  ["orders.psv", "|"],
  ["orders.tab", "\t"],
])("finds %s, and takes no prose for data", async (file, delimiter) => {
  const { config } = await initOf({ [file]: orders(delimiter), ...prose });
  expect(config.corpora).toEqual({ data: { path: file } });
  expect(config.gates[0].corruptor.field).toBe("id");
});

test("finds no data among .txt and .md files", async () => {
  const { config } = await initOf(prose);
  expect(config.corpora.data.path).toBe("FILL-IN");
});

test("takes a .txt file that is named", async () => {
  const { config } = await initOf(prose, { path: "notes.txt" });
  expect(config.corpora.data.path).toBe("notes.txt");
});

test("writes gates on orders.psv that the schema's preset then measures", async () => {
  const { root, config } = await initOf({ "orders.psv": orders("|"), ...schema, ...prose });
  expect(Object.values(config.corpora)).toEqual([{ path: "orders.psv" }]);
  symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
  onTestFinished(hostModulesHere(HostRunner));
  const measurement = await measure(await loadConfig(join(root, "gatespike.yaml")), { jobs: 1 });
  expect(config.gates.length).toBeGreaterThan(1);
  for (const { id } of config.gates) expect(measurement.gate(id).recall).toBe(1);
});
