import { expect, test } from "vitest";
import { Commands } from "../../src/init/command/find.js";
import { Folder } from "../../src/init/folder.js";
import { codeOf, follow } from "../../src/validators/command/follow.js";
import { ordersCsv } from "../support/orders.js";
import { folder, gatespike, read, run } from "../support/project.js";
import { initOf } from "./support.js";

const reads = 'assert open("data/orders.csv").read()\n';
const workflow = (steps, job = {}) => ({
  ".github/workflows/ci.yml": {
    on: "push",
    jobs: { one: { ...job, steps: steps.map((one) => (one.run ? one : { run: one })) } },
  },
});
const scripts = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });
const best = (files) =>
  new Commands(new Folder(folder({ "data/orders.csv": "id\n1\n", ...files })), [
    "data/orders.csv",
  ]).best();
const dbt = (target) => ({
  ...workflow(["dbt seed\ndbt run", "dbt test"]),
  "profiles.yml": { shop: { target: "ci", outputs: { ci: target } } },
});
const dbtBesideWarehouse = (step, more = {}) => ({
  ...workflow([step]),
  "profiles.yml": {
    shop: { target: "ci", outputs: { ci: { type: "duckdb" }, prod: { type: "postgres" } } },
  },
  ...more,
});

test.each([
  [
    "the step that mentions the data",
    {
      ...workflow(["pip install -e .", "pytest unit", "python check.py"]),
      "unit/test_a.py": "",
      "check.py": reads,
    },
    { command: "python check.py", from: ".github/workflows/ci.yml", mentions: "data/orders.csv" },
  ],
  [
    "a line of a longer step, where cd has led",
    {
      ...workflow(["# first\npip install x && cd tools\npython \\\n  check.py | tee log"]),
      "tools/check.py": reads,
    },
    { command: "python check.py", cwd: "tools" },
  ],
  [
    "a job's folder and its plain variables",
    {
      ...workflow([{ run: "pytest", env: { STRICT: 1, URL: `\${{ secrets.URL }}` } }], {
        defaults: { run: { "working-directory": "./qa" } },
      }),
      "qa/test_a.py": reads,
    },
    { command: "pytest", cwd: "qa", env: { STRICT: "1" } },
  ],
  [
    "a script by what it runs",
    {
      ...scripts({ test: "eslint .", "check:all": "npm run rows", rows: "node verify.js" }),
      "verify.js": reads,
    },
    { command: "npm run check:all", from: "package.json" },
  ],
  [
    "a target by its recipe",
    { Makefile: "PY := python3\ncheck: rows\nrows:\n\t@$(PY) validate.py\n", "validate.py": reads },
    { command: "make check" },
  ],
  [
    "the check alone, from a target that installs",
    { Makefile: "test: deps rows\ndeps:\n\tpip install x\nrows:\n\tpytest\n" },
    { command: "make rows" },
  ],
  [
    "what tox would run",
    { ...workflow(["tox"]), "tox.ini": "[testenv]\ncommands =\n  pytest {posargs:-q}\n" },
    { command: "pytest -q", from: "tox.ini" },
  ],
  [
    "a hook with its files",
    {
      ".pre-commit-config.yaml": {
        repos: [{ repo: "local", hooks: [{ id: "a", entry: "python lint.py", files: "\\.csv$" }] }],
      },
      "lint.py": "pass",
    },
    { command: "python lint.py data/orders.csv" },
  ],
  [
    "a script behind node --run",
    {
      ...workflow(["node --run rows"]),
      ...scripts({ rows: "node verify.js" }),
      "verify.js": reads,
    },
    { command: "node --run rows" },
  ],
  [
    "a checker behind xargs",
    workflow(["find data | xargs -n 1 csvlint"]),
    { command: "find data | xargs -n 1 csvlint" },
  ],
  [
    "GitLab's script",
    {
      ".gitlab-ci.yml": {
        data: { before_script: ["pytest"], script: ["frictionless validate data/orders.csv"] },
      },
    },
    { command: "frictionless validate data/orders.csv" },
  ],
  [
    "pytest's files, beside a workflow that does not parse",
    { ".github/workflows/ci.yml": "a: [", "tests/test_a.py": reads },
    { command: "pytest", from: "tests/test_a.py" },
  ],
  [
    "all the steps of dbt on DuckDB",
    dbt({ type: "duckdb", path: "a.duckdb" }),
    { command: "dbt seed && dbt run && dbt test" },
  ],
  [
    "dbt on a DuckDB target that is named",
    dbtBesideWarehouse({ run: "dbt build --target=ci", env: { DBT_PROFILES_DIR: "." } }),
    { command: "dbt build --target=ci" },
  ],
])("it finds %s", (_name, files, expected) => {
  expect(best(files)).toMatchObject(expected);
});

test.each([
  ["a loader", { ...workflow(["python load_orders.py"]), "load_orders.py": reads }],
  [
    "a check that writes to a database",
    { ...workflow(["python check.py"]), "check.py": `${reads}frame.to_sql("a")` },
  ],
  ["a health check", { ...scripts({ check: "node health-check.js" }), "health-check.js": reads }],
  [
    "a check that calls out",
    { ...workflow(["python check.py"]), "check.py": `${reads}requests.get(url)` },
  ],
  [
    "a test script that deploys",
    scripts({ test: "npm run ship", ship: "aws s3 cp data/orders.csv s3://a" }),
  ],
  [
    "a step that cannot fail, or needs CI's values",
    workflow(["pytest || true", "pytest $FILES", "if true; then\npytest\nfi"]),
  ],
  ["dbt on a warehouse", dbt({ type: "postgres" })],
  ["dbt with --target=prod", dbtBesideWarehouse("dbt build --target=prod")],
  ["dbt with other profiles", dbtBesideWarehouse("dbt build --profiles-dir=deploy")],
  ["dbt behind a variable", dbtBesideWarehouse("DBT_TARGET=prod dbt build")],
  [
    "dbt with a step's variable",
    dbtBesideWarehouse({ run: "dbt build", env: { DBT_PROFILES_DIR: "deploy" } }),
  ],
  [
    "dbt with a Makefile's variable",
    dbtBesideWarehouse("make test", {
      Makefile: "export DBT_TARGET := prod\ntest:\n\tdbt build\n",
    }),
  ],
])("it never proposes %s", (_name, files) => {
  expect(best(files)).toBeUndefined();
});

test("a command is followed to the files that count in its identity", () => {
  const root = folder({
    ...scripts({ test: "pytest" }),
    "tests/test_a.py": "import rules\n",
    "rules.py": "",
    "other.py": "",
  });
  const { steps, files } = follow("npm test", root);
  expect([...files, ...steps.flatMap(codeOf)].map((path) => path.slice(root.length + 1))).toEqual([
    "package.json",
    "tests/test_a.py",
    "rules.py",
  ]);
});

test("a definition gets confirmWith, and the command is not run", async () => {
  const { config, root } = await initOf({
    ...workflow(["sh check.sh"]),
    "check.sh": "touch ran\npytest\n",
    "quiz.json": '[{"id": 1}, {"id": 2}]',
    "schema.json": '{"type": "object", "required": ["id"], "properties": {"id": {}}}',
  });
  expect(Object.values(config.validators)).toMatchObject([{ confirmWith: "sh check.sh" }]);
  expect(() => read(root, "ran")).toThrow();
});

test.skipIf(process.platform === "win32")(
  "with no definitions, survey --write gives the command its gates",
  async () => {
    const root = folder({
      ...workflow(["sh check.sh"]),
      "check.sh": "if grep -q ,, data/orders.csv; then echo 'empty status'; exit 1; fi\n",
      "data/orders.csv": ordersCsv(12),
    });
    expect((await gatespike(root, ["init"])).stdout).toMatch(
      /`sh check.sh`, from .github[\s\S]*survey --write/,
    );
    expect((await run(root)).stderr).toContain("survey --write");
    await gatespike(root, ["survey", "--write", "--budget", "30"]);
    const { report } = await run(root);
    expect(report.gates).toMatchObject([{ validator: "check", recall: 1 }]);
  },
);

test("with no configuration and no command, a survey takes the check that CI runs", async () => {
  const root = folder({
    ...workflow(["sh check.sh"]),
    "check.sh": "if grep -q ,, data/orders.csv; then echo 'empty status'; exit 1; fi\n",
    "data/orders.csv": ordersCsv(12),
  });
  const { code, stdout, stderr } = await gatespike(root, ["survey", "--budget", "30"]);
  expect([code, stdout + stderr]).toEqual([0, expect.stringContaining("sh check.sh")]);
  expect(JSON.parse(read(root, "gatespike-out/survey.json")).cells).toContainEqual(
    expect.objectContaining({ field: "status", defect: "missing-value", result: "caught" }),
  );
});
