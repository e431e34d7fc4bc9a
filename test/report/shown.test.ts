// What reports show of a defect and of the corpus, from real runs.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { editWords } from "../../src/report/words/defects.js";
import { folder, gatespike, read, run } from "../support/project.js";
import { readers } from "./read.js";

const records = [
  { id: "secret-key", count: 7, note: null, choices: ["a", "b", "c"], turns: [{ text: "hi" }] },
  { id: "other-key", count: 8, note: "x", choices: ["d", "e", "f"], turns: [{ text: "ho" }] },
];
const jsonl = records.map((record) => `${JSON.stringify(record)}\n`).join("");
const silent = "export default () => [];";
const crashing = `import { readFileSync } from "node:fs";
export default (path) => {
  if (readFileSync(path + "/quiz.jsonl", "utf8").includes("null,\\"note")) throw new RangeError("secret-count");
  return [];
};`;

function project(corruptors, { checks = silent, files = {}, ...settings } = {}) {
  const gates = Object.entries<object>(corruptors).map(([id, corruptor]) => ({
    id,
    corruptor: { file: "quiz.jsonl", expect: "BAD", ...corruptor },
  }));
  return folder({
    "data/quiz.jsonl": jsonl,
    "checks.mjs": checks,
    "gatespike.yaml": {
      version: 1,
      densities: [1],
      instances: 1,
      corpora: { quiz: { path: "data" } },
      validators: { checks: { module: "./checks.mjs" } },
      gates,
      ...settings,
    },
    ...files,
  });
}

const setting = (field, value) => ({ use: "set-value", field, value });

test('0 differs from "0", and absent from null and from empty', async () => {
  const root = project({
    number: setting("count", 0),
    text: setting("count", "0"),
    empty: setting("count", ""),
    null: { use: "missing-value", field: "count" },
    absent: { use: "absent-key", field: "count" },
  });
  const { replays, stdout, out } = await run(root);
  const first = replays.filter(({ row }) => row === 1);
  const place = "quiz.jsonl row 1 (key secret-key), count: ";
  expect(Object.fromEntries(first.map((replay) => [replay.gate, editWords(replay)]))).toEqual({
    number: `${place}7 → 0`,
    text: `${place}7 → "0"`,
    empty: `${place}7 → (empty)`,
    null: `${place}7 → null`,
    absent: `${place}7 → (absent)`,
  });
  expect(stdout).toContain('count: 8 → "0"');
  expect(read(out, "report.html")).toContain("<del>7</del> → <ins>0</ins>");
  const shown = await gatespike(root, ["show", first.find(({ gate }) => gate === "null").defect]);
  expect(shown.stdout).toMatch(/before +7\n +after +null/);
  expect((await gatespike(root, ["verify"])).code).toBe(0);
});

test.each([false, true])(
  "a crash shows its exception and its key, unless redact is %s",
  async (redact) => {
    const root = project(
      { count: { use: "missing-value", field: "count" } },
      { checks: crashing, redact },
    );
    const { stdout, out, report, replays } = await run(root);
    const views = [stdout, ...Object.values(readers).map((view) => view({ report, replays }))];
    const files = readdirSync(out).map((name) => read(out, name));
    if (redact) expect([...views, ...files].join()).not.toMatch(/secret|other-key|beforeType/);
    else
      for (const view of views)
        expect(view).toMatch(
          /\(key other-key\)[\s\S]*RangeError: secret-count|RangeError: secret-count[\s\S]*\(key other-key\)/,
        );
    expect((await gatespike(root, ["verify"])).code).toBe(0);
  },
);

test("only data is unmeasured, and a defect in an item touches its list's items", async () => {
  const notData = ["LICENSE", ".gitkeep", "README.md", "load.py", "package.json", "q.schema.json"];
  const data = ["more.csv", "texts/one.md", "train.jsonl.gz"];
  const files = Object.fromEntries([...notData, ...data].map((name) => [`data/${name}`, ""]));
  const gates = {
    repeat: { use: "repeated-item", field: "choices" },
    first: { use: "missing-value", field: "turns.0.text" },
  };
  const [coverage] = (await run(project(gates, { files }))).report.coverage;
  expect(coverage.untouchedFiles).toEqual(data);
  expect(coverage.files[0].untouchedFields).toEqual(["id", "count", "note", "turns.*.text"]);
});

test('a corpus that is one table is never called "."', async () => {
  const files = { "parts/part-0.jsonl": jsonl, "parts/part-1.jsonl": jsonl };
  const gates = { count: { use: "missing-value", field: "count", file: "." } };
  const root = project(gates, { files, corpora: { quiz: { path: "parts" } } });
  const { stdout, report, replays } = await run(root);
  expect(report.gates[0].file).toBe(".");
  const views = Object.values(readers).map((view) => view({ report, replays }));
  for (const view of [stdout, (await gatespike(root, ["plan"])).stdout, ...views]) {
    expect(view).toContain("the table");
    expect(view).not.toMatch(/(file|in|with|Along|-) \.[ ,:]/);
  }
});

test("a staged gate whose one density holds all its defects has one interval", async () => {
  const rows = Array.from({ length: 12 }, (_, at) => `{"count":${at}}\n`).join("");
  const checks = crashing
    .replace('null,\\"note', "null")
    .replace(/throw .*/, 'return [{ code: "BAD" }];');
  const root = project(
    { count: { use: "missing-value", field: "count" } },
    { version: 2, checks, files: { "data/quiz.jsonl": rows + rows } },
  );
  const { report, replays } = await run(root);
  const [gate] = report.gates;
  expect(gate.arms[0].interval).not.toEqual(gate.interval);
  for (const view of Object.values(readers))
    expect(new Set(view({ report, replays }).match(/[\d.]+–100%/g)).size).toBe(1);
});
