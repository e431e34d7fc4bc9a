// A check that is installed from the project, and finds the data beside its own source.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesOf, folder, run, write } from "../support/project.js";

const seeds = "id,grams\n1,10\n2,20\n";

const pythonCheck = `import pathlib, sys
def main():
    root = pathlib.Path(__file__).resolve().parents[2]
    (root / "built.log").write_text("built")
    if ",\\n" in (root / "seeds.csv").read_text():
        print('{"code":"EMPTY"}')
        sys.exit(1)
`;

function projectWith(command, files) {
  const corruptor = { use: "missing-value", file: "seeds.csv", field: "grams", expect: "EMPTY" };
  return folder({
    ...files,
    "seeds.csv": seeds,
    "gatespike.yaml": {
      version: 1,
      densities: [0.5],
      instances: 1,
      corpora: { seeds: { path: "." } },
      validators: { check: { command, cwd: "{corpus}" } },
      gates: [{ id: "grams", corruptor }],
    },
  });
}

async function expectCaughtInCopy(root, env = {}) {
  const before = Object.keys(filesOf(root));
  const { gate, stderr } = await run(root, ["--jobs", "1"], env);
  expect(gate("grams"), stderr).toMatchObject({ recall: 1 });
  expect(Object.keys(filesOf(root))).toEqual(before);
}

function makeEnvironment(path) {
  execFileSync("python3", ["-m", "venv", "--without-pip", path]);
  const main = "import seedcheck\nseedcheck.main()\n";
  fs.writeFileSync(join(path, "bin/seedcheck"), `#!${path}/bin/python\n${main}`, { mode: 0o755 });
  return join(path, "lib", fs.readdirSync(join(path, "lib"))[0], "site-packages");
}

const installs = {
  "a .pth file": (root) => ({ "seedcheck.pth": `${root}/src\n` }),
  "a finder module": (root) => ({
    "__editable__.seedcheck.pth": "import __editable___seedcheck_finder\n",
    "__editable___seedcheck_finder.py": `import importlib.util, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "seedcheck":
            return importlib.util.spec_from_file_location(name, '${root}/src/seedcheck/__init__.py')
sys.meta_path.append(Finder)
`,
  }),
};
const source = { "src/seedcheck/__init__.py": pythonCheck };

test.each(
  Object.keys(installs).flatMap((install) => [
    [install, "inside", "env -u PYTHONPATH .venv/bin/seedcheck"],
    [install, "inside", "python -I -c 'import seedcheck; seedcheck.main()'"],
    [install, "outside", "seedcheck"],
  ]),
)("an editable install by %s, %s the project: %s", async (install, where, command) => {
  const root = projectWith(command, source);
  const environment = join(where === "inside" ? root : folder(), ".venv");
  write(makeEnvironment(environment), installs[install](root));
  const PATH = `${environment}/bin:${process.env.PATH}`;
  await expectCaughtInCopy(root, { VIRTUAL_ENV: environment, PATH });
});

test("PYTHONPATH leads into the copy, and a sitecustomize on it still runs", async () => {
  const root = projectWith("python3 -c 'import sitecustomize; sitecustomize.main()'", {
    ...source,
    "src/sitecustomize.py": "from seedcheck import main\n",
  });
  await expectCaughtInCopy(root, { PYTHONPATH: join(root, "src") });
});

test("`npm test` runs a workspace's program on the copy", async () => {
  const root = projectWith("npm test --silent", {
    "package.json": JSON.stringify({ workspaces: ["check"], scripts: { test: "seedcheck" } }),
    "check/package.json": JSON.stringify({ name: "seedcheck", version: "1.0.0", bin: "cli.js" }),
    "check/cli.js": `#!/usr/bin/env node
const fs = require("fs");
fs.mkdirSync("node_modules/.cache");
fs.writeFileSync(__dirname + "/built.log", "");
if (fs.readFileSync(__dirname + "/../seeds.csv", "utf8").includes(",\\n")) {
  console.log('{"code":"EMPTY"}');
  process.exitCode = 1;
}`,
  });
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund"], { cwd: root });
  await expectCaughtInCopy(root, { npm_config_update_notifier: "false" });
});
