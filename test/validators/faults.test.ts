import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, run, start } from "../support/project.js";
import { isRunning } from "../support/validators.js";

const data = "id,name\n1,a\n2,b\n3,c\n";
const hasDefect = "grep -q ',$' {corpus}/a.csv";
const complain = (blocker) => `echo '${JSON.stringify(blocker)}'`;

/** A project with a gate for each of these commands. */
const project = (commands) =>
  folder({
    "data/a.csv": data,
    "gatespike.yaml": {
      version: 1,
      densities: [1],
      instances: 1,
      corpora: { data: { path: "data" } },
      validators: Object.fromEntries(
        Object.entries(commands).map(([id, command]) => [id, { command }]),
      ),
      gates: Object.keys(commands).map((id) => ({
        id,
        validator: id,
        corruptor: { use: "missing-value", file: "a.csv", field: "name", expect: "EMPTY" },
      })),
    },
  });

test("only a validator that passes the control and names the defect gets a hit", async () => {
  const root = project({
    always: `: {corpus}; ${complain({ code: "EMPTY" })}; exit 1`,
    warns: `: {corpus}; ${complain({ code: "OLD", severity: "warning" })}`,
    wrong: `${hasDefect} || exit 0; ${complain({ code: "OTHER" })}; exit 1`,
    crashes: `${hasDefect} || exit 0; ${complain({ code: "EMPTY" })}; exit 70`,
    untidy: `cat; test ! -e {corpus}/mess || exit 70; ${hasDefect}; clean=$?
      echo ruined | tee {corpus}/mess > {corpus}/a.csv; (sleep 0.2; echo late > {corpus}/mess) &
      test $clean = 1 || { ${complain({ code: "EMPTY" })}; exit 1; }`,
  });
  const { code, gate } = await run(root);
  const outcomes = ["always", "warns", "wrong", "crashes", "untidy"].map(
    (id) => gate(id).recall ?? gate(id).status,
  );
  expect([code, ...outcomes]).toEqual([3, "withheld", "withheld", 0, 0, 1]);
  expect(gate("wrong").arms[0].offTarget).toEqual({ OTHER: 3 });
  expect(gate("crashes").findings[0].code).toBe("validator-errors");
  expect([readdirSync(join(root, "data")), read(root, "data/a.csv")]).toEqual([["a.csv"], data]);
});

test("a missing program is exit 2, with one message", async () => {
  const { code, stderr, report } = await run(project({ gone: "no-such-program {corpus}" }));
  expect([code, report]).toEqual([2, undefined]);
  expect(stderr).toContain("no-such-program");
  expect(stderr).not.toMatch(/\n\s+at /);
});

test.each(["SIGINT", "SIGTERM"])(
  "%s ends the children and leaves no sandbox or report",
  async (signal) => {
    const root = project({
      slow: `${hasDefect} || exit 0; sleep 60 & echo $! > p; mv p pid; wait`,
    });
    const TMPDIR = folder();
    const { child, done } = start(root, ["run", "--jobs", "1"], { TMPDIR });
    await expect.poll(() => existsSync(join(root, "pid")), { timeout: 30_000 }).toBe(true);
    child.kill(signal);
    expect((await done).code).toBe(130);
    await expect.poll(() => isRunning(Number(read(root, "pid")))).toBe(false);
    expect([readdirSync(TMPDIR), existsSync(join(root, "gatespike-out/report.json"))]).toEqual([
      [],
      false,
    ]);
  },
);
