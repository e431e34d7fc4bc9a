import * as fs from "node:fs";
import { join } from "node:path";
import { atMost, faster, folder, gatespike, inRepository, inTurns, median, peakOf, timed, under } from "./harness.mjs";

const megabytes = (value) => `${Math.round(value)} MB`;

// It reads nothing, so the time between its calls is gatespike's own. Only a replay changes the file's size.
const stopwatch = `import { appendFileSync, statSync } from "node:fs";
export default function check(file) {
  const lost = Number(process.env.SIZE) - statSync(file).size;
  appendFileSync(process.env.LOG, (performance.timeOrigin + performance.now()) + " " + lost + "\\n");
  return lost === 0 ? [] : [{ code: "FOUND" }];
}`;

function orders(rows, corruptor = { use: "missing-value", field: "status" }) {
  const root = folder({
    "check.mjs": stopwatch,
    "gatespike.yaml": {
      version: 1,
      corpora: { orders: { path: "orders.csv" } },
      validators: { check: { module: "./check.mjs" } },
      gates: [{ id: "gate", corruptor: { ...corruptor, expect: "FOUND" } }],
    },
  });
  const line = (id) =>
    `${id},C${(id * 7919) % 100_000},2024-0${1 + (id % 9)}-1${id % 10},${["placed", "shipped", "returned"][id % 3]},${(id % 9973) / 100},"Unit ${id % 977}, Harbour Road, North Quay"\n`;
  const file = join(root, "orders.csv");
  fs.writeFileSync(file, "id,customer,placed_on,status,total,address\n");
  for (let from = 1; from <= rows; from += 10_000)
    fs.appendFileSync(file, Array.from({ length: 10_000 }, (_, at) => line(from + at)).join(""));
  return { root, size: fs.statSync(file).size };
}

async function sweep({ root, size }, jobs) {
  const log = join(folder(), "log");
  const started = performance.timeOrigin + performance.now();
  const result = await gatespike(root, ["run", "--jobs", jobs], {
    env: { SIZE: String(size), LOG: log },
    exits: [0, 1],
  });
  const calls = fs
    .readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((text) => text.split(" ").map(Number));
  const singles = calls
    .slice(Number(jobs), -20)
    .filter(([, lost]) => Math.abs(lost) < 100)
    .map(([at]) => at);
  return {
    ...result,
    first: (singles[0] - started) / 1000,
    each: (singles.at(-1) - singles[0]) / (singles.length - 1) / 1000,
  };
}

export async function rows() {
  const [small, large, keyed] = [
    orders(100_000),
    orders(1_000_000),
    orders(1_000_000, { use: "duplicate-key", field: "id" }),
  ];
  const limit = (3 * large.size) / 1e6 + 150;
  const lines = [];
  for (const [name, project] of [
    ["missing-value", large],
    ["duplicate-key", keyed],
  ]) {
    const [alone, ...pairs] = [
      await sweep(project, "1"),
      await sweep(project, "2"),
      await sweep(project, "2"),
      await sweep(project, "2"),
    ];
    const work = `a million rows (${megabytes(project.size / 1e6)}), ${name}:`;
    lines.push(
      under(`${work} the first replay`, median(pairs.map(({ first }) => first)), 3),
      under(`${work} each replay`, alone.each, 0.06),
      under(`${work} peak memory`, Math.max(...pairs.map((run) => run.megabytes)), limit, megabytes),
    );
  }
  const [few, many] = await inTurns(
    1,
    () => sweep(small, "2"),
    () => sweep(large, "2"),
  );
  return [...lines, atMost("a run on a million rows, against 100,000", many.seconds, few.seconds, 12)];
}

export async function tabErr() {
  const { root } = orders(1_000_000);
  const ours = () => gatespike(root, ["export", "--gate", "gate", "--density", "0.01", "--out", folder()]);
  const theirs = async () => {
    const result = await timed(root, [
      inRepository(".tools/bench/bin/python"),
      inRepository("test/bench/with_tab_err.py"),
      "orders.csv",
      "out.csv",
    ]);
    return { ...result, megabytes: peakOf(result.stderr) };
  };
  const [exported, baseline] = await inTurns(5, ours, theirs);
  return [
    faster("export of 1% of a million rows, against tab_err", exported.seconds, baseline.seconds, 4),
    atMost("the same, peak memory", exported.megabytes, baseline.megabytes, 0.5, megabytes),
  ];
}
