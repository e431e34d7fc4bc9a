import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ordersCsv, ordersProject } from "../support/orders.js";
import { filesOf, gatespike, read, run, write } from "../support/project.js";
import { validatorWith } from "../support/validators.js";

const small = { densities: [0.25], instances: 1 };
const rule = (condition) => `export const isBad = (line) => ${condition};\n`;
const sound = rule('line.includes(",,")');

describe("a module that the validator imports", () => {
  // The .cjs file is called in a real host, which is what sees the imports.
  const checks = `const fs = require("node:fs");
    module.exports = async (corpus) => {
      const { isBad } = await import("./lib/rule.mjs");
      const found = fs.readFileSync(corpus + "/orders.csv", "utf8").split("\\n").filter(isBad);
      return found.map(() => ({ code: "EMPTY" }));
    };`;
  let root;
  const withRule = async (text, step) => {
    write(root, { "lib/rule.mjs": text });
    return step().finally(() => write(root, { "lib/rule.mjs": sound }));
  };
  const blind = (step) => withRule(rule("false"), step);
  const flags = ["--jobs", "1"];

  beforeAll(async () => {
    root = ordersProject(
      { ...small, validators: { checks: { module: "./checks.cjs" } } },
      { "checks.cjs": checks, "lib/rule.mjs": sound, "data/orders.csv": ordersCsv(4) },
    );
    expect((await run(root, [...flags, "--cache", "cache"])).code).toBe(0);
  });

  test("is compared by check, and a file that was not loaded is not", async () => {
    write(root, { "lib/other.mjs": "" });
    const passed = await gatespike(root, ["check", "gatespike-out"]);
    expect([passed.code, passed.stderr]).toEqual([0, expect.stringContaining("lib/rule.mjs")]);
    const refused = await blind(() => gatespike(root, ["check", "gatespike-out"]));
    expect([refused.code, refused.stderr]).toEqual([4, expect.stringContaining("lib/rule.mjs")]);
  });

  test("is compared by --cache", async () => {
    const cached = () => run(root, [...flags, "--cache", "cache", "--out", "cached"]);
    expect((await cached()).stderr).toContain("replayed 1 more");
    const { stderr, gate } = await blind(cached);
    expect([gate("status").recall, stderr]).toEqual([
      0,
      expect.stringContaining("replayed 0 more"),
    ]);
  });

  test("is compared by merge", async () => {
    const shard = (index, out) => run(root, [...flags, "--shard", `${index}/2`, "--out", out]);
    await shard(1, "one");
    await shard(2, "two");
    await blind(() => shard(2, "other"));
    const merge = (second) => gatespike(root, ["merge", "one", second, "--out", "merged"]);
    const refused = await merge("other");
    expect([refused.code, refused.stderr]).toEqual([4, expect.stringContaining("lib/rule.mjs")]);
    expect((await merge("two")).code).toBe(0);
    expect((await blind(() => gatespike(root, ["check", "merged"]))).code).toBe(4);
  });

  test("is compared by --resume", async () => {
    const { subject } = JSON.parse(read(root, "gatespike-out/manifest.json"));
    const { loaded, ...identity } = subject.validators.checks;
    const head = {
      tool: "gatespike",
      format: 1,
      subject: { ...subject, validators: { checks: identity } },
    };
    const answers = read(root, "gatespike-out/answers.jsonl").replace(/.*\n/, "");
    const lines = [head, { validator: "checks", loaded }].map((line) => JSON.stringify(line));
    write(root, { "gatespike-out/journal.jsonl": `${lines.join("\n")}\n${answers}` });
    const resume = () => run(root, [...flags, "--resume"]);
    const refused = await blind(resume);
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("lib/rule.mjs")]);
    expect(await resume()).toMatchObject({ code: 0, stderr: expect.stringContaining("Resuming") });
  });
});

test.each(["checks.mjs", "checks.ts"])(
  "%s: modules of every kind are seen, late ones too, but no installed package",
  async (file) => {
    const text =
      'import "./a.mjs"; import "./b.cjs"; export default async () => (await import("./late.mjs"), []);';
    const { validator, call } = await validatorWith(
      { module: file },
      {
        [file]: text,
        "a.mjs": 'import "tiny";',
        "b.cjs": 'require("./limits.json");',
        "limits.json": "{}",
        "late.mjs": "export {};",
        "node_modules/tiny/index.js": "",
      },
    );
    await validator.identity();
    await call({}, { keepPrinted: true });
    expect(Object.keys(validator.watch.loaded())).toEqual([
      "a.mjs",
      "b.cjs",
      "late.mjs",
      "limits.json",
    ]);
  },
);

describe("during a run", () => {
  const project = (step, files = {}) =>
    ordersProject(
      { ...small, validators: { checks: { command: "sh checks.sh {corpus} rules.txt seen.txt" } } },
      {
        "data/orders.csv": ordersCsv(8),
        "checks.sh": `date +%N > seen.txt\ngrep -q ,, "$1/orders.csv" || exit 0\n${step}\necho '{"code":"EMPTY"}'; exit 1\n`,
        "rules.txt": "strict",
        "seen.txt": "",
        ...files,
      },
    );

  test.each([
    ["checks.sh", "echo '#' >> checks.sh"],
    ["rules.txt", "echo lax > rules.txt"],
  ])("a change to %s stops it, and leaves nothing to resume", async (file, step) => {
    const { code, stderr, report, out } = await run(project(step));
    expect([code, report]).toEqual([2, undefined]);
    expect(stderr).toContain(`changed during the run (${file})`);
    expect(existsSync(join(out, "journal.jsonl"))).toBe(false);
  });

  test("an upgrade of the tool stops it, and leaves nothing in the cache", async () => {
    const preset = `export default { name: "tool", summary: "", install: "make", runtime: "node", prepare: () => ({
      program: "sh",
      versionArguments: ["-c", 'cat "$VERSION"'],
      byHand: () => [],
      check: async ({ run }) => (await run(["-c", 'echo 2.0 > "$VERSION"']), []),
    }) };`;
    const root = ordersProject(
      { ...small, validators: { checks: { preset: "./tool.mjs" } } },
      { "tool.mjs": preset, version: "1.0" },
    );
    const VERSION = join(root, "version");
    const { code, stderr } = await run(root, ["--cache", "cache"], { VERSION });
    expect([code, stderr]).toEqual([2, expect.stringContaining("the version of its tool")]);
    expect(Object.keys(filesOf(root)).filter((name) => /^cache.*json/.test(name))).toEqual([]);
  });

  test("a file that is only touched, or that every call writes, stops nothing", async () => {
    expect((await run(project("touch checks.sh rules.txt"))).code).toBe(0);
  });
});
