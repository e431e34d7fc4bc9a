// Runs Vitest itself, with this repository's configuration, on one skipped test.
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesOf, folder, read, repository } from "../support/project.js";

const skipped = `import { describe, test } from "vitest";
  describe.skipIf(true)("a group", () => test("left out", () => {}));`;

test.each([
  ["unit", "true", "shared", 1],
  ["integration", "true", "shared", 1],
  ["unit", "", "shared", 0],
  ["unit", "true", "other", 0],
])("a skipped %s test, with CI=%s and ../%s, is exit %i", (project, CI, neighbour, code) => {
  const root = folder({
    [`${neighbour}/README.md`]: "",
    "clone/package.json": '{ "type": "module" }',
    "clone/vitest.config.ts": read(repository, "vitest.config.ts"),
    ...filesOf(join(repository, "test/support"), "clone/test/support"),
    "clone/test/support/setup.ts": "",
    "clone/test/support/built-code.ts": 'export const builtCode = { name: "none" };',
    [`clone/test/${project}/a.test.ts`]: skipped,
  });
  const cwd = join(root, "clone");
  symlinkSync(join(repository, "node_modules"), join(cwd, "node_modules"));
  const args = ["run", "--project", project, "--reporter", "dot", "--no-cache"];
  const { status, stderr } = spawnSync("node", ["node_modules/vitest/vitest.mjs", ...args], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, CI },
  });
  expect([status, stderr.includes("a.test.ts > a group > left out")]).toEqual([code, code === 1]);
});
