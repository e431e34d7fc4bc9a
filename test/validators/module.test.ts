import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, start } from "../support/project.js";
import { accepted, answerOf, isRunning, validatorWith } from "../support/validators.js";

const onDefect = (body) => ({
  "c.mjs": `import * as fs from "node:fs"; import { spawn } from "node:child_process";
    export default async (corpus) => { if (fs.existsSync(corpus + "/bad")) { ${body} } return []; }`,
});
const settings = { module: "c.mjs" };

test.each([
  [
    "return [{ code: 'X', row: 2n, field: null, extra: globalThis }]",
    { rejected: true, blockers: [{ code: "X", row: 2 }] },
  ],
  [
    "return [{ code: 'X', severity: 'warning' }]",
    { rejected: false, blockers: [{ code: "X", severity: "warning" }] },
  ],
  ["throw new TypeError('no ' + corpus + '/bad')", { error: "crash", detail: "TypeError: no bad" }],
  ["process.exit(0)", { error: "crash", detail: "It ended with exit code 0 before it answered." }],
  [
    "await new Promise(() => setTimeout(() => { throw new Error('late') }))",
    { error: "crash", detail: "Error: late" },
  ],
  [
    "return",
    { error: "unreadable-output", detail: "It returned undefined, not a list of blockers." },
  ],
  [
    "return { rejected: false, blockers: [] }",
    { error: "unreadable-output", detail: expect.any(String) },
  ],
  ["return ['X']", { error: "unreadable-output", detail: expect.any(String) }],
  [
    "return [{ message: 'no code' }]",
    { error: "unreadable-output", detail: "A blocker has no code." },
  ],
  [`console.log('{"done":true}'); fs.writeSync(1, "x".repeat(1e6))`, accepted],
  ["Promise.reject(new Error('late'))", accepted],
])("%s costs no later call", async (body, answer) => {
  const { call } = await validatorWith(settings, onDefect(body));
  expect(await call({ bad: "" })).toEqual(answer);
  expect(await call()).toEqual(accepted);
});

test.each(["for (;;);", "await new Promise(() => {})"])("%s is a timeout", async (body) => {
  const { call } = await validatorWith(settings, onDefect(body));
  await call();
  expect(await call({ bad: "" }, { timeoutMs: 200 })).toMatchObject({ error: "timeout" });
  expect(await call()).toEqual(accepted);
});

test("the time to load it again is not the next call's", async () => {
  const slow = `await new Promise((go) => setTimeout(go, 1200)); ${onDefect("process.exit()")["c.mjs"]}`;
  const { call } = await validatorWith(settings, { "c.mjs": slow });
  await call({ bad: "" });
  expect(await call({}, { timeoutMs: 1000 })).toEqual(accepted);
});

test("work that a call leaves behind cannot fail the next", async () => {
  const body =
    "setTimeout(() => process.exit(1), 100); return [] } await new Promise((go) => setTimeout(go, 300)); {";
  const { call } = await validatorWith(settings, onDefect(body));
  expect([await call({ bad: "" }), await call()]).toEqual([accepted, accepted]);
});

test.runIf(process.platform === "linux")("a child that a call leaves behind is ended", async () => {
  const body =
    "const child = spawn('sleep', ['60'], { detached: true, stdio: 'ignore' }); child.unref(); return [{ code: child.pid }]";
  const { call } = await validatorWith(settings, onDefect(body));
  const { blockers } = await call({ bad: "" });
  await expect.poll(() => isRunning(Number(blockers[0].code))).toBe(false);
});

test("it stays warm, also when it reads through streams", async () => {
  const source = `import * as fs from "node:fs"; let calls = 0;
    export default async (corpus) => { await fs.promises.readFile(corpus + "/a.csv"); console.log("hello");
      for await (const _ of fs.createReadStream(corpus + "/a.csv")); return [{ code: ++calls }]; }`;
  const { call, validator } = await validatorWith(settings, { "c.mjs": source });
  await call();
  await call();
  const answer = await call({}, { keepPrinted: true });
  expect(answer).toEqual({
    rejected: true,
    blockers: [{ code: "3" }],
    printed: { stdout: "hello\n" },
  });
  expect(validator.keepsState).toBe(true);
});

test.each([
  ["c.ts", "export default (corpus: string): object[] => [{ code: 'X' }]"],
  ["c.cjs", "module.exports = () => [{ code: 'X' }]"],
])("%s is loaded, and can be run by hand", async (module, source) => {
  const { call, validator } = await validatorWith({ module }, { [module]: source });
  expect((await call()).blockers).toEqual([{ code: "X" }]);
  const byHand = spawnSync(validator.byHand("data"), { shell: true, encoding: "utf8" });
  expect(byHand).toMatchObject({ status: 1, stdout: '{"code":"X"}\n' });
});

test.each([
  [{}, /no file at .*c\.mjs/],
  [{ "c.mjs": "export const check = () => []" }, /no default export/],
  [{ "c.mjs": "import 'no-such-package'" }, /needs "no-such-package"/],
])("%j is refused", async (files, message) => {
  await expect(answerOf(settings, files)).rejects.toMatchObject({
    name: "GatespikeError",
    message: expect.stringMatching(message),
  });
});

test("a module that throws as it loads is a crash", async () => {
  expect(await answerOf(settings, { "c.mjs": "throw new Error('no')" })).toEqual({
    error: "crash",
    detail: "Error: no",
  });
});

test("a busy module dies with a gatespike that is killed", async () => {
  const root = folder({
    "data/a.csv": "id\n1\n2\n",
    "c.mjs":
      "import * as fs from 'node:fs'; export default () => { fs.writeFileSync('p', String(process.pid)); fs.renameSync('p', 'pid'); for (;;); }",
    "gatespike.yaml": {
      version: 1,
      densities: [1],
      corpora: { data: { path: "data" } },
      validators: { checks: settings },
      gates: [
        {
          id: "id",
          corruptor: { use: "set-value", file: "a.csv", field: "id", value: "x", expect: "X" },
        },
      ],
    },
  });
  const { child } = start(root, ["run", "--jobs", "1"], { TMPDIR: folder() });
  await expect.poll(() => existsSync(join(root, "pid")), { timeout: 30_000 }).toBe(true);
  child.kill("SIGKILL");
  await expect.poll(() => isRunning(Number(read(root, "pid"))), { timeout: 10_000 }).toBe(false);
});
