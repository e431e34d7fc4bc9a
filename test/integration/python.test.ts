import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findInterpreter } from "../../src/validators/python/interpreter.js";
import { folder, read, run } from "../support/project.js";
import { python } from "../support/tools.js";
import { accepted, answerOf, isRunning, validatorWith } from "../support/validators.js";

const settings = { python: "c.py", interpreter: python };
const onDefect = (body, top = "") => ({
  "c.py": `import os, subprocess, sys, time\n${top}\ndef check(corpus):\n  if os.path.exists(corpus + "/bad"):\n    ${body}\n  return []\n`,
});
const bad = { bad: "" };
const crash = (detail) => ({ error: "crash", detail });

afterEach(() => vi.unstubAllEnvs());

test.each([
  [
    'return [{"code": "X", "row": 2, "field": None, "extra": sys}]',
    { rejected: true, blockers: [{ code: "X", row: 2 }] },
  ],
  [
    'open(corpus + "/gone")',
    crash("FileNotFoundError: [Errno 2] No such file or directory: 'gone'"),
  ],
  ["sys.exit(1)", crash("SystemExit: 1")],
  ["os._exit(0)", crash("It ended with exit code 0 before it answered.")],
  ["os.kill(os.getpid(), 9)", crash("It ended with signal SIGKILL before it answered.")],
  ["input()", crash("EOFError: EOF when reading a line")],
  [
    "return None",
    { error: "unreadable-output", detail: "It returned None, not a list of blockers." },
  ],
  [`os.write(1, b'{"done":true}\\n' * 99999); os.system("echo {"); print("{")`, accepted],
  ["os.fork()", accepted],
])("%s is the same warm and cold, and costs no later call", async (body, answer) => {
  const { call, callerOf, validator } = await validatorWith(
    settings,
    onDefect(body, "print('{ loading')"),
  );
  expect(await call(bad)).toEqual(answer);
  expect(await call()).toEqual(accepted);
  expect(await callerOf(validator.fallback.validator)(bad)).toEqual(answer);
});

test("it imports once, and no state survives a call", async () => {
  const top = 'seen = []\nlookup = open("data/a.csv")\nopen("imports", "a").write("x")';
  const files = onDefect(
    'seen.append(1); return [{"code": len(seen), "message": lookup.read()}]',
    top,
  );
  const { call, directory, validator } = await validatorWith(settings, files);
  const first = { rejected: true, blockers: [{ code: "1", message: "id\n1\n" }] };
  expect([
    await call(bad),
    await call(bad),
    read(directory, "imports"),
    validator.keepsState,
  ]).toEqual([first, first, "x", false]);
});

test("a hang is a timeout, and no child outlives a call", async () => {
  const child = 'subprocess.Popen(["sleep", "60"], start_new_session=True).pid';
  const body = `print(${child}, os.getpid(), file=open("pids", "a"), flush=True); time.sleep(len(open(corpus + "/bad").read()))`;
  const { call, directory } = await validatorWith(settings, onDefect(body));
  const running = () => read(directory, "pids").trim().split(/\s/).map(Number).filter(isRunning);
  expect(await call(bad)).toEqual(accepted);
  await expect.poll(running).toEqual([]);
  expect(await call({ bad: "x".repeat(60) }, { timeoutMs: 1000 })).toMatchObject({
    error: "timeout",
  });
  await expect.poll(running).toEqual([]);
  expect(await call()).toEqual(accepted);
});

test("numpy's scalars are read as numbers and text", async () => {
  const body =
    'return [{"code": np.str_("X"), "row": np.int64(3), "confidence": np.float32(0.5), "field": np.nan}]';
  const { call } = await validatorWith(settings, onDefect(body, "import numpy as np"));
  expect((await call(bad)).blockers).toEqual([{ code: "X", row: 3, confidence: 0.5 }]);
});

test.each([
  ["import numpy.random as r", 3],
  ["import numpy.random as r; r.seed(1)", 1],
  ["import random as r", 3],
  ["import random as r; r.seed(1)", 1],
])("after `%s`, two forks and a new process draw %i different numbers", async (top, count) => {
  const { call, callerOf, validator } = await validatorWith(
    settings,
    onDefect('return [{"code": r.random()}]', top),
  );
  const answers = [
    await call(bad),
    await call(bad),
    await callerOf(validator.fallback.validator)(bad),
  ];
  expect(new Set(answers.map(({ blockers }) => blockers[0].code)).size).toBe(count);
});

describe("a fork that deadlocks on polars's threads", () => {
  const work =
    'pl.DataFrame({"a": range(99999)}).lazy().sort("a", descending=True).unique().collect()';
  const top = `import polars as pl\n${work}`;

  test("in the control makes the run fall back, and say so", async () => {
    const root = folder({
      "a.csv": "id,b\n1,x\n",
      "c.py": `${top}\ndef check(path):\n  ${work}\n  return [{"code": "X"}] * pl.read_csv(path)["id"].null_count()`,
      "gatespike.yaml": {
        version: 1,
        densities: [1],
        instances: 1,
        corpora: { a: { path: "a.csv" } },
        validators: { checks: settings },
        gates: [{ id: "id", corruptor: { use: "missing-value", field: "id", expect: "X" } }],
      },
    });
    const { code, stderr, gate } = await run(root, ["--jobs", "1"]);
    expect([code, gate("id").recall, stderr]).toEqual([
      0,
      1,
      expect.stringContaining("forked Python"),
    ]);
  });

  test("on a defect is answered by a new process", async () => {
    const { call } = await validatorWith(
      settings,
      onDefect(`${work}; return [{"code": "X"}]`, top),
    );
    expect(await call()).toEqual(accepted);
    expect(await call(bad)).toEqual({ rejected: true, blockers: [{ code: "X" }] });
  });
});

test("an abort that only a fork has, as on macOS, is not charged to the defect", async () => {
  const top = "import os\nloader = os.getpid()";
  const inFork = 'os.getpid() == loader or os.abort(); return [{"code": "X"}]';
  const { call } = await validatorWith(settings, onDefect(inFork, top));
  expect(await call()).toEqual(accepted);
  expect(await call(bad)).toEqual({ rejected: true, blockers: [{ code: "X" }] });

  const always = await validatorWith(settings, onDefect("os.abort()", top));
  expect(await always.call()).toEqual(accepted);
  expect(await always.call(bad)).toMatchObject({ error: "crash" });
});

test("a script in a package imports its neighbours, leaves no cache, and can be run by hand", async () => {
  const source =
    "from .codes import X\nimport codes\nasync def look(corpus):\n  return [{'code': X + codes.X}]";
  const files = { "pkg/__init__.py": "", "pkg/codes.py": "X = 'X'", "pkg/c.py": source };
  const { call, validator, directory } = await validatorWith(
    { ...settings, python: "pkg/c.py", function: "look", warm: false },
    files,
  );
  expect([(await call()).blockers, validator.fallback]).toEqual([[{ code: "XX" }], undefined]);
  const byHand = spawnSync(validator.byHand("data"), { shell: true, encoding: "utf8" });
  expect(byHand).toMatchObject({ status: 1, stdout: '{"code": "XX"}\n' });
  expect(readdirSync(join(directory, "pkg"))).not.toContain("__pycache__");
});

test.each([
  [{}, "def checks(corpus): pass", /no function "check". Did you mean "checks"/],
  [{}, "import no_such_package", /needs "no_such_package"/],
  [{ interpreter: "no-python" }, "", /no Python at "no-python"/],
  [{ python: "d.py" }, "", /no file at/],
])("%j with %s is refused", async (more, source, message) => {
  await expect(answerOf({ ...settings, ...more }, { "c.py": source })).rejects.toThrow(message);
});

test("the interpreter is the active environment's, else a neighbour's", () => {
  const root = folder({ ".git/HEAD": "", "checks/c.py": "" });
  for (const name of [".venv", "active"])
    execFileSync(python, ["-m", "venv", "--without-pip", join(root, name)]);
  vi.stubEnv("VIRTUAL_ENV", undefined);
  vi.stubEnv("CONDA_PREFIX", undefined);
  expect(findInterpreter(undefined, join(root, "checks"))).toBe(join(root, ".venv/bin/python"));
  vi.stubEnv("VIRTUAL_ENV", join(root, "active"));
  expect(findInterpreter(undefined, root)).toBe(join(root, "active/bin/python"));
  expect(findInterpreter(".venv", root)).toBe(join(root, ".venv/bin/python"));
});

test("a function may yield its blockers", async () => {
  const { call } = await validatorWith(
    { ...settings, python: "y.py" },
    { "y.py": "def check(corpus):\n  yield {'code': 'X'}" },
  );
  expect(await call()).toEqual({ rejected: true, blockers: [{ code: "X" }] });
});
