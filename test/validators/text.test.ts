import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Noise } from "../../src/validators/output/text/noise.js";
import { readText } from "../../src/validators/output/text/read.js";
import { listedTests } from "../../src/validators/output/text/runners.js";

function read(text, controls: string[] = [], rejected = true) {
  const noise = new Noise();
  for (const control of controls) noise.learn(control);
  return readText(text, rejected, noise);
}
const codes = (answer) => answer.blockers?.map(({ code }) => code) ?? answer.error;

describe("lines", () => {
  const summary = "kinds: ['tea', 'jam']\nunknown: ['n/a']\nlate: []\nlost: 0\n  tea: 4\n  jam: 2";
  test.each([
    ["'jam']", "'jam', 'other']", []],
    ["'tea', 'jam'", "", []],
    ["jam: 2", "jam: 1\n  other: 1", []],
    ["'n/a'", "'n/a', 'other'", ["unknown: ['…', '…']"]],
    ["late: []", "late: ['jam']", ["late: ['…']"]],
    ["lost: 0", "lost: 1", ["lost: #"]],
    ["jam: 2", "jam: 2\nerrors: 1", ["errors: #"]],
  ])("where a summary's %j becomes %j, an accepting command says %j", (old, now, said) => {
    expect(codes(read(summary.replace(old, now), [summary], false))).toEqual(said);
  });

  test("a summary's new line is the reason of a command that rejects", () => {
    expect(codes(read(`${summary}\n  other: 1`, [summary]))).toEqual(["other: #"]);
  });

  test.each([
    [
      "2024-05-01 10:00:01,120 INFO read 40 rows in 0.3s",
      "2025-01-02 23:59:59,001 INFO read 1 row in 12ms",
    ],
    ["Wed May  1 10:00:01 UTC 2024 start", "Thu Jun 13 11:00:01 UTC 2024 start"],
    ["cache at /tmp/a1/x", "cache at /var/tmp/zz/y"],
    ["run 3f2a9c1e-0000-4000-8000-00000000abcd", "run 11111111-aaaa-4bbb-8ccc-dddddddddddd"],
    ["\x1b[32mall good\x1b[0m", "all good\r\n"],
    ["......", "..F..E"],
    ["loaded", "loading 10%\rloaded (1.2 s)"],
    ["ok", "ok\nnpm error Lifecycle script `test` failed\nmake: *** [check] Error 1"],
  ])("after %j, %j is noise", (control, text) => {
    expect(codes(read(text, [control], false))).toEqual([]);
  });

  test("data that a check prints as it accepts is no complaint, and a report is", () => {
    const dump = (name, more) =>
      JSON.stringify(
        { ponds: Array(30).fill({ name, fish: [name] }), valid: true, ...more },
        null,
        2,
      );
    expect(codes(read(dump("other"), [dump("north")], false))).toEqual([]);
    expect(codes(read(dump("other", { valid: false }), [dump("north")], false))).toHaveLength(1);
    expect(codes(read(dump("other"), [dump("north")], true))).not.toEqual([]);
  });

  test("a word that differs between two controls is noise, and the rest of its line is not", () => {
    const controls = ["session is brave", "session is quiet"];
    expect(codes(read("session is odd\nsession was lost", controls))).toEqual(["session was lost"]);
  });

  test("a new line keeps its values in the message, and loses them in the code", () => {
    const line = "\x1b[31m10:00:01 row 7: 'abc' isn't a date (-3.5)\x1b[0m";
    expect(read(`checking\n${line}`, ["checking"]).blockers).toEqual([
      { code: "row #: '…' isn't a date (#)", message: "<time> row 7: 'abc' isn't a date (-3.5)" },
    ]);
  });

  test("a standing line hides no other field's", () => {
    expect(codes(read("'note' has gaps\n'id' has gaps", ["'note' has gaps"]))).toHaveLength(1);
  });

  test("a count that leaves 0 tells, and one that merely moves does not", () => {
    const controls = ["40 rows, 0 errors"];
    expect(codes(read("40 rows, 1 error", controls))).toEqual(["# rows, # error"]);
    expect(codes(read("41 rows, 0 errors", controls))).toBe("unreadable-output");
  });

  test("one more line of a standing kind explains a rejection", () => {
    const { blockers } = read("row 2 is odd\nrow 9 is odd", ["row 2 is odd"]);
    expect(blockers.map(({ message }) => message)).toEqual(["row 9 is odd"]);
  });

  test("a warning is no error, unless the rejection has no other reason", () => {
    expect(read("WARNING: old\nbad id").blockers.map(({ severity }) => severity)).toEqual([
      "warning",
      undefined,
    ]);
    expect(read("WARNING: bad id").blockers[0].severity).toBeUndefined();
  });

  test("whatever a control printed is noise to itself", () => {
    const isQuiet = (lines) =>
      codes(read(lines.join("\n"), [lines.join("\n")], false)).length === 0;
    fc.assert(fc.property(fc.array(fc.string({ unit: "binary-ascii" })), isQuiet), { seed: 1 });
  });
});

const traceback = (line, said) =>
  `Traceback (most recent call last):\n  File "check.py", line 3, in <module>\n    ${line}\n${said}\n`;
const stack = (line, said) =>
  `check.js:3\n${line}\n^\n\n${said}\n    at main (check.js:3:9) {\n  row: 3\n}\n\nNode.js v20.1.0\n`;

describe("a script's exception", () => {
  test.each([
    [traceback('row["id"]', "KeyError: 'id'"), "KeyError: 'id'"],
    [
      stack("row.id.trim()", "ReferenceError: row is not defined"),
      "ReferenceError: row is not defined",
    ],
    ["check.sh: line 3: jq: command not found", "check.sh: line 3: jq: command not found"],
  ])("%j is a crash, whatever came before", (text, detail) => {
    expect(read(`row 3 is odd\n${text}`)).toMatchObject({ error: "crash", detail });
  });

  test.each([
    traceback("raise TypeError(why)", "TypeError: row 3 is bad"),
    stack("throw new TypeError(why)", "TypeError: row 3 is bad"),
    `${traceback('row["id"]', "KeyError: 'id'")}\nDuring handling of the above exception, another exception occurred:\n\n${traceback("raise TypeError(why)", "TypeError: row 3 is bad")}`,
  ])("%j is one complaint", (text) => {
    expect(codes(read(text))).toEqual(["TypeError: row # is bad"]);
  });

  test("that the control logs too is noise", () => {
    const logged = traceback("import fast", "ModuleNotFoundError: No module named 'fast'");
    expect(codes(read(`${logged}bad id`, [logged]))).toEqual(["bad id"]);
  });
});

// In each, `ids` passes, `totals` complains and `dates` trips.
const runners = {
  pytest: `t.py::test_ids PASSED   [ 33%]
=== FAILURES ===
___ TestOrders.test_totals[a.csv] ___
>       assert total > 0
E       assert -1 > 0

t.py:4: AssertionError
___ test_dates ___
>       row["day"]
E       KeyError: 'day'

t.py:7: KeyError
--- Captured stdout call ---
E   not an error
=== short test summary info ===
FAILED t.py::TestOrders::test_totals[a.csv] - assert -1 > 0
FAILED t.py::test_dates - KeyError: 'day'`,
  "pytest --tb=no": `PASSED t.py::test_ids
=== short test summary info ===
FAILED t.py::test_totals[a.csv] - assert -1 > 0
FAILED t.py::test_dates - KeyError: 'day'`,
  unittest: `test_ids (t.Orders.test_ids) ... ok
${"=".repeat(70)}
ERROR: test_dates (t.Orders.test_dates)
${traceback('row["day"]', "KeyError: 'day'")}
${"=".repeat(70)}
ERROR: test_totals (t.Orders.test_totals)
${traceback("raise ValueError(total)", "ValueError: -1")}
Ran 3 tests in 0.004s`,
  jest: `FAIL ./a.test.js
  orders
    ✓ ids (4 ms)

  ● orders › totals

    expect(received).toBe(expected) // Object.is equality

      at Object.toBe (a.test.js:5:35)

  ● orders › dates

    ENOENT: no such file or directory, open 'days.json'

      at Object.readFileSync (a.test.js:11:26)

Test Suites: 1 failed, 1 total`,
  vitest: ` ✓ a.test.js > orders > ids 1ms
 Test Files  1 failed (1)
\x1b[41m FAIL \x1b[49m a.test.js\x1b[2m > \x1b[22morders > totals
Error: negative total
 ❯ a.test.js:8:30
⎯⎯⎯⎯[1/2]⎯

 FAIL  a.test.js > orders > dates
ReferenceError: day is not defined
 ❯ a.test.js:6:24`,
  mocha: `  orders
    ✔ ids (45ms)
    1) totals
    2) dates

  1 passing (124ms)
  2 failing

  1) orders
       totals:

      AssertionError: expected -1 to be above 0
      at Context.<anonymous> (a.test.js:5:54)

  2) orders
       dates:
     TypeError: Cannot read properties of undefined (reading 'b')
      at Context.<anonymous> (a.test.js:7:41)`,
  "node:test as TAP": `TAP version 13
# Subtest: orders
    # Subtest: ids
    ok 1 - ids
    # Subtest: totals
    not ok 2 - totals
      ---
      error: |-
        negative total
      ...
    # Subtest: dates
    not ok 3 - dates
      ---
      error: 'day is not defined'
      name: 'ReferenceError'
      ...
    1..3
not ok 1 - orders
  ---
  failureType: 'subtestsFailed'
  ...`,
  "node:test as spec": `▶ orders
  ✔ ids (3.9ms)
  ✖ totals (2.5ms)
  ✖ dates (0.2ms)
✖ orders (7.2ms)
ℹ tests 3

✖ failing tests:

test at a.test.js:4:3
✖ totals (2.5ms)
  TypeError [Error]: total must be a number
      at TestContext.<anonymous> (a.test.js:4:32)

test at a.test.js:6:3
✖ dates (0.2ms)
  ReferenceError [Error]: day is not defined
      at TestContext.<anonymous> (a.test.js:6:24)`,
};

test.each(Object.entries(runners))("%s: tests are known by name", (runner, text) => {
  const prefix = /pytest|unittest/.test(runner) ? "test_" : "orders > ";
  const answer = read(text);
  expect(codes(answer)).toEqual([`${prefix}totals${runner.startsWith("pytest") ? "[a.csv]" : ""}`]);
  expect(answer.accidents.map(({ code }) => code)).toEqual([`${prefix}dates`]);
  expect(listedTests(text)).toEqual([`${prefix}ids`]);
});
