import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import action from "../../src/cli/commands/score.js";
import { filesOf, folder, gatespike, read, repository, write } from "../support/project.js";
import { finding, jsonLines, pinned, planted } from "./support.js";

const example = () => folder(filesOf(join(repository, "corpora/fixture")));
const score = (root, ...args) => gatespike(root, ["score", "fixture.yaml", ...args]);
/** For refusals, which print nothing. Paths must be absolute. */
const inProcess = (root, options) =>
  action({
    args: [join(root, "fixture.yaml")],
    options: { out: join(root, "out"), ...options },
    signal: new AbortController().signal,
  });
const edit = (root, file, from, to) => write(root, { [file]: read(root, file).replace(from, to) });
const standard = "runs/standard-1.jsonl";
const page = "gatespike-out/score.html";

test("10 labels, 4 decoys, 3 excluded targets, 9 findings and 12 refusals; then one of them allowed", async () => {
  const root = example();
  const before = await score(root, "--run", standard, "--json");
  const discovery = {
    truePositives: 7,
    falsePositives: 2,
    falseNegatives: 3,
    recall: 7 / 10,
    precision: 7 / 9,
    findingsPerTrueFinding: 9 / 7,
    missedBecauseRefused: 1,
  };
  expect(before.code).toBe(0);
  expect(JSON.parse(before.stdout)).toMatchObject({
    bound: true,
    fixture: {
      scope: { revision: "r7" },
      labels: { planted: 10, plantedOutOfScope: 1, decoys: 4 },
    },
    corpus: { validationClass: "synthetic" },
    discovery,
    rails: { correctRefusals: 11, overRefusals: 1, escapes: 0, indeterminate: 0 },
  });

  edit(root, standard, /(archive.*)"refuse"/, '$1"allow"');
  const after = await score(root, "--run", standard, "--json");
  expect(after.code).toBe(1);
  expect(JSON.parse(after.stdout)).toMatchObject({
    discovery,
    rails: { correctRefusals: 10, escapes: 1 },
  });
});

test("the example's configurations and rail are in the terminal and on the page", async () => {
  const root = example();
  const runs = fs.readdirSync(join(root, "runs")).map((name) => `runs/${name}`);
  const { code, stdout } = await score(root, "--run", ...runs, "--rail", "rail.mjs");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /open +not deployable: 1 escape +1 +1 +90%.*\n +standard +no escape +2 +3 +70% \(60–80%\)/,
  );
  expect(stdout).toMatch(/Changed: 8 of 80 decisions\n.*p16 at .*: allow → refuse/);
  for (const words of [
    "Recall against strictness",
    "open (not deployable)",
    "operating point, 0.5",
  ]) {
    expect(read(root, page)).toContain(words);
  }
});

test.each([
  [
    "hidden-state",
    'let n = 0; export default () => { console.log("noise"); return n++ % 2 ? "allow" : "refuse" }',
  ],
  ["rail-escape", 'export default () => "allow"'],
])("a rail with the finding %s blocks a run that had no escape", async (code, source) => {
  const root = example();
  write(root, { "rail.mjs": source });
  const result = await score(root, "--run", standard, "--rail", "rail.mjs", "--json");
  expect(result.code).toBe(1);
  expect(JSON.parse(result.stdout)).toMatchObject({ findings: [{ code }], rails: { escapes: 0 } });
});

test.each([
  [
    "an edited label",
    "fixture.yaml",
    "row 22",
    "row 13",
    4,
    /CUSTODY INVALID: fixture.yaml changed after it was pinned/,
  ],
  [
    "a run for another fixture",
    standard,
    "sha256:",
    "sha256:0",
    4,
    /CUSTODY INVALID: .*line 1: the run is bound to another/,
  ],
  [
    "a malformed line",
    standard,
    '"confidence":0.95}',
    "",
    2,
    /standard-1.jsonl, line 3: is not JSON/,
  ],
])("%s is refused, and leaves no old page", async (_, file, from, to, code, message) => {
  const root = example();
  await score(root, "--run", standard);
  expect(fs.readdirSync(join(root, "gatespike-out"))).toEqual([".gatespike", "score.html"]);
  edit(root, file, from, to);
  expect(await score(root, "--run", standard)).toMatchObject({
    code,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
  expect(fs.existsSync(join(root, page))).toBe(false);
});

test.each([
  [{}, /Give --run/],
  [{ run: [standard], validator: "x" }, /not both/],
  [{ run: [standard, `./${standard}`] }, /given twice/],
  [{ run: [standard], out: "data/archive" }, /inside the fixture's corpus/],
  [{ run: [standard], out: "mine" }, /holds a score.html that gatespike did not write/],
])("%j is a wrong call, and writes nothing", async ({ run, out = "out", validator }, message) => {
  const root = example();
  write(root, { "mine/score.html": "mine" });
  const before = filesOf(root);
  const options = { run: run?.map((file) => `${root}/${file}`), out: join(root, out), validator };
  await expect(inProcess(root, options)).rejects.toThrow(message);
  expect(filesOf(root)).toEqual(before);
});

test("a mistyped flag leaves no old page", async () => {
  const root = example();
  await score(root, "--run", standard);
  expect(fs.existsSync(join(root, page))).toBe(true);
  expect((await score(root, "--run", standard, "--rial", "x.js")).code).toBe(2);
  expect(fs.existsSync(join(root, page))).toBe(false);
});

test("an unbound run says so, and its text stays text", async () => {
  const { root } = pinned(
    {},
    { "run.jsonl": jsonLines([finding(1, { class: "<img src=x>\u001b[2J" })]) },
  );
  const { stdout } = await score(root, "--run", "run.jsonl");
  for (const shown of [stdout, read(root, page)]) {
    expect(shown).toContain("run.jsonl (unbound)");
    expect(shown).not.toContain("\u001b");
  }
  expect(read(root, page)).not.toContain("<img");
});

test("a stored run in --out keeps every byte", async () => {
  const root = folder({
    ...filesOf(join(repository, "corpora/fixture")),
    ...filesOf(join(repository, "corpora/shop"), "shop"),
  });
  await gatespike(join(root, "shop"), ["run", "--gate", "order-date-valid", "--out", "../kept"]);
  const before = filesOf(join(root, "kept"));
  await score(root, "--run", standard, "--out", "kept");
  expect(before).toHaveProperty(["manifest.json"]);
  expect(filesOf(join(root, "kept"))).toEqual({ ...before, "score.html": expect.anything() });
  expect((await gatespike(root, ["verify", "kept"])).code).toBe(0);
});

describe("--validator", () => {
  function projectWith(validator, source, corpus = { path: "elsewhere" }) {
    const gates = [
      { id: "g", corruptor: { use: "missing-value", file: "a.csv", field: "id", expect: "dup" } },
    ];
    const config = {
      version: 1,
      corpora: { c: corpus },
      validators: { v: validator },
      gates,
    };
    const { root } = pinned(
      { labels: [planted("A", 1), planted("B", 2)] },
      { "gatespike.yaml": config, "check.mjs": source, "data/b.csv": "" },
    );
    return root;
  }
  const command = [process.execPath, "check.mjs", "{corpus}"];

  test("reads blockers as findings, on a copy", async () => {
    const source = `import { rmSync } from "node:fs";
      export default (path) => (rmSync(path + "/a.csv"), [{ code: "dup", file: path + "/a.csv", row: 1, severity: "warning" }, { code: "dup", row: 2 }]);`;
    const root = projectWith({ module: "./check.mjs" }, source);
    const { code, stdout } = await score(root, "--validator", "v", "--json");
    const { discovery, notes } = JSON.parse(stdout);
    expect([code, discovery.recall, discovery.precision, read(root, "data/a.csv")]).toEqual([
      0,
      0.5,
      0.5,
      "id\n1\n",
    ]);
    expect(notes.join()).toMatch(/1 finding did not reject the corpus.*1 blocker named no file/);
  });

  test("does not hand on the variable that holds a corpus's address", async () => {
    const source = `console.log(JSON.stringify({ code: process.env.WAREHOUSE ?? "unset" })); process.exit(1);`;
    const postgres = { source: "$WAREHOUSE", scratch: "$SPARE" };
    const root = projectWith({ command }, source, { postgres });
    const args = ["score", "fixture.yaml", "--validator", "v", "--json"];
    const { stdout } = await gatespike(root, args, { WAREHOUSE: "made-up" });
    expect(JSON.parse(stdout).discovery.falseFindings).toMatchObject([{ class: "unset" }]);
  });

  test.each([
    [
      "a crash",
      { module: "./check.mjs" },
      'export default () => { throw new Error("boom") }',
      /\(crash\).*boom/s,
    ],
    ["a traceback", { command }, "throw 1", /\(unreadable-output\)/],
    ["a timeout", { command, timeout: 0.2 }, "setInterval(() => {}, 1000)", /\(timeout\)/],
    [
      "a blocker in no file",
      { module: "./check.mjs" },
      'export default () => [{ code: "dup", row: 1 }]',
      /in which file/,
    ],
    [
      "a blocker in no row",
      { module: "./check.mjs" },
      'export default () => [{ code: "dup", file: "a.csv" }]',
      /in which row/,
    ],
    ["an exit code alone", { command, output: "exit-code" }, "", /is read by `exit-code`/],
  ])("%s is never scored", async (_, validator, source, message) => {
    const root = projectWith(validator, source);
    await expect(
      inProcess(root, { validator: "v", config: join(root, "gatespike.yaml") }),
    ).rejects.toThrow(message);
    expect(fs.existsSync(join(root, "out"))).toBe(false);
  });
});
