// The GitHub Action's one step: it turns the inputs into a call, and the report into the job's summary.
import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The validators must not inherit the signing key.
const { GATESPIKE_INPUTS, ...env } = process.env;
const { command, out, "working-directory": _, ...inputs } = JSON.parse(GATESPIKE_INPUTS);
const own = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const node = (...args) => spawnSync(process.execPath, args, { env, stdio: "inherit" }).status ?? 2;

const flags = {
  run: {
    config: "--config",
    shard: "--shard",
    seed: "--seed",
    cache: "--cache",
    baseline: "--baseline",
    changed: "--changed",
    "sign-key": "--sign",
  },
  merge: { shards: undefined, baseline: "--baseline", "sign-key": "--sign" },
  check: { config: "--config", "public-key": "--key", "max-age": "--max-age" },
};

function argumentsFor(secrets) {
  if (!Object.hasOwn(flags, command)) throw new Error("`command` must be run, merge or check.");
  const args = command === "check" ? [command, out] : [command, `--out=${out}`];
  for (const [name, value] of Object.entries(inputs).filter(([, given]) => given)) {
    // Passing over `public-key` or `baseline` in silence would let a run through unchecked.
    if (!(name in flags[command]))
      throw new Error(`\`${name}\` has no meaning for ${command}. Remove it.`);
    if (name === "shards") args.push(...readdirSync(value).map((shard) => join(value, shard)));
    else if (name === "sign-key") {
      writeFileSync(join(secrets, "key.pem"), value);
      args.push(`--sign=${join(secrets, "key.pem")}`);
    } else args.push(`${flags[command][name]}=${value}`);
  }
  return args;
}

const secrets = mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), "gatespike-key-"));
try {
  const args = argumentsFor(secrets);
  // The installed package is built; a checkout of the repository is not.
  const isBuilt = existsSync(own("dist/src/cli/main.js")) || node(own("scripts/build.mjs")) === 0;
  process.exitCode = isBuilt ? node(own("dist/src/cli/main.js"), ...args) : 2;
} catch (error) {
  console.error(`gatespike: ${error.message}`);
  process.exitCode = 2;
} finally {
  rmSync(secrets, { recursive: true });
}

const report = join(out, "report.md");
const wroteReport =
  command !== "check" && [0, 1, 3].includes(process.exitCode) && existsSync(report);
if (wroteReport) appendFileSync(env.GITHUB_STEP_SUMMARY, readFileSync(report));
appendFileSync(env.GITHUB_OUTPUT, `exit-code=${process.exitCode}\n`);
