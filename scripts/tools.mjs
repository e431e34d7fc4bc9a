// Installs the real tools that the integration tests run, at pinned versions, into .tools/.
// It needs Python 3.11 or later, and does nothing when they are already there.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const UV = "uv==0.13.15";
/** Each has its pins in test/integration/requirements/<name>.txt, compiled from <name>.in. Arguments name more. */
const VENVS = ["venv", "soda3", ...process.argv.slice(2)];
const CONDA = ["qsv=14.0.0", "actionlint=1.7.12"];
const APT = ["chromium", "redis-server", "jq"];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
mkdirSync(".tools", { recursive: true });
const tools = realpathSync(".tools");

function fail(message) {
  console.error(`tools: ${message}`);
  process.exit(1);
}

function run(program, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  if (spawnSync(program, args, { env, stdio: ["ignore", 2, 2] }).status !== 0)
    fail(`this failed: ${program} ${args.join(" ")}`);
}

const onPath = (program) =>
  (process.env.PATH ?? "").split(delimiter).some((dir) => existsSync(join(dir, program)));

function need(program, remedy) {
  if (!onPath(program)) fail(`${program} is not on PATH. ${remedy}`);
}

/** Builds .tools/<name> afresh unless it was finished with these same pins. */
function ensure(name, pins, install) {
  const folder = join(tools, name);
  const stamp = join(folder, "pins.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === pins) return folder;
  console.error(`tools: installing .tools/${name}`);
  rmSync(folder, { recursive: true, force: true });
  install(folder);
  writeFileSync(stamp, pins);
  return folder;
}

function uv(...args) {
  const folder = ensure("uv", UV, (folder) => {
    need("python3", "Install Python 3.11 or later.");
    if (
      spawnSync("python3", ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"]).status !== 0
    )
      fail("python3 is older than 3.11, which the pinned tools need.");
    run("python3", "-m", "venv", folder);
    run(join(folder, "bin/pip"), "install", "--quiet", UV);
  });
  run(join(folder, "bin/uv"), "--quiet", ...args);
}

for (const name of VENVS) {
  const requirements = `test/integration/requirements/${name}.txt`;
  ensure(name, readFileSync(requirements, "utf8"), (folder) => {
    uv("venv", "--python", join(tools, "uv/bin/python"), folder);
    uv(
      "pip",
      "install",
      "--no-deps",
      "--compile-bytecode",
      "--python",
      join(folder, "bin/python"),
      "-r",
      requirements,
    );
  });
}

ensure("conda", CONDA.join("\n"), (folder) => {
  need("micromamba", `Install it: ${CONDA.join(" and ")} come from conda-forge.`);
  run(
    "micromamba",
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    folder,
    "--channel",
    "conda-forge",
    ...CONDA,
  );
});

const missing = APT.filter((program) => !onPath(program));
// Debian keeps the server's programs off PATH, and its client alone makes this folder too.
const postgres = "/usr/lib/postgresql";
const versions = existsSync(postgres) ? readdirSync(postgres) : [];
if (!onPath("initdb") && !versions.some((one) => existsSync(join(postgres, one, "bin/initdb"))))
  missing.push("postgresql");
if (missing.length > 0) {
  need("apt-get", `Install ${missing.join(" and ")} with this system's package manager.`);
  const aptGet = process.getuid() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  run(...aptGet, "update", "-qq");
  run(...aptGet, "install", "-qq", "--yes", "--no-install-recommends", ...missing);
}
