import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isOlder } from "../../../src/validators/presets/oldest.js";
import { harbour, harbourConfig } from "../../support/databases.mjs";
import { folder, run } from "../../support/project.js";
import { python, toolsEnv } from "../../support/tools.js";
import { configured, example } from "./support.js";

/** Python finds a distribution's version in the first such folder on its path. */
const claiming = (name, version) =>
  folder({
    [`${name.replaceAll("-", "_")}-${version}.dist-info/METADATA`]: `Name: ${name}\nVersion: ${version}\n`,
  });

const withPython = configured(example("json-schema"), (_, validator) => {
  validator.engine = "python";
});

test.each([
  ["dbt", "dbt-core", "1.7.19", "1.8"],
  ["dbt", "dbt-duckdb", "1.7.5", "1.8"],
  ["duckdb-sql", "duckdb", "1.1.3", "1.2"],
  ["frictionless", "frictionless", "4.40.8", "5.0"],
  ["great-expectations", "great-expectations", "0.18.22", "1.0"],
  ["json-schema", "jsonschema", "4.9.1", "4.18"],
  ["pandera", "pandera", "0.9.0", "0.18"],
  ["soda", "soda-core", "3.5.6", "4.0"],
])("%s refuses %s %s before any call", async (preset, name, version, oldest) => {
  const root = folder(preset === "json-schema" ? withPython : example(preset));
  const { code, stderr } = await run(root, [], {
    ...toolsEnv,
    PYTHONPATH: claiming(name, version),
  });
  expect(stderr.replace(/\s+/g, " ")).toMatch(
    `needs ${name} ${oldest} or later, and found ${version}. Upgrade it, or measure this version through its own command: gatespike survey`,
  );
  expect(code).toBe(2);
});

test("an old Soda is refused on a database too", async () => {
  const corruptor = { use: "missing-value", table: "trips", field: "boat_id", expect: "missing" };
  const root = folder({
    "gatespike.yaml": harbourConfig({ path: "harbour.duckdb" }, [{ id: "boat", corruptor }], {
      preset: "soda",
    }),
    "contract.yml": { dataset: "port/main/trips", columns: [] },
  });
  const create =
    "import duckdb, sys; duckdb.connect('harbour.duckdb').execute(sys.argv[1]).close()";
  execFileSync(python, ["-c", create, harbour], { cwd: root });
  const env = { ...toolsEnv, PYTHONPATH: claiming("soda-core", "3.5.6") };
  expect(await run(root, [], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs soda-core 4.0 or later"),
  });
});

test("zod 2 is refused", async () => {
  const root = folder({
    ...example("zod"),
    "node_modules/zod/package.json": '{"version":"2.0.0"}',
  });
  expect(await run(root)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs zod 3.0 or later"),
  });
});

test("an old qsv is refused", async () => {
  const files = configured(example("qsv"), (_, validator) => {
    validator.program = "./old-qsv";
  });
  const root = folder({ ...files, "old-qsv": "#!/bin/sh\necho qsv 0.50.0\n" });
  chmodSync(join(root, "old-qsv"), 0o755);
  expect(await run(root)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/needs qsv \S+ or later, and found 0.50.0/),
  });
});

test.each([
  ["1.10.0", "1.8", false],
  ["1.8.0rc1", "1.8", false],
  ["2", "1.8", false],
  ["3.0.9", "3.0.14", true],
])("%s against %s", (version, oldest, older) => expect(isOlder(version, oldest)).toBe(older));
