// A warm replay of each Python tool, against a new process for each.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadConfig, measure } from "../../dist/src/index.js";
import { faster, folder, inRepository, inTurns, median, timed } from "./harness.mjs";

const venv = inRepository(".tools/venv");

/** The median time from one answer to the next, with one job, on a tool's example. */
async function perReplay(tool, settings, replayLimit) {
  const config = await loadConfig(inRepository(`corpora/tools/${tool}/gatespike.yaml`));
  const validators = { [tool]: { ...config.validators[tool], interpreter: venv, ...settings } };
  const times = [];
  const onProgress = ({ type, message }) => {
    if (type === "notice") throw new Error(message);
    if (type === "answered") times.push(performance.now());
  };
  const gates = config.gates.slice(0, 1);
  const { verdict } = await measure(
    { ...config, validators, gates, densities: [0.5], instances: 1, replayLimit, blockOn: [] },
    { jobs: 1, onProgress },
  );
  if (verdict !== "pass") throw new Error(`the ${tool} example came out ${verdict}`);
  return median(times.slice(1).map((at, index) => at - times[index])) / 1000;
}

async function warmAgainstCold(tool, factor) {
  const warm = await perReplay(tool, {}, 10);
  const cold = await perReplay(tool, { warm: false }, 2);
  return [faster(`a ${tool} replay, against a new Python for each`, warm, cold, factor)];
}

export const pandera = () => warmAgainstCold("pandera", 15);
export const greatExpectations = () => warmAgainstCold("great-expectations", 10);

export async function dbt() {
  const root = folder({
    "profiles.yml": {
      birds: { target: "dev", outputs: { dev: { type: "duckdb", path: "birds.duckdb" } } },
    },
  });
  cpSync(inRepository("corpora/tools/dbt"), root, { recursive: true });
  const env = { DO_NOT_TRACK: "1", DBT_SEND_ANONYMOUS_USAGE_STATS: "false" };
  const build = () =>
    timed(root, [join(venv, "bin/dbt"), "build", "--profile", "birds", "--profiles-dir", "."], {
      env,
    });
  // The first build parses the project, and later ones reuse that, as they would for a user.
  await build();
  const [baseline] = await inTurns(3, build);
  return [
    faster(
      "a dbt replay, against `dbt build` in a new process",
      await perReplay("dbt", {}, 10),
      baseline.seconds,
      4,
    ),
  ];
}
