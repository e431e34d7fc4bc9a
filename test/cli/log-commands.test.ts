import { expect, test } from "vitest";
import { withoutLogCommands } from "../../src/cli/log-commands.js";

test("no line is left that a CI runner would take for a command", () => {
  const printed = withoutLogCommands("a::b\n  ::error::x\n##[group]y ##vso[task.complete]");
  expect(printed).toBe("a::b\n  \\u003a:error::x\n##\\u005bgroup]y ##vso\\u005btask.complete]");
});

test("JSON keeps its values", () => {
  const value = { message: "##[error]\n::stop-commands::x" };
  const printed = withoutLogCommands(JSON.stringify(value, null, 2));
  expect([printed.includes("##["), JSON.parse(printed)]).toEqual([false, value]);
});
