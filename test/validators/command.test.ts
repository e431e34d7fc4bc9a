import { execSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { filledLine } from "../../src/validators/command/shell.js";
import { read } from "../support/project.js";
import { accepted, answerOf, isRunning, validatorWith } from "../support/validators.js";

const shell = (line, more = {}, options = {}) =>
  answerOf({ command: `: {corpus}; ${line}`, ...more }, {}, options);
const say = (blocker) => `echo '${JSON.stringify(blocker)}'`;
const x = say({ code: "X" });
const warning = say({ code: "X", severity: "warning" });

describe("what an exit and an output come to", () => {
  test.each([
    ["true", {}, accepted],
    [`${x}; exit 1`, {}, { rejected: true, blockers: [{ code: "X" }] }],
    [x, {}, { rejected: false, blockers: [{ code: "X" }] }],
    [x, { decision: "blockers" }, { rejected: true }],
    [`${warning}; exit 1`, { decision: "blockers" }, { rejected: false }],
    ["exit 1", { decision: "blockers" }, { error: "unreadable-output" }],
    [`${x}; exit 2`, { decision: "blockers" }, { error: "crash" }],
    [`${x}; exit 2`, { exitCodes: { reject: [2] } }, { rejected: true }],
    [`${x}; exit 1`, { exitCodes: { accept: [0, 1] } }, { rejected: false }],
    [`${x}; kill -9 $$`, {}, { error: "crash", detail: expect.stringContaining("SIGKILL") }],
    [
      "echo KeyError: id >&2; exit 1",
      {},
      { error: "unreadable-output", detail: expect.stringContaining("KeyError: id") },
    ],
    [`${x}; echo '{"code": '`, {}, { error: "unreadable-output" }],
    [
      "echo '{'; exit 1",
      { output: "exit-code" },
      { rejected: true, blockers: [{ code: "rejected" }] },
    ],
    [`${x} >&2; exit 1`, { output: { from: "stderr" } }, { blockers: [{ code: "X" }] }],
    [`${x} > {result}; exit 1`, { output: { from: "result" } }, { blockers: [{ code: "X" }] }],
    [": {result}", { output: { from: "result" } }, accepted],
    [": {result}", { output: { format: "junit", from: "result" } }, { error: "unreadable-output" }],
    ["true", { output: "json" }, accepted],
    ["true", { output: "json", decision: "blockers" }, { error: "unreadable-output" }],
    [
      say({ code: "X", row: 3 }),
      { output: { rowOffset: -1 } },
      { blockers: [{ code: "X", row: 2 }] },
    ],
    ["cat", {}, accepted],
    [`${x}; exit 127`, {}, { error: "crash" }],
  ])("%s with %j", async (line, settings, answer) => {
    expect(await shell(line, settings)).toMatchObject(answer);
  });

  test("blockers are sorted by code unit, and rows as numbers", async () => {
    const sorted = [{ code: "Z" }, { code: "a" }, { code: "a", row: 9 }, { code: "a", row: 10 }];
    expect((await shell(sorted.toReversed().map(say).join(";"))).blockers).toEqual(sorted);
  });

  test("a detail holds no time and no folder of this machine", async () => {
    const line =
      'echo "2026-01-02 10:11:12,5 /opt/lib/x.py failed on {corpus}/a.csv in 0.31s" >&2; exit 9';
    expect((await shell(line)).detail).toBe(
      "It ended with exit code 9. … …/x.py failed on a.csv in …",
    );
  });
});

describe("the copy's path", () => {
  const copyName = `it's a "$copy" \`é\` \\ {result} $&`;

  test.each([
    "{corpus}/a.csv",
    '"{corpus}/a.csv"',
    "'{corpus}/a.csv'",
    `"$(printf %s '{corpus}')/a.csv"`,
  ])("is one word in %s", async (word) => {
    const command = `# don't\n: " #" ' #' \\' "\\""; test -f ${word}`;
    expect(await answerOf({ command }, {}, { copyName })).toEqual(accepted);
  });

  test("any path reaches the shell as it is", () => {
    const path = fc.string({ unit: fc.constantFrom(..."a '\"\\$`!*\n(){};#&é"), minLength: 1 });
    fc.assert(
      fc.property(path, (value) => {
        const line = filledLine(`printf '%s|' {corpus} "{corpus}" '{corpus}'`, {
          "{corpus}": value,
        });
        expect(execSync(line).toString()).toBe(`${value}|`.repeat(3));
      }),
    );
  });

  test("is not put in the place of a shell's own variable", async () => {
    const line = `result=$(cat {corpus}/a.csv); echo "\${result}" | grep -q id && exit 1; true`;
    for (const command of [line, ["sh", "-c", line.replace("{corpus}", '"$0"'), "{corpus}"]]) {
      expect(await answerOf({ command, output: "exit-code" })).toMatchObject({ rejected: true });
    }
  });

  test("is taken out of every text, however it is spelled", async () => {
    const script = `const [, , root, result] = process.argv, file = root + "/a.csv";
      for (const name of [file, require("url").pathToFileURL(file).href, require("path").relative(".", file), "./a.csv"])
        console.log(JSON.stringify({ code: "X", file: name, message: name.replace(/^\\.\\/a/, "a") + " in " + root + ", " + result }));`;
    const settings = { command: ["node", "c.cjs", "{corpus}", "{result}"] };
    const { blockers } = await answerOf(settings, { "c.cjs": script }, { copyName: "a copy" });
    expect(blockers).toEqual(
      Array(4).fill({ code: "X", file: "a.csv", message: "a.csv in ., {scratch}/result" }),
    );
  });

  test("a script with its path written in runs unchanged in the copy", async () => {
    const files = {
      "check.sh": `grep -q bad "$PWD/data/a.csv" && ${say({ code: "X", file: "./data/a.csv" })}; true`,
    };
    const { call } = await validatorWith({ command: ["sh", "check.sh"], cwd: "{corpus}" }, files, {
      path: ".",
    });
    expect(await call()).toEqual(accepted);
    expect((await call({ "data/a.csv": "bad" })).blockers).toEqual([
      { code: "X", file: "data/a.csv" },
    ]);
  });

  test("a file named from a folder of the copy is named from its root", async () => {
    const settings = { command: say({ code: "X", file: "a.csv" }), cwd: "{corpus}/data" };
    expect((await answerOf(settings, {}, { path: "." })).blockers[0].file).toBe("data/a.csv");
  });

  test("arrives through env, and is the file of a one-file corpus", async () => {
    const settings = {
      command: 'test -f "$DATA" && test "$PYTHONDONTWRITEBYTECODE$N" = 15',
      env: { DATA: "{corpus}", N: 5 },
    };
    expect(await answerOf(settings, {}, { path: "data/a.csv" })).toEqual(accepted);
  });
});

describe("faults", () => {
  test.each([
    [{ command: ["true"] }, /\{corpus\} is not in the command/],
    [{ command: ["no-such-program", "{corpus}"] }, /no program "no-such-program"/],
    [{ command: ["node", "gone.mjs", "{corpus}"] }, /no script at .*gone\.mjs/],
    [{ command: "node gone.mjs {corpus}" }, /no script at .*gone\.mjs/],
    [{ command: "cd data && node gone.mjs {corpus}" }, /could not start.*gone\.mjs/],
    [{ command: "no-such-program {corpus}" }, /could not start.*no-such-program/],
    [
      { command: "no-such-program {corpus}", output: "exit-code", exitCodes: { reject: [127] } },
      /could not start/,
    ],
    [{ command: `true \${corpus}` }, /\{corpus\} is not in the command/],
    [{ command: "true {corpus}", cwd: "gone" }, /no folder at/],
    [
      { command: "true {corpus}", confirmWith: { command: "true", cwd: "data/a.csv/below" } },
      /no folder at/,
    ],
    [{ command: "true {corpus}", output: { from: "result" } }, /\{result\}/],
    [{ command: "true {corpus}", exitCodes: { reject: [0] } }, /0 cannot both/],
    [{ command: "true {corpus}", output: "exit-code", decision: "blockers" }, /reads no blockers/],
  ])("%j is refused", async (settings, message) => {
    await expect(answerOf(settings)).rejects.toMatchObject({
      name: "GatespikeError",
      message: expect.stringMatching(message),
    });
  });

  test("a program that only a defect misses is a crash", async () => {
    const { call } = await validatorWith({ command: "! test -f {corpus}/bad || no-such-program" });
    expect(await call()).toEqual(accepted);
    expect(await call({ bad: "" })).toMatchObject({ error: "crash" });
  });

  test("a dose can give 250,000 blockers", async () => {
    const { blockers } = await shell(
      `seq 250000 | sed 's/.*/{"code":"X","file":"a.csv","row":&}/'; exit 1`,
    );
    expect([blockers.length, blockers.at(-1).row]).toEqual([250_000, 250_000]);
  });

  const children = [
    "sleep 60",
    "setsid sleep 60",
    "env -i setsid sleep 60",
    "setsid sleep 60 >/dev/null 2>&1",
  ];
  const leaving = `: {corpus}; ${children.map((child) => `(${child} & echo $! >> pids)`).join(";")}; sleep 0.1`;

  test.runIf(process.platform === "linux").each(["exit", "timeout", "abort"])(
    "no child outlives an %s",
    async (how) => {
      const { call, directory } = await validatorWith({
        command: how === "exit" ? leaving : `${leaving}; sleep 60`,
      });
      const limits = {
        exit: {},
        timeout: { timeoutMs: 1000 },
        abort: { signal: AbortSignal.timeout(1000) },
      };
      const ending = {
        exit: accepted,
        timeout: { error: "timeout" },
        abort: { name: "TimeoutError" },
      };
      expect(await call({}, limits[how]).catch((error) => error)).toMatchObject(ending[how]);
      const pids = read(directory, "pids").trim().split("\n").map(Number);
      expect(pids).toHaveLength(children.length);
      await expect.poll(() => pids.filter(isRunning)).toEqual([]);
    },
  );
});

test("what it printed is kept on request", async () => {
  const { call } = await validatorWith({
    command: "echo {corpus}/a.csv; echo e >&2; echo r > {result}",
  });
  const { printed } = await call({}, { keepPrinted: true });
  expect(printed).toEqual({ exit: "exit code 0", stdout: "a.csv\n", stderr: "e\n", result: "r\n" });
});

test.each([[["sh", "-c", 'cat "$D/$0"', "a.csv"]], ['cat "$D/a.csv"']])(
  "%j can be run by hand",
  async (command) => {
    const { validator, directory } = await validatorWith({ command, env: { D: "{corpus}" } });
    expect(execSync(validator.byHand(join(directory, "data"))).toString()).toBe("id\n1\n");
  },
);
