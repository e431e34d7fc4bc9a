// Each test starts from a copy of a folder, and runs what `init` wrote against the real tool.
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { birds, fixture } from "../init/support.js";
import {
  filesOf,
  folder,
  gatespike,
  noSharedData,
  read,
  repository,
  run,
  sharedData,
  write,
} from "../support/project.js";
import { soda3Python, toolsEnv } from "../support/tools.js";

const shared = (name, prefix) => filesOf(join(sharedData, name), prefix);

async function initialised(files, env = toolsEnv) {
  const root = folder(files);
  const { code, stdout, stderr } = await gatespike(root, ["init"], env);
  expect([code, stderr]).toEqual([0, ""]);
  return { root, stdout };
}

/** Runs the gates that are named, and holds each to its recall. */
async function expectRecalls(root, recalls, env = toolsEnv) {
  const result = await run(
    root,
    Object.keys(recalls).flatMap((id) => ["--gate", id]),
    env,
  );
  const measured = result.report?.gates.map(({ id, recall }) => [id, recall]);
  expect(Object.fromEntries(measured ?? []), result.stderr + result.stdout).toEqual(recalls);
  return result;
}

const reasonsOf = ({ replays }, id) => [
  ...new Set(replays.filter(({ gate }) => gate === id).map(({ reason }) => reason)),
];

describe.skipIf(noSharedData)("on the public corpora", () => {
  it("measures country-codes' constraints", async () => {
    const { root, stdout } = await initialised(shared("country-codes"));
    expect(stdout).toContain("16 gates");
    expect(stdout).not.toContain("Left out");
    const { code } = await expectRecalls(root, {
      "country-codes-m49-unique": 1,
      "country-codes-continent-min-length": 1,
    });
    expect(code).toBe(0);
  });

  it("finds countries-and-currencies blind on its keys, until they are mended", async () => {
    const keys = [
      "countries-using-usd-and-gbp-currency-alphabetic-code-exists",
      "countries-using-usd-and-gbp-name-unique",
      "currencies-currency-alphabetic-code-unique",
    ];
    const each = (recall) => Object.fromEntries(keys.map((id) => [id, recall]));
    const { root, stdout } = await initialised(shared("countries-and-currencies"));
    expect(stdout).toContain("outside `schema`");
    expect((await expectRecalls(root, each(0))).code).toBe(1);

    const descriptor = JSON.parse(read(root, "datapackage.json"));
    descriptor.resources = descriptor.resources.map(
      ({ primaryKeys, foreignKeys, schema, ...rest }) => ({
        ...rest,
        schema: { ...schema, primaryKey: primaryKeys, foreignKeys },
      }),
    );
    write(root, { "datapackage.json": JSON.stringify(descriptor) });
    expect((await gatespike(root, ["init", "--force"], toolsEnv)).stdout).not.toContain("ignores");
    const columns = { "currencies-columns": 1, "countries-using-usd-and-gbp-columns": 1 };
    expect((await expectRecalls(root, { ...each(1), ...columns })).code).toBe(0);
  });

  it("withholds periodic-table, with Frictionless's own complaint", async () => {
    const { code, report, stdout } = await run(
      (await initialised(shared("periodic-table"))).root,
      [],
      toolsEnv,
    );
    expect([code, ...new Set(report.gates.map(({ refusal }) => refusal.code))]).toEqual([
      3,
      "control-failed",
    ]);
    expect(stdout.replace(/\s+/g, " ")).toContain('license requires "path" or "name"');
  });

  it("measures dbt's tests on jaffle-shop's staging models", async () => {
    const { root, stdout } = await initialised({
      ...fixture("dbt"),
      ...shared("jaffle-shop", "seeds"),
    });
    expect(stdout).toContain("checks to measure after a build");
    // A full run is a minute of dbt. The unit tests hold the sampling to account.
    write(root, {
      "gatespike.yaml": read(root, "gatespike.yaml").replace(
        /^replayLimit: \d+/m,
        "replayLimit: 1\nblockOn: []",
      ),
    });
    const result = await expectRecalls(root, {
      "stg-customers-customer-id-unique": 1,
      "stg-orders-order-id-required": 1,
      "stg-orders-status-allowed": 1,
      "stg-orders-customer-id-exists": 1,
      "stg-payments-payment-id-unique": 0,
    });
    expect(reasonsOf(result, "stg-payments-payment-id-unique")).toEqual(["unenforced"]);
  });

  it("shows Great Expectations' `mostly` in the dosed runs", async () => {
    const { root } = await initialised({ ...fixture("gx"), ...shared("jaffle-shop") });
    const { gate } = await expectRecalls(root, {
      "raw-orders-status-required": 0,
      "raw-orders-columns": 1,
      "raw-orders-min-rows": 1,
    });
    const { arms, findings } = gate("raw-orders-status-required");
    expect(
      arms.map(({ requestedDensity, dosed }) => [requestedDensity, dosed.caught / dosed.runs]),
    ).toEqual([
      [0.05, 0],
      [0.2, 1],
    ]);
    expect(findings.map(({ code }) => code)).toContain("tolerance");
  });
});

describe("pandera in a Python file", () => {
  it("measures a model and a schema", async () => {
    const { root, stdout } = await initialised({ ...birds, ...fixture("pandera") });
    expect(stdout).toMatch(/23 gates[\s\S]*is_lower/);
    const result = await expectRecalls(root, {
      "sightings-id-unique": 1,
      "sightings-birds-min": 1,
      "sightings-columns": 1,
      "sites-id-max": 1,
      "sites-name-forbidden": 0,
    });
    expect(reasonsOf(result, "sites-name-forbidden")).toEqual(["unenforced"]);
  });

  it("runs none of the file, and needs no pandera", async () => {
    const source = `import pandera as pa\nraise SystemExit(open("ran", "w"))\ns = pa.DataFrameSchema({"birds": pa.Column(int, pa.Check.le(most()))})`;
    const env = { ...toolsEnv, VIRTUAL_ENV: dirname(dirname(soda3Python)) };
    const { root, stdout } = await initialised(
      { ...birds, "s.py": source, "broken.py": "import pandera\nDataFrameSchema(" },
      env,
    );
    expect(stdout).toMatch(
      /3 gates[\s\S]*broken.py: Python could not read it: line 2[\s\S]*pip install "pandera/,
    );
    expect(stdout).toContain("less_than_or_equal_to on birds: its bound");
    expect(Object.keys(filesOf(root))).not.toContain("ran");
  });
});

it("measures a Soda 3 checks file", async () => {
  const env = { ...toolsEnv, VIRTUAL_ENV: dirname(dirname(soda3Python)) };
  const { root } = await initialised({ ...birds, ...fixture("soda3") }, env);
  await expectRecalls(
    root,
    {
      "sightings-site-id-exists": 1,
      "sightings-id-required": 1,
      "sightings-columns": 1,
      "sightings-min-rows": 1,
    },
    env,
  );
});

it("measures a Soda 4 contract, and finds the valid values that no check reads", async () => {
  const { root } = await initialised({ ...birds, ...fixture("soda4") });
  await expectRecalls(root, {
    "sightings-birds-min": 1,
    "sightings-species-allowed": 0,
    "sightings-min-rows": 1,
    "sightings-no-other-columns": 1,
  });
});

it("measures a JSON Schema, and finds its misspelt keyword", async () => {
  const { root, stdout } = await initialised({ ...birds, ...fixture("json-schema") });
  expect(stdout).toContain("`maximun` should be spelled `maximum`");
  symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
  await expectRecalls(root, {
    "sightings-species-required": 1,
    "sightings-birds-max": 0,
    "sightings-no-other-columns": 1,
  });
});
