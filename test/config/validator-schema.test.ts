import { expect, test } from "vitest";
import * as z from "zod";
import { parseSettings } from "../../src/config/parse.js";
import { validatorSchema } from "../../src/config/validator-schema.js";

const command = "x {corpus}";

test.each([
  [{ comand: "x" }, ["comand"], 'Did you mean "command"'],
  [{ timeout: 1 }, [], "Give one of: command, module, python, preset"],
  ["checks.py", [], "must be a mapping"],
  [{ command, module: "m" }, ["module"], "this has command too"],
  [{ command, exitcodes: {} }, ["exitcodes"], 'Did you mean "exitCodes"'],
  [{ module: "m", cwd: "." }, ["cwd"], 'unknown key "cwd"'],
  [{ command: [] }, ["command"], "must not be empty"],
  [{ command, timeout: 0 }, ["timeout"], "must be above 0"],
  [{ command, output: "jsnol" }, ["output"], 'Did you mean "json'],
  [{ command, output: "regex" }, ["output"], "needs a pattern"],
  [{ command, output: { format: "regex" } }, ["output", "pattern"], "is missing"],
  [{ command, output: { format: "regex", pattern: "(a)" } }, ["output", "pattern"], "named code"],
  [{ command, output: { format: "regex", pattern: "(" } }, ["output", "pattern"], "Unterminated"],
  [{ command, output: { format: "sarif", form: "result" } }, ["output", "form"], 'Did you mean "f'],
])("%j is refused at %j", (settings, path, message) => {
  const fault = expect.objectContaining({ path, message: expect.stringContaining(message) });
  expect(() => parseSettings(validatorSchema, settings)).toThrow(fault);
});

test.each([
  { command: ["x", 5], env: { A: true }, output: { from: "stderr" } },
  { python: "c.py", warm: false },
  { preset: "qsv", schema: "s.json" },
])("%j parses to itself", (settings) => {
  expect(parseSettings(validatorSchema, settings)).toEqual(settings);
});

test("its JSON Schema has the four kinds", () => {
  const { anyOf } = z.toJSONSchema(validatorSchema, { io: "input" });
  expect(anyOf.map(({ required }) => required)).toEqual([
    ["command"],
    ["module"],
    ["python"],
    ["preset"],
  ]);
});
