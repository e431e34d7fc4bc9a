import { relative } from "node:path";
import { expect, test } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { openValidator } from "../../src/validators/open.js";
import { folder, write } from "../support/project.js";
import { validatorWith } from "../support/validators.js";

const files = {
  "c.mjs": "",
  "my rules.json": "",
  "lib/a.py": "",
  "lib/deep/b.py": "",
  "lib/__pycache__/a.pyc": "",
  log: "",
};

test.each([
  [{ module: "c.mjs" }, ["c.mjs"]],
  [
    { command: [process.execPath, "c.mjs", "--rules=my rules.json", "{corpus}"] },
    ["c.mjs", "my rules.json"],
  ],
  [
    { command: "node c.mjs <'my rules.json' {corpus} > log && cd lib/deep && sh ../a.py" },
    ["c.mjs", "lib/a.py", "lib/deep/b.py", "my rules.json"],
  ],
  [
    { command: ["sh", "-c", "python -m lib.a {corpus}"], env: { RULES: "log" } },
    ["lib/a.py", "log"],
  ],
  [{ command: ["node", "c.mjs"], cwd: "{corpus}" }, ["c.mjs"]],
  [{ command: ["node", "{corpus}/c.mjs"] }, ["c.mjs"]],
  [{ command: "pytest lib --rootdir . --basetemp /tmp {corpus}" }, ["lib/a.py", "lib/deep/b.py"]],
  [{ command: ["/bin/cat", "{corpus}"] }, []],
  [{ command: "grep -q x {corpus}/data/a.csv" }, []],
  [{ command: [process.execPath, "-e", "0", "{corpus}"] }, []],
  [{ command: "true {corpus}", inputs: ["lib/*.py"] }, ["lib/a.py"]],
  [{ command: "true {corpus}", inputs: ["./lib/**/*.py"] }, ["lib/a.py", "lib/deep/b.py"]],
  [{ command: "true {corpus}", inputs: ["lib", "!lib/deep"] }, ["lib/a.py"]],
])("%j covers %j, in any checkout", async (settings, covered) => {
  const one = await validatorWith(settings, files, { path: "." });
  const other = await validatorWith(settings, files, { path: "." });
  const identity = await one.validator.identity();
  expect(identity.files.map((file) => relative(one.directory, file))).toEqual(covered);
  expect(identity).toMatchObject({
    pinned: covered.length > 0,
    digest: (await other.validator.identity()).digest,
  });
  write(other.directory, { [covered[0] ?? "c.mjs"]: "changed" });
  expect((await other.validator.identity()).digest === identity.digest).toBe(covered.length === 0);
});

test("a setting changes it, and where the checkout lies does not", async () => {
  const digestOf = async (more, directory = folder(files)) => {
    const settings = { command: ["node", `${directory}/c.mjs`, "{corpus}"], ...more };
    const validator = await openValidator("v", settings, {
      directory,
      corpora: [new Corpus({ path: "lib" }, directory)],
    });
    return (await validator.identity()).digest;
  };
  expect(await digestOf({})).toBe(await digestOf({}));
  expect(await digestOf({})).not.toBe(await digestOf({ decision: "blockers" }));
});

test("a glob that matches nothing is refused", async () => {
  const opening = validatorWith({ module: "c.mjs", inputs: ["lib/*.py", "lib/*.sql"] }, files);
  await expect(opening).rejects.toMatchObject({
    path: ["inputs", 1],
    message: expect.stringContaining("matches no file"),
  });
});

test.each([
  [{ cwd: "{corpus}" }, [], true],
  [{ cwd: "{corpus}" }, ["c.mjs"], false],
  [{ env: { DATA: "{corpus}" } }, [], false],
])("`npm test` with %j, in a corpus without %j, is pinned: %s", async (more, exclude, pinned) => {
  const project = { ...files, "package.json": '{ "scripts": { "test": "node c.mjs" } }' };
  const settings = { command: "npm test", ...more };
  const { validator } = await validatorWith(settings, project, { path: ".", exclude });
  expect(await validator.identity()).toMatchObject({ pinned, files: [] });
});
