import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, it } from "vitest";
import { read, repository } from "../../support/project.js";
import { readCsv } from "./samples.mjs";
import { open, recordsOf } from "./support.js";

const spectrum = join(repository, "node_modules/csv-spectrum");
const vega = join(repository, "node_modules/vega-datasets/data");

it.each(readdirSync(join(spectrum, "csvs")))("reads csv-spectrum's %s", async (name) => {
  const { table } = await open(name, readFileSync(join(spectrum, "csvs", name)));
  const answer = JSON.parse(read(spectrum, "json", name.replace(".csv", ".json")));
  // This one answer is not a list, and has another telephone number than its own CSV file.
  const mended = Array.isArray(answer)
    ? answer
    : [{ ...answer, "Contact Phone Number": "2095257564" }];
  expect(recordsOf(table)).toEqual(mended);
});

const isList = (name) => /^\s*\[/.test(read(vega, name));
const tables = readdirSync(vega).filter(
  (name) => /\.[ct]sv$/.test(name) || (name.endsWith(".json") && isList(name)),
);

it.each(tables)("reads vega-datasets' %s", async (name) => {
  const { table } = await open(name, readFileSync(join(vega, name)));
  const content = read(vega, name).replace(/^\ufeff/, "");
  const records = name.endsWith(".json")
    ? JSON.parse(content)
    : readCsv(content, name.endsWith(".tsv") ? "\t" : ",");
  expect(table.rows).toBe(records.length);
  expect(
    records.find((record, index) => !isDeepStrictEqual(table.record(index + 1), record)),
  ).toBeUndefined();
});
