import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  checks,
  checksWhere,
  ordersConfig,
  ordersCsv,
  ordersProject,
  statusGate,
  until,
} from "../support/orders.js";
import {
  filesOf,
  folder,
  gatespike,
  gatespikeProcess,
  read,
  run,
  runProcess,
  start,
  write,
} from "../support/project.js";
import { isRunning } from "../support/validators.js";

const hanging = checks(`if (empty.length === 0) return [];
  fs.writeFileSync(process.env.PID_FILE, String(process.pid));
  await new Promise(() => setInterval(() => {}, 1000));`);

async function stuckRun(root = ordersProject()) {
  write(root, { "checks.mjs": hanging });
  const [temporary, pidFile] = [folder(), join(folder(), "pid")];
  const started = start(root, ["run", "--jobs", "1"], { TMPDIR: temporary, PID_FILE: pidFile });
  await until(() => fs.existsSync(pidFile) && read(pidFile));
  return { ...started, root, temporary, validator: Number(read(pidFile)) };
}

test("the outputs are the same bytes in any folder and with any --jobs, and --json prints the report alone", async () => {
  const files = {
    "checks.mjs": checks(
      "return empty.map(({ row }) => ({ message: corpus + '/orders.csv', row, code: 'EMPTY' }));",
    ),
  };
  const one = await run(ordersProject({}, files), ["--jobs", "1", "--json"]);
  const four = await runProcess(ordersProject({}, files), ["--jobs", "4", "--json"]);
  expect([one.code, one.stdout]).toEqual([0, read(one.out, "report.json")]);
  for (const name of ["report.json", "replays.jsonl", "report.html"])
    expect(read(four.out, name)).toBe(read(one.out, name));
  expect(one.replays[0].blockers[0].message).toBe("orders.csv");
  expect(one.stderr).toMatch(/^\d+ validator calls planned/);
});

test("the variables that make the YAML library print what it parses add nothing to --json", async () => {
  const root = ordersProject({ densities: [0.1], instances: 1 });
  const { stdout, report } = await runProcess(root, ["--json"], {
    LOG_STREAM: "1",
    LOG_TOKENS: "1",
  });
  expect(JSON.parse(stdout)).toEqual(report);
});

test("a validator that fails its control withholds its own gates alone, with no figure in any output", async () => {
  const validators = { checks: { module: "./checks.mjs" }, warns: { module: "./warns.mjs" } };
  const gates = [
    statusGate({ validator: "checks" }),
    statusGate({ id: "noisy", validator: "warns" }),
  ];
  const root = ordersProject(
    { validators, gates },
    { "warns.mjs": checks('return [{ code: "OLD", row: 7, severity: "warning" }];') },
  );
  const both = await run(root);
  expect([both.code, both.gate("noisy").status, both.gate("status").recall]).toEqual([
    3,
    "withheld",
    1,
  ]);
  const alone = await run(root, ["--gate", "noisy"]);
  expect([alone.code, alone.replays, alone.report.skippedGates]).toEqual([3, [], ["status"]]);
  expect(alone.stdout).toMatch(/OLD.*row 7/);
  for (const text of [alone.stdout, read(alone.out, "report.md"), read(alone.out, "junit.xml")])
    expect(text).not.toMatch(/\d%|recall \d/i);
});

test.each([
  [
    "remembers its first answer",
    "globalThis.first ??= empty; return first.map(() => ({ code: 'EMPTY' }));",
    1,
    "hidden-state",
  ],
  [
    "never forgets a defect",
    "globalThis.seen ||= empty.length > 0; return seen ? [{ code: 'EMPTY' }] : [];",
    3,
    "carried over",
  ],
])("a module that %s is found out", async (_, body, code, words) => {
  const result = await runProcess(ordersProject({}, { "checks.mjs": checks(body) }));
  expect([result.code, JSON.stringify(result.report)]).toEqual([
    code,
    expect.stringContaining(words),
  ]);
});

test("a script with its data path written in is found out, and then measured unchanged with `path: .`", async () => {
  const script = `import { readFileSync } from "node:fs";
    import { code } from "codes";
    if (readFileSync("data/orders.csv", "utf8").includes(",,")) { console.log(JSON.stringify({ code })); process.exit(1); }`;
  const small = { densities: [0.05], instances: 1 };
  const root = ordersProject(
    { ...small, validators: { checks: { command: ["node", "script.mjs", "{corpus}"] } } },
    { "script.mjs": script, "node_modules/codes/index.js": "exports.code = 'EMPTY';" },
  );
  expect((await run(root)).gate("status").findings[0].code).toBe("corpus-not-read");
  const validators = { checks: { command: "node script.mjs", cwd: "{corpus}" } };
  const gates = [statusGate({}, { file: "data/orders.csv" })];
  write(root, {
    "gatespike.yaml": ordersConfig({
      ...small,
      corpora: { shop: { path: "." } },
      validators,
      gates,
    }),
  });
  const mended = await run(root);
  expect([mended.code, mended.gate("status").recall]).toEqual([0, 1]);
  expect((await gatespike(root, ["check", "gatespike-out"])).code).toBe(0);
});

test("a seed that is a number is read as it was written, in YAML and in TypeScript", async () => {
  const typescript = `import { defineConfig } from "gatespike";\nexport default defineConfig(${JSON.stringify(ordersConfig({ seed: 7 }))});`;
  const root = ordersProject({}, { "other.ts": typescript });
  fs.appendFileSync(join(root, "gatespike.yaml"), "seed: 12345678901234567890.10\n");
  const seedOf = async (...args) =>
    JSON.parse((await gatespike(root, ["plan", "--json", ...args])).stdout).seed;
  expect(await Promise.all([seedOf(), seedOf("-c", "other.ts"), seedOf("--seed", "")])).toEqual([
    "12345678901234567890.10",
    "7",
    "",
  ]);
});

test.each([
  ["exits with 0", "process.exit(0);", 2],
  ["never settles", "await new Promise(() => {});", 2],
  [
    "leaves a timer",
    `setInterval(() => {}, 1000); export default ${JSON.stringify(ordersConfig())};`,
    0,
  ],
])(
  "a configuration module that %s neither passes unmeasured nor hangs",
  async (_, source, code) => {
    const result = await runProcess(ordersProject({}, { "config.mjs": source }), [
      "-c",
      "config.mjs",
    ]);
    expect([result.code, result.report?.verdict]).toEqual([code, code === 0 ? "pass" : undefined]);
    if (code === 2) expect(result.stderr).toContain("ended the program early");
  },
);

describe("the output folder", () => {
  test("a run that fails leaves no old pass, and removes nothing of the user's", async () => {
    const root = ordersProject();
    const { out } = await run(root);
    write(root, { "gatespike-out/notes.txt": "mine", "gatespike.yaml": "version: 1\ngates: [\n" });
    const { code, stdout, stderr } = await run(root);
    expect([code, stdout, fs.readdirSync(out)]).toEqual([2, "", ["notes.txt"]]);
    expect(stderr).toMatch(/^gatespike: gatespike\.yaml:3:1: .*\nMore: .*\n$/);
  });

  test("a wrong --jobs leaves no old pass either", async () => {
    const root = ordersProject(
      {},
      { "gatespike-out/report.json": '{ "format": 1, "verdict": "pass" }' },
    );
    expect(await run(root, ["--jobs", ""])).toMatchObject({ code: 2, report: undefined });
  });

  test("a folder of the corpus's data is not taken for output", async () => {
    const root = ordersProject({ corpora: { shop: { path: "." } } });
    const { code, stderr } = await run(root, ["--out", "data"]);
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("holds orders.csv, a part of the corpus"),
    ]);
  });

  test("another tool's junit.xml is not overwritten", async () => {
    const root = ordersProject({}, { "results/junit.xml": "theirs" });
    const { code, stderr } = await run(root, ["--out", "results"]);
    expect([code, read(root, "results/junit.xml")]).toEqual([2, "theirs"]);
    expect(stderr).toContain("was not written by gatespike");
  });

  test("a second run is refused, and a dead run's lock and sandboxes are taken over", async () => {
    const { child, done, root, temporary, validator } = await stuckRun();
    const second = await run(root);
    expect([second.code, second.stderr]).toEqual([
      2,
      expect.stringContaining(`locked by another run (process ${child.pid}`),
    ]);
    child.kill("SIGKILL");
    await done;
    write(root, { "checks.mjs": checks() });
    expect((await run(root)).code).toBe(0);
    expect(fs.readdirSync(temporary)).toEqual([]);
    await until(() => !isRunning(validator), "the validator to end with gatespike");
  });

  test.skipIf(!fs.existsSync("/dev/full"))(
    "a full disk is a clear error, and leaves no report",
    async () => {
      const root = ordersProject(
        {},
        {
          "checks.mjs": checks(
            `try { fs.symlinkSync("/dev/full", process.env.DRAFT); } catch {}\nreturn empty.map(() => ({ code: "EMPTY" }));`,
          ),
        },
      );
      const { code, stdout, stderr, out } = await run(root, [], {
        DRAFT: join(root, "gatespike-out/.gatespike-draft"),
      });
      expect([code, stdout, fs.readdirSync(out)]).toEqual([2, "", ["journal.jsonl"]]);
      expect(stderr).toMatch(/ENOSPC.*The disk is full/);
    },
  );
});

test.each(["SIGINT", "SIGTERM"])(
  "%s ends the children, removes the sandboxes and leaves no report",
  async (signal) => {
    const { child, done, root, temporary, validator } = await stuckRun();
    child.kill(signal);
    expect(await done).toMatchObject({ code: 130, stdout: "" });
    expect([fs.readdirSync(temporary), fs.readdirSync(join(root, "gatespike-out"))]).toEqual([
      [],
      ["journal.jsonl"],
    ]);
    expect(isRunning(validator)).toBe(false);
    expect(read(root, "data/orders.csv")).toBe(ordersCsv());
  },
);

test.each([
  [["run", "--jobs", "0"]],
  [["rnu"]],
  [[]],
  [["run", "-c", "none.yaml"]],
  [["run", "--shard", "0/2"]],
])("the wrong call %j is exit 2", async (args) => {
  const { code, stdout, stderr } = await gatespike(folder(), args);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("the process exits with the code of a wrong call", async () => {
  expect(await gatespikeProcess(folder(), ["rnu"])).toMatchObject({ code: 2, stdout: "" });
});

test("`redact` keeps cell values and messages out of every file, and the run still verifies", async () => {
  const rows = Array.from(
    { length: 60 },
    (_, i) => `${i},SECRET-${i},${i % 2 ? "SECRET-odd" : "SECRET-even"}\n`,
  );
  const body = `if (empty.some(({ row }) => row === 2)) throw new Error("SECRET-thrown");
    return empty.filter(({ amount }) => amount.endsWith("odd")).map(({ row }) => ({ code: "EMPTY", row, message: "SECRET-message" }));`;
  const gates = [statusGate({ decoys: [{ use: "set-value", field: "status", value: "" }] })];
  const files = {
    "data/orders.csv": `id,status,amount\n${rows.join("")}`,
    "checks.mjs": checks(body),
  };
  const root = ordersProject({ redact: true, densities: [1], instances: 1, gates }, files);
  const result = await run(root, ["--cache", "cache"]);
  expect(result.gate("status")).toMatchObject({ hits: 29, blindRegions: [{ field: "amount" }] });
  const written = ["gatespike-out", "cache"].flatMap((name) =>
    fs.readdirSync(join(root, name), { recursive: true }).map((file) => join(root, name, file)),
  );
  for (const path of written.filter((file) => fs.statSync(file).isFile()))
    expect(read(path), path).not.toContain("SECRET");
  expect((await gatespike(root, ["verify", "gatespike-out"])).code).toBe(0);
});

describe("one defect in hand", () => {
  test("a miss replays as a miss, then as a hit, then as exit 3, and not on other data", async () => {
    const root = ordersProject({}, { "checks.mjs": checksWhere("row < 5") });
    const [, id] = /gatespike replay (\w+)/.exec((await run(root)).stdout);
    expect((await gatespike(root, ["show", id])).stdout).toMatch(
      /orders\.csv row \d+, status[\s\S]*miss \(silent\)/,
    );
    const replayed = async (files, ...args) => {
      write(root, files);
      return gatespike(root, ["replay", id, ...args]);
    };
    const missed = await replayed({}, "--keep", "kept");
    expect([missed.code, missed.stdout]).toEqual([
      1,
      expect.stringContaining("To check it by hand"),
    ]);
    expect(missed.stdout).not.toContain("never saw the copy");
    expect(filesOf(join(root, "kept"))["orders.csv"].toString().match(/,,/g)).toHaveLength(1);
    expect((await replayed({}, "--keep", "kept")).code).toBe(2);
    expect((await replayed({ "checks.mjs": checks() })).code).toBe(0);
    expect((await replayed({ "checks.mjs": checks("return [{ code: 'EMPTY' }];") })).code).toBe(3);
    expect(await replayed({ "data/orders.csv": ordersCsv(41) })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("has changed"),
    });
    expect((await gatespike(root, ["show", "nothing"])).code).toBe(2);
  });

  test("with `path: .`, mending the script is no change of the corpus", async () => {
    const gates = [statusGate({}, { file: "orders.csv" })];
    const root = ordersProject(
      { corpora: { shop: { path: "." } }, gates },
      { "orders.csv": ordersCsv(), "checks.mjs": checksWhere("false") },
    );
    const [{ defect }] = (await run(root)).replays;
    expect((await gatespike(root, ["replay", defect])).stdout).toContain("never saw the copy");
    write(root, { "checks.mjs": checks() });
    expect((await gatespike(root, ["replay", defect])).code).toBe(0);
  });

  test("under exit-code, each says that a crash would count too", async () => {
    const validators = {
      checks: {
        command: "! grep -q ,, {corpus}/orders.csv",
        output: { format: "exit-code", from: "stdout" },
      },
    };
    const root = ordersProject({ validators, gates: [statusGate({}, { expect: undefined })] });
    const [{ defect }] = (await run(root)).replays;
    for (const args of [
      ["show", defect],
      ["replay", defect],
      ["probe", "status"],
    ]) {
      expect((await gatespike(root, args)).stdout).toMatch(/a crash would count too\.\nhit/);
    }
  });

  test("probe needs no `expect`, shows the raw output, and gives no figure", async () => {
    const script = checks(
      "console.log('looked at', rows.length); return empty.map(({ row }) => ({ code: 'BLANK', row }));",
    );
    const root = ordersProject(
      { gates: [statusGate({}, { expect: undefined })] },
      { "checks.mjs": script },
    );
    const { code, stdout } = await gatespike(root, ["probe", "status"]);
    expect([
      code,
      stdout.match(/looked at 40/g).length,
      fs.existsSync(join(root, "gatespike-out")),
    ]).toEqual([0, 2, false]);
    expect(stdout).toContain('expect: "BLANK"');
    expect(stdout).not.toMatch(/recall|%/);
  });
});
