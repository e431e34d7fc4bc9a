import { expect, test } from "vitest";
import { parse } from "yaml";
import { folder, gatespike, read, run, write } from "../support/project.js";
import { python, toolsEnv } from "../support/tools.js";

const once = { version: 1, densities: [0.25], instances: 1 };

test("check notices an edit to what a Python validator imports, early, late or by path", async () => {
  const modules = { "lib/__init__.py": "", "lib/early.py": "", "late.py": "", "by_path.py": "" };
  const root = folder({
    ...modules,
    "unused.py": "",
    "data.csv": "id,name\n1,a\n2,b\n3,c\n4,d\n",
    "checks.py": `import csv, importlib.util, yaml, lib.early
spec = importlib.util.spec_from_file_location("other", "by_path.py")
spec.loader.exec_module(importlib.util.module_from_spec(spec))
def check(corpus):
    if all(row["name"] for row in csv.DictReader(open(corpus))):
        return []
    import late
    return [{"code": "EMPTY"}]
`,
    "gatespike.yaml": {
      ...once,
      corpora: { names: { path: "data.csv" } },
      validators: { checks: { python: "checks.py", interpreter: python } },
      gates: [{ id: "name", corruptor: { use: "missing-value", field: "name", expect: "EMPTY" } }],
    },
  });
  const { out } = await run(root);
  const { loaded } = JSON.parse(read(out, "manifest.json")).subject.validators.checks;
  expect(Object.keys(loaded)).toEqual(Object.keys(modules).sort());
  write(root, { "unused.py": "x = 1" });
  expect((await gatespike(root, ["check", out])).code).toBe(0);
  write(root, { "late.py": "x = 1" });
  expect((await gatespike(root, ["check", out])).code).toBe(4);
});

test("a dbt test that warns on the accepted data can be set aside, with the lines that the run prints", async () => {
  const warns = { not_null: { config: { severity: "warn" } } };
  const columns = [
    { name: "id", data_tests: ["not_null"] },
    { name: "note", data_tests: [warns] },
  ];
  const config = (setAside?) => ({
    ...once,
    corpora: { loans: { path: "." } },
    validators: { dbt: { preset: "dbt", setAside } },
    gates: [
      {
        id: "id",
        corruptor: {
          use: "missing-value",
          file: "seeds/loans.csv",
          field: "id",
          expect: "not_null",
        },
      },
    ],
  });
  const root = folder({
    "dbt_project.yml": { name: "library", profile: "library" },
    "seeds/loans.csv": "id,note\n1,ok\n2,\n3,ok\n4,ok\n",
    "seeds/schema.yml": { seeds: [{ name: "loans", columns }] },
    "gatespike.yaml": config(),
  });
  const withheld = await run(root, ["--jobs", "1"], toolsEnv);
  expect(withheld.code).toBe(3);
  const { setAside } = parse(/^ *setAside:\n.*/m.exec(withheld.stdout)[0]);
  write(root, { "gatespike.yaml": config(setAside) });
  const { gate, stdout } = await run(root, ["--jobs", "1"], toolsEnv);
  expect([gate("id").recall, stdout]).toEqual([1, expect.stringContaining("not_null on note")]);
});
