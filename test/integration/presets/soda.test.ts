import { readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { initOf } from "../../init/support.js";
import { folder } from "../../support/project.js";
import { python, soda3Python } from "../../support/tools.js";
import {
  brief,
  caller,
  configured,
  edited,
  example,
  expectControlFailed,
  expectWarmEqualsCold,
  measured,
  soda3Example,
} from "./support.js";

const birds = example("soda");
const birds3 = soda3Example({ interpreter: soda3Python });

describe.each([
  {
    version: 4,
    sound: birds,
    file: "contract.yml",
    warn: ["- duplicate:", "- duplicate:\n          threshold: { level: warn, must_be: 0 }"],
    loose: ["- missing:", "- missing:\n          threshold: { must_be_less_than: 3 }"],
    broken: ["name: species", "name: speceis"],
  },
  {
    version: 3,
    sound: birds3,
    file: "checks.yml",
    warn: ["duplicate_count(id) = 0", "duplicate_count(id):\n      warn: when > 0"],
    loose: ["missing_count(species) = 0", "missing_count(species) < 3"],
    broken: ["missing_count(species)", "missing_count(speceis)"],
  },
])("Soda $version", ({ sound, file, warn, loose, broken }) => {
  test("measures 1 on every gate", async () => {
    const { code, recalls, stderr } = await measured(sound);
    expect(recalls, stderr).toEqual({ "id-unique": 1, "species-known": 1, "species-present": 1 });
    expect(code).toBe(0);
  });

  test("tells a warning from a failure, and is blind under a loose threshold", async () => {
    const { code, recalls, reasons } = await measured(
      edited(edited(sound, file, ...warn), file, ...loose),
    );
    expect([code, recalls]).toEqual([
      1,
      { "id-unique": 0, "species-known": 1, "species-present": 0 },
    ]);
    expect([reasons("id-unique"), reasons("species-present")]).toEqual([
      ["unenforced"],
      ["silent"],
    ]);
  });

  test("is withheld when a check is broken", async () => {
    expectControlFailed(await measured(edited(sound, file, ...broken)), /speceis/);
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(sound));
});

const data = { "data/raw [1].csv": "id;n;k\n1;1;1\n2;2;1\n", "data/kinds.jsonl": '{"k":1}\n' };
const bad = { "raw [1].csv": "id;n;k\n1;0;1\n1;0;2\n3;3;1\n" };
const tables = { things: { file: "raw [1].csv", read: { delim: ";" } }, kinds: "kinds.jsonl" };

test("Soda 3 names each claim as the docs page does, and writes no settings into the home folder", async () => {
  const home = folder();
  vi.stubEnv("HOME", home);
  const claims = `checks for things:
  - duplicate_count(id, n) = 0
  - min(n) >= \${least}
  - row_count = 2
  - avg(n) > -1
  - values in (k) must exist in kinds (k)
  - failed rows:
      fail condition: n = 3
  - schema:
      fail:
        when forbidden column present: [extra]
`;
  const settings = { preset: "soda", interpreter: soda3Python, tables, variables: { least: 1 } };
  const call = await caller(settings, { ...data, "checks.yml": claims });
  expect(brief(await call())).toEqual([]);
  expect(brief(await call({ "raw [1].csv": "id;n;k\n" }))).toContain("row_count");
  expect(brief(await call(bad))).toEqual([
    "failed_rows",
    "row_count",
    "duplicate_count id,n",
    "reference k",
    "min n",
  ]);
  expect(brief(await call({ "raw [1].csv": "id;n;k;extra\n1;1;1;1\n2;2;1;1\n" }))).toEqual([
    "schema",
  ]);
  const broken = await caller(settings, {
    ...data,
    "checks.yml": "checks for things:\n  - row_count > 0\n - [",
  });
  expect(brief(await broken())).toMatch(/^crash: .*checks.yml, line \d: YAML syntax error/);
  vi.unstubAllEnvs();
  expect(readdirSync(home)).toEqual([]);
});

test("Soda 3 catches the defect that init makes for equal row counts", async () => {
  const table = "id\n1\n2\n3\n4\n5\n";
  const files = {
    "checks.yml": "checks for a:\n  - row_count same as b\n",
    "data/a.csv": table,
    "data/b.csv": table,
  };
  const { text } = await initOf(files);
  const written = configured({ ...files, "gatespike.yaml": text }, (_, validator) => {
    validator.interpreter = soda3Python;
  });
  expect(await measured(written)).toMatchObject({ code: 0, recalls: { "a-unchanged": 1 } });
});

test("Soda 4 names each claim as the docs page does, for a dataset in any warehouse", async () => {
  const contract = `dataset: warehouse/shop/public/things
variables: { least: { default: 0 } }
columns:
  - name: id
  - name: n
    checks:
      - invalid: { valid_min: -1 }
      - aggregate: { function: min, threshold: { must_be_greater_than_or_equal: "\${var.least}" } }
  - name: k
    checks:
      - invalid: { valid_reference_data: { dataset: warehouse/shop/public/kinds, column: k } }
checks:
  - schema:
  - duplicate: { columns: [id, n] }
  - row_count: { threshold: { must_be: 2 } }
  - failed_rows: { expression: n = 3 }
`;
  const settings = { preset: "soda", interpreter: python, tables, variables: { least: 1 } };
  const call = await caller(settings, { ...data, "contract.yml": contract });
  expect(brief(await call())).toEqual([]);
  expect(brief(await call({ "raw [1].csv": "id;n;k\n" }))).toContain("row_count");
  const answer = await call(bad);
  expect(brief(answer)).toEqual([
    "failed_rows",
    "row_count",
    "duplicate id,n",
    "invalid k",
    "aggregate n",
  ]);
  expect(answer.blockers[0].file).toBe("raw [1].csv");
  expect(brief(await call({ "raw [1].csv": "id;n;k;extra\n1;1;1;1\n2;2;1;1\n" }))).toEqual([
    "schema",
  ]);
});

test("a checks file in an environment with Soda 4 gives the line that installs Soda 3", async () => {
  const { code, stderr } = await measured(
    configured(birds3, (_, validator) => (validator.interpreter = python)),
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining("soda-core-duckdb")]);
});
