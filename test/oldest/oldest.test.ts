// Installs the oldest version of each tool that its preset takes, and measures the preset's example with it.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test, vi } from "vitest";
import { initOf } from "../init/support.js";
import {
  brief,
  caller,
  configured,
  edited,
  example,
  soda3Example,
} from "../integration/presets/support.js";
import { folder, repository, run } from "../support/project.js";

const home = mkdtempSync(join(tmpdir(), "gatespike-oldest-"));
const execute = promisify(execFile);
const uv = (...args) => execute(join(repository, ".tools/uv/bin/uv"), ["--quiet", ...args]);
const installed = new Map();

afterAll(() => rmSync(home, { recursive: true, force: true }));

async function install(name) {
  const venv = join(home, name);
  const requirements = join(repository, `test/oldest/requirements/${name}.txt`);
  // The old versions have no wheels for a later Python.
  await uv("venv", "--python", "3.11", venv);
  await uv("pip", "install", "--no-deps", "--python", venv, "-r", requirements);
  return venv;
}

function venvOf(name) {
  if (!installed.has(name)) installed.set(name, install(name));
  return installed.get(name);
}

async function expectSound(root, env) {
  const { code, report, stdout, stderr } = await run(root, ["--jobs", "1"], env);
  expect(code, stdout + stderr).toBe(0);
  expect(new Set(report.gates.map(({ recall }) => recall))).toEqual(new Set([1]));
}

const pandera = edited(example("pandera"), "schema.py", "pandera.pandas", "pandera");
const dbt = edited(example("dbt"), "models/schema.yml", /\s+arguments:/, "");
const jsonschema = configured(example("json-schema"), (_, validator) =>
  Object.assign(validator, { engine: "python", formats: "full" }),
);
const dbtAtModel = configured(dbt, (config, validator) => {
  validator.derive = true;
  config.gates = [];
});

test.each([
  ["dbt", "dbt", dbt],
  ["dbt at the model", "dbt", dbtAtModel],
  ["DuckDB", "small", example("duckdb-sql")],
  ["Frictionless", "small", example("frictionless")],
  ["Great Expectations", "great-expectations", example("great-expectations")],
  ["jsonschema", "small", jsonschema],
  ["pandera", "small", pandera],
  ["Soda 3", "soda3", soda3Example()],
  ["Soda 4", "soda4", example("soda")],
])("%s", async (_tool, name, files) =>
  expectSound(folder(files), { VIRTUAL_ENV: await venvOf(name) }),
);

test.each([
  ["pandas", "pandera"],
  ["polars", "pandera.polars"],
])("pandera 0.20 names a missing column and a failed check on %s", async (_library, module) => {
  const schema = `import ${module} as pa\nschema = pa.DataFrameSchema({"n": pa.Column(int, pa.Check.ge(1))}, strict=True)\n`;
  const interpreter = await venvOf("pandera-0.20");
  const call = await caller({ preset: "pandera", schema: "s.py", interpreter }, { "s.py": schema });
  expect(brief(await call({ "a.csv": "n\n1\n0\n" }))).toEqual(["greater_than_or_equal_to n 2"]);
  expect(brief(await call({ "a.csv": "n,m\n1,1\n" }))).toEqual(["column_in_schema m"]);
  expect(brief(await call({ "a.csv": "m\n1\n" }))).toContain("column_in_dataframe n");
});

test("before pandera 0.28, str_length(2) is a minimum", async () => {
  const env = { VIRTUAL_ENV: await venvOf("pandera-0.20") };
  vi.stubEnv("VIRTUAL_ENV", env.VIRTUAL_ENV);
  const { root, pairs } = await initOf({
    "a.csv": "code\nab\nbc\ncde\nde\nef\n",
    "s.py":
      'import pandera as pa\nschema = pa.DataFrameSchema({"code": pa.Column(str, pa.Check.str_length(2))})\n',
  });
  vi.unstubAllEnvs();
  expect(Object.values(pairs).filter((pair) => pair.endsWith("str_length"))).toEqual([
    "too-short str_length",
  ]);
  await expectSound(root, env);
});

test("ajv and zod", async () => {
  const project = folder({ "package.json": "{}" });
  const packages = ["ajv@8.0.0", "ajv-formats@2.0.0", "zod@3.0.0"];
  await execute("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", ...packages], {
    cwd: project,
  });
  const loan = `import * as z from "zod";
export const Loan = z.object({ member: z.number(), days: z.number().max(28) });
`;
  const zod = configured({ ...example("zod"), "loan.ts": loan }, (config) => {
    config.gates = config.gates.filter(({ id }) => /member|days/.test(id));
  });
  for (const files of [example("json-schema"), zod]) {
    const root = folder(files);
    symlinkSync(join(project, "node_modules"), join(root, "node_modules"));
    await expectSound(root);
  }
});
