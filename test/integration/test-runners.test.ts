import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.js";
import { python } from "../support/tools.js";
import { validatorWith } from "../support/validators.js";

const pythonTests = `import json, unittest
class Quiz(unittest.TestCase):
    def setUp(self):
        self.question = json.load(open("quiz.json"))
    def test_asserts(self):
        self.assertIn("points", self.question)
    def test_raises(self):
        if "points" not in self.question:
            raise TypeError("no points")
    def test_trips(self):
        print(self.question["points"])
`;
const javascriptTests = (runner) => `import assert from "node:assert";
import { readFileSync } from "node:fs";
import { test } from "${runner}";
const question = JSON.parse(readFileSync("quiz.json", "utf8"));
test("test_asserts", () => assert.ok(question.points));
test("test_raises", () => { if (!question.points) throw new TypeError("no points"); });
test("test_trips", () => { question.points.toFixed(); });
`;

const pytest = `${python} -m pytest -v -p no:cacheprovider`;
const vitest = `node ${join(repository, "node_modules/vitest/vitest.mjs")} run --globals`;
const node = (reporter) => `node --test --test-reporter=${reporter} quiz.test.mjs`;
const junit = { format: "junit", from: "result" };
const forVitest = javascriptTests("vitest").replace(/import \{ test.*/, "");
const forNode = javascriptTests("node:test");

test.each([
  ["pytest as text", pytest, "text", ""],
  ["pytest as JUnit", `${pytest} --junitxml={result}`, junit, ""],
  ["unittest as text", `${python} -m unittest -v`, "text", ""],
  ["vitest as text", `${vitest} --reporter=verbose`, "text", forVitest],
  ["vitest as JUnit", `${vitest} --reporter=junit --outputFile={result}`, junit, forVitest],
  ["node:test as TAP", node("tap"), "text", forNode],
  ["node:test as spec", node("spec"), "text", forNode],
  ["node:test as JUnit", node("junit"), "junit", forNode],
])("%s: complaints are told from an accident", async (_name, command, output, tests) => {
  const env = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
  const { call } = await validatorWith(
    { command, cwd: "{corpus}", output, env },
    {
      "data/quiz.json": '{"points":1}',
      "data/test_quiz.py": pythonTests,
      "data/quiz.test.mjs": tests,
    },
  );
  const control = await call({}, { learns: true });
  expect(control).toMatchObject({ rejected: false, blockers: [] });
  if (output === "text") {
    expect(control.tests).toEqual(["test_asserts", "test_raises", "test_trips"]);
    expect(await call({ "quiz.json": '{"points":2}' })).toEqual({ rejected: false, blockers: [] });
  }
  const { blockers, accidents } = await call({ "quiz.json": "{}" });
  expect(blockers.map(({ code }) => code)).toEqual(["test_asserts", "test_raises"]);
  expect(accidents).toMatchObject([
    { code: "test_trips", exception: tests ? "TypeError" : "KeyError" },
  ]);
});
