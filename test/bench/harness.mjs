// What the benchmarks share: projects, timed programs, and the lines of the table.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { stringify } from "yaml";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const program = inRepository("dist/src/cli/main.js");
export const scratch = fs.mkdtempSync(join(tmpdir(), "spike-bench-"));

export function folder(files = {}) {
  const root = fs.mkdtempSync(join(scratch, "p"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), typeof content === "string" ? content : stringify(content));
  }
  return root;
}

/** Runs a program to its end. A benchmark of something that failed would be a figure for nothing. */
export async function timed(cwd, [command, ...args], { env, exits = [0] } = {}) {
  const started = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stdout = "";
  let stderr = "";
  child.stdout.on("data", (text) => (stdout += text));
  child.stderr.on("data", (text) => (stderr += text));
  const [code] = await once(child, "close");
  if (!exits.includes(code))
    throw new Error(`${command} ${args.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

const peakHook = join(
  folder({
    "peak.mjs": 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));',
  }),
  "peak.mjs",
);

export const peakOf = (stderr) => (Number(/^peak (\d+)$/m.exec(stderr)[1]) * 1024) / 1e6;

/** The built command, start-up and reports included, with its own peak memory in MB. */
export async function gatespike(cwd, args, options) {
  const result = await timed(
    cwd,
    [process.execPath, "--import", pathToFileURL(peakHook).href, program, ...args],
    options,
  );
  return { ...result, megabytes: peakOf(result.stderr) };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time and memory of each, over rounds in which they take turns, so that a slow spell hits all alike. */
export async function inTurns(rounds, ...steps) {
  const results = steps.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, step] of steps.entries()) results[at].push(await step());
  const medianOf = (runs, key) => median(runs.map((run) => run[key]));
  return results.map((runs) => ({
    seconds: medianOf(runs, "seconds"),
    megabytes: medianOf(runs, "megabytes"),
  }));
}

export const memory = (megabytes) => `${Math.round(megabytes)} MB`;

const time = (seconds) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`;

export const atMost = (work, ours, baseline, limit, unit = time) => ({
  work,
  figures: `${unit(ours)} against ${unit(baseline)}`,
  ratio: `${(ours / baseline).toFixed(2)} times`,
  target: `at most ${limit}`,
  met: ours / baseline <= limit,
});

export const faster = (work, ours, baseline, factor) => ({
  work,
  figures: `${time(ours)} against ${time(baseline)}`,
  ratio: `${(baseline / ours).toFixed(1)} times faster`,
  target: `at least ${factor}`,
  met: baseline / ours >= factor,
});

export const under = (work, value, limit, unit = time) => ({
  work,
  figures: unit(value),
  ratio: "",
  target: `under ${unit(limit)}`,
  met: value < limit,
});

/** A project that replays each of `rows` records once. */
export const everyRow = (rows, validator, files) =>
  folder({
    "data.csv": `id,status\n${Array.from({ length: rows }, (_, row) => `${row},open\n`).join("")}`,
    "gatespike.yaml": {
      ...{ version: 1, densities: [1], instances: 1, replayLimit: "all", floor: 1 },
      corpora: { data: { path: "data.csv" } },
      validators: { check: validator },
      gates: [
        { id: "status", corruptor: { use: "missing-value", field: "status", expect: "EMPTY" } },
      ],
    },
    ...files,
  });

export const moduleDoing = (work = "") => `import { readFileSync } from "node:fs";
export default async function check(file) {
  ${work}
  return readFileSync(file, "utf8").includes(",\\n") ? [{ code: "EMPTY" }] : [];
}`;
