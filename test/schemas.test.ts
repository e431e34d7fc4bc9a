import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchemas } from "../src/catalogue/schemas.js";
import { ordersConfig, statusGate } from "./support/orders.js";
import { read, repository } from "./support/project.js";
import { catching, crash, simulate } from "./support/simulate.js";

const published = (name) => JSON.parse(read(repository, "schemas", name));
const validator = (name) =>
  new Ajv({ strict: false, validateFormats: false }).compile(published(name));

test("schemas/ is current: run `node scripts/schemas.mjs`", async () => {
  for (const [name, schema] of Object.entries(await jsonSchemas()))
    expect(published(name)).toEqual(schema);
});

test("every example configuration fits the published schema, and wrong ones do not", () => {
  const fits = validator("gatespike.schema.json");
  const examples = readdirSync(join(repository, "corpora"), { recursive: true }).filter((name) =>
    name.endsWith("gatespike.yaml"),
  );
  expect(examples.length).toBeGreaterThan(10);
  for (const name of examples)
    expect(
      fits(parse(read(repository, "corpora", name), { merge: true })) || fits.errors,
      name,
    ).toBe(true);
  const wrong = [
    { flor: 1 },
    { floor: 2 },
    { gates: [statusGate({}, { use: "too-long", max: "long" })] },
  ];
  expect(wrong.map((settings) => fits(ordersConfig(settings)))).toEqual([false, false, false]);
});

test("reports fit the published schema", async () => {
  const fits = validator("report.schema.json");
  for (const check of [catching((row) => row < 20), () => crash()])
    expect(fits((await simulate(check)).report) || fits.errors).toBe(true);
  expect(fits({ format: 1 })).toBe(false);
});
