import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { movedText } from "../../src/data/backends/files/relocation.js";
import { FolderSandbox } from "../../src/data/backends/files/sandbox.js";
import { intoCopy } from "../../src/validators/command/environment.js";
import { filesOf, folder, read, write } from "../support/project.js";

function project(files, links = {}) {
  const root = folder(files);
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.symlinkSync(target, join(root, name));
  }
  return root;
}

async function copyOf(root, path = ".") {
  const sandbox = new FolderSandbox(new Corpus({ path }, root), join(folder(), "0"));
  await sandbox.apply([]);
  return { sandbox, copy: sandbox.location.root };
}

const required = (cwd, name) =>
  execFileSync(process.execPath, ["-p", `require("${name}")`], { cwd, encoding: "utf8" }).trim();

const own = {
  "packages/own/index.js": "module.exports = __dirname",
  "packages/own/package.json": "{}",
};
const tool = 'module.exports = require("@acme/own")';

test.each([
  [
    "npm",
    { "node_modules/tool/index.js": tool },
    { "node_modules/@acme/own": "../../packages/own" },
  ],
  [
    "pnpm",
    { "node_modules/.pnpm/tool@1/node_modules/tool/index.js": tool },
    {
      "node_modules/tool": ".pnpm/tool@1/node_modules/tool",
      "node_modules/.pnpm/node_modules/@acme/own": "../../../../packages/own",
      "packages/app/node_modules/@acme/own": "../../../own",
    },
  ],
  [
    "Bun, file by file",
    { "node_modules/tool/index.js": tool },
    {
      "node_modules/@acme/own/index.js": "../../../packages/own/index.js",
      "node_modules/@acme/own/package.json": "../../../packages/own/package.json",
    },
  ],
])("an installed tool loads the project's package from the copy: %s", async (_, files, links) => {
  const { sandbox, copy } = await copyOf(project({ ...own, ...files }, links));
  expect(required(copy, "tool")).toBe(join(copy, "packages/own"));
  const kept = await sandbox.saveTo(join(folder(), "kept"));
  await sandbox.dispose();
  expect(required(kept, "tool")).toBe(join(kept, "packages/own"));
});

test("programs in .bin lead into the copy, as links and as scripts", async () => {
  const root = project(own, {
    "node_modules/own": "../packages/own",
    "node_modules/.bin/linked": "../own/index.js",
  });
  write(root, { "node_modules/.bin/shim": `NODE_PATH="${root}/node_modules:${root}-other"` });
  const { copy } = await copyOf(root);
  expect(fs.realpathSync(join(copy, "node_modules/.bin/linked"))).toBe(
    join(copy, "packages/own/index.js"),
  );
  expect(read(copy, "node_modules/.bin/shim")).toBe(
    `NODE_PATH="${copy}/node_modules:${root}-other"`,
  );
});

test.each([
  ["in", ".", "node_modules"],
  ["above", "data", "../../node_modules"],
])("what a call does to a node_modules %s the corpus stays in that call", async (_, path, at) => {
  const root = project({
    "data/a.csv": "a",
    "node_modules/.cache/old": "stale",
    "node_modules/.vite/results.json": "stale",
    "node_modules/.state/count": "0",
    "node_modules/.package-lock.json": "{}",
    "node_modules/@scope/p/index.js": "p",
  });
  const before = filesOf(root);
  const { sandbox, copy } = await copyOf(root, path);
  const modules = join(copy, at);
  const fresh = filesOf(modules);
  expect(fs.readdirSync(modules).sort()).toEqual([".package-lock.json", ".state", "@scope"]);
  write(modules, { ".state/count": "1", ".package-lock.json": "[]" });
  await sandbox.apply([]);
  expect(filesOf(modules)).toEqual(fresh);
  write(modules, { ".cache/old": "new", ".vite/results.json": "new", "@scope/new": "" });
  fs.rmSync(join(modules, "@scope/p"), { recursive: true });
  await sandbox.apply([]);
  expect(filesOf(modules)).toEqual(fresh);
  expect(read(modules, "@scope/p/index.js")).toBe("p");
  expect(filesOf(root)).toEqual(before);
});

test("every node_modules above the corpus is found, and the corpus's own name leads to the copy", async () => {
  const root = project(
    {
      ...own,
      "node_modules/far/index.js": "module.exports = 'far'",
      "node_modules/both/index.js": "module.exports = 'far'",
      "packages/node_modules/both/index.js": "module.exports = 'near'",
    },
    { "node_modules/own": "../packages/own", "node_modules/.bin/own": "../own/index.js" },
  );
  const { sandbox, copy } = await copyOf(root, "packages/own");
  expect(["far", "both", "own"].map((name) => required(copy, name))).toEqual(["far", "near", copy]);
  const { PATH } = intoCopy({ PATH: `${root}/node_modules/.bin` }, sandbox.location.moves);
  expect(fs.realpathSync(`${PATH}/own`)).toBe(join(copy, "index.js"));
});

test("the records of Python packages are folders, and the project's own names the copy", async () => {
  const site = ".venv/lib/python3.11/site-packages";
  const origin = (path) => JSON.stringify({ url: `file://${path}`, dir_info: { editable: true } });
  const root = project({ ".venv/pyvenv.cfg": "", [`${site}/six-1.dist-info/RECORD`]: "six.py" });
  write(root, { [`${site}/own-1.dist-info/direct_url.json`]: origin(root) });
  const { copy } = await copyOf(root);
  expect(fs.lstatSync(join(copy, site, "six-1.dist-info")).isDirectory()).toBe(true);
  expect(read(copy, site, "six-1.dist-info/RECORD")).toBe("six.py");
  expect(read(copy, site, "own-1.dist-info/direct_url.json")).toBe(origin(copy));
});

test("search paths lead into the copy where it has them, and other variables stay", async () => {
  const root = project({ "bin/x": "", ".git/hooks/x": "" });
  const { sandbox, copy } = await copyOf(root);
  const env = { PATH: `${root}/bin:${root}/.git/hooks:/bin`, INIT_CWD: root, LOG: `${root}/bin/x` };
  expect(intoCopy(env, sandbox.location.moves)).toMatchObject({
    PATH: `${copy}/bin:${root}/.git/hooks:/bin`,
    INIT_CWD: copy,
    LOG: env.LOG,
  });
});

test("only whole paths are moved", () => {
  const text = "#!/app/bin/python\n/app\n'/app' file:///app/x /usr/app/x /apple /app.old";
  expect(movedText(text, [{ from: "/app", to: "/c$&" }])).toBe(
    "#!/c$&/bin/python\n/c$&\n'/c$&' file:///c$&/x /usr/app/x /apple /app.old",
  );
});
