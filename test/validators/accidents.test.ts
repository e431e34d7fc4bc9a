import { describe, expect, test } from "vitest";
import { controlRefusal } from "../../src/results/control.js";
import { judge, matcher } from "../../src/results/outcome.js";
import { answerFrom } from "../../src/validators/answer.js";
import { readJunit } from "../../src/validators/output/junit.js";

const xml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const failure = (text, attributes = {}, name = "quiz") => {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${xml(value)}"`);
  return `<testcase name="${name}"><failure${written.join("")}>${xml(text)}</failure></testcase>`;
};
const answerTo = (cases, rejected = true) =>
  answerFrom(rejected, readJunit(`<testsuite>${cases}</testsuite>`));
const judged = (answer, expected = { code: "quiz" }) =>
  judge(
    answer,
    matcher(expected, () => []),
  );

// Each in the shape that the runner writes.
const pytest = {
  long: (line, said, file) =>
    failure(`def test():\n>       ${line}\nE       ${said}\n\n${file}:4: Error`, { message: said }),
  short: (line, said, file) =>
    failure(`${file}:4: in test\n    ${line}\nE   ${said}`, { message: said }),
  native: (line, said, file) =>
    failure(
      `Traceback (most recent call last):\n  File "${file}", line 4, in test\n    ${line}\n${said}`,
    ),
};
const frame = "    at Context.<anonymous> (/work/a.test.js:6:24)";
const javascript = {
  vitest: (type, message) =>
    failure(`\n${type}: ${message}\n ❯ a.test.js:6:24\n`, { type, message }),
  "jest-junit": (type, message) => failure(`${type}: ${message}\n${frame}`),
  "mocha's xunit": (type, message) => failure(`${message}\n${type}: ${message}\n${frame}`),
  "mocha-junit-reporter": (type, message) =>
    failure(`${type}: ${message}\n${frame}`, { type, message }),
  "node:test": (type, message) =>
    failure(
      `\n[Error [ERR_TEST_FAILURE]: ${message}] {\n  code: 'ERR_TEST_FAILURE',\n  cause: ${type}${type === "Error" ? "" : " [Error]"}: ${message}\n  ${frame}\n}`,
      { type: "testCodeFailure", message },
    ),
};

describe.each(Object.entries(pytest))("pytest with %s tracebacks", (_style, write) => {
  test.each([
    ["print(nope)", "NameError: name 'nope' is not defined"],
    ['assert q["points"] > 0', "KeyError: 'points'"],
    ['raise ValueError(q["id"])', "KeyError: 'id'"],
    ["total = int(cell)", "ValueError: invalid literal for int() with base 10: 'n/a'"],
    ["raise KeyError(key) from err", "KeyError: 'id'", "lib/site-packages/pandas/base.py"],
  ])("%s ending in %s is a crash", (line, said, file = "test_a.py") => {
    expect(judged(answerTo(write(line, said, file)))).toMatchObject({
      reason: "crash",
      detail: `${said} (in quiz)`,
    });
  });

  test.each([
    ["assert ok, why", "AssertionError: KeyError: points"],
    ['raise ValueError("negative")', "ValueError: negative"],
    ["if bad: raise TypeError(", "TypeError: could not convert the total"],
    ["raise KeyError(name)", "KeyError: 'points'"],
    ['pytest.fail("no")', "Failed: no"],
    ["raise error", "jsonschema.exceptions.ValidationError: no", "lib/site-packages/a.py"],
  ])("%s ending in %s is a complaint", (line, said, file = "test_a.py") => {
    expect(judged(answerTo(write(line, said, file))).outcome).toBe("hit");
  });
});

describe.each(Object.entries(javascript))("%s", (_runner, write) => {
  test.each([
    ["ReferenceError", "nope is not defined"],
    ["TypeError", "Cannot read properties of undefined (reading 'b')"],
    ["RangeError", "Invalid time value"],
    ["SyntaxError", "Unexpected end of JSON input"],
    ["Error", "ENOENT: no such file or directory, open 'a.json'"],
  ])("%s: %s is a crash", (type, message) => {
    expect(judged(answerTo(write(type, message)))).toMatchObject({
      reason: "crash",
      detail: `${type}: ${message} (in quiz)`,
    });
  });

  test.each([
    ["AssertionError", "expected 1 to be 2"],
    ["Error", "points is not defined"],
    ["TypeError", "points is not a number"],
    ["ValidationError", "Cannot read the date"],
  ])("%s: %s is a complaint", (type, message) => {
    expect(judged(answerTo(write(type, message))).outcome).toBe("hit");
  });
});

describe("an accident", () => {
  const keyError = failure("E   KeyError: 'points'");
  const asserted = (name) => failure("E   assert 1 == 2", {}, name);

  test.each([
    [{ code: "KeyError" }, "hit"],
    [{ code: "quiz", message: "^KeyError\\b" }, "hit"],
    [{ code: "quiz", message: "points" }, "error"],
    [{ code: "other", message: "KeyError" }, "error"],
    [{ code: "NameError" }, "error"],
  ])("under expect %j is a %s", (expected, outcome) => {
    expect(judged(answerTo(keyError), expected).outcome).toBe(outcome);
  });

  test("that is named, while the corpus is accepted, is unenforced", () => {
    expect(judged(answerTo(keyError, false), { code: "KeyError" }).reason).toBe("unenforced");
  });

  test("in another test does not take away a catch, and in the expected test is a crash", () => {
    const answer = answerTo(keyError + asserted("totals"));
    expect(judged(answer, { code: "totals" })).toMatchObject({
      outcome: "hit",
      offTarget: ["error:quiz"],
    });
    expect(judged(answer).reason).toBe("crash");
  });

  test("fails a control", () => {
    expect(controlRefusal(answerTo(keyError), "first", false).code).toBe("control-failed");
  });

  test("is what a test file that died under node:test counts as", () => {
    const text =
      "[Error: test failed] { code: 'ERR_TEST_FAILURE', cause: 'test failed', exitCode: 1 }";
    expect(judged(answerTo(failure(text))).reason).toBe("crash");
  });
});
