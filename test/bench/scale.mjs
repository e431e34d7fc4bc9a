// A million rows: the time of a replay and of an export, and peak memory.
import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  atMost,
  faster,
  folder,
  gatespike,
  inRepository,
  inTurns,
  median,
  memory,
  peakOf,
  timed,
  under,
} from "./harness.mjs";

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

function numbersIn(log) {
  const lines = fs.readFileSync(log, "utf8").trim().split("\n");
  return lines.map((line) => line.split(" ").map(Number));
}

async function sweep({ root, size }, jobs) {
  const log = join(folder(), "log");
  const started = performance.timeOrigin + performance.now();
  const result = await gatespike(root, ["run", "--jobs", jobs], {
    env: { SIZE: String(size), LOG: log },
    exits: [0, 1],
  });
  const calls = numbersIn(log);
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
  const small = orders(100_000);
  const large = orders(1_000_000);
  const keyed = orders(1_000_000, { use: "duplicate-key", field: "id" });
  const limit = (3 * large.size) / 1e6 + 150;
  const lines = [];
  for (const [name, project] of [
    ["missing-value", large],
    ["duplicate-key", keyed],
  ]) {
    const alone = await sweep(project, "1");
    const pairs = [];
    while (pairs.length < 3) pairs.push(await sweep(project, "2"));
    const work = `a million rows (${memory(project.size / 1e6)}), ${name}:`;
    lines.push(
      under(`${work} the first replay`, median(pairs.map(({ first }) => first)), 3),
      under(`${work} each replay`, alone.each, 0.06),
      under(`${work} peak memory`, Math.max(...pairs.map((run) => run.megabytes)), limit, memory),
    );
  }
  const [few, many] = await inTurns(
    1,
    () => sweep(small, "2"),
    () => sweep(large, "2"),
  );
  return [
    ...lines,
    atMost("a run on a million rows, against 100,000", many.seconds, few.seconds, 12),
  ];
}

// It reads nothing. It logs how many parts were written since its last call, and how many differ in size from the accepted ones.
const partsWatch = `import { appendFileSync, readdirSync, statSync } from "node:fs";
let stamps = [];
export default function check(root) {
  const names = readdirSync(root).sort();
  const stats = names.map((name) => statSync(root + "/" + name));
  const differ = stats.filter(({ size }, at) => size !== statSync(process.env.ACCEPTED + "/" + names[at]).size).length;
  const written = stats.filter(({ ctimeMs }, at) => ctimeMs !== stamps[at]).length;
  stamps = stats.map(({ ctimeMs }) => ctimeMs);
  appendFileSync(process.env.LOG, differ + " " + written + "\\n");
  return differ === 0 ? [] : [{ code: "FOUND" }];
}`;

/** The million orders as 20 gzipped parts. */
function orderParts(corruptor) {
  const { root, size } = orders(1_000_000);
  const [header, ...lines] = fs.readFileSync(join(root, "orders.csv"), "utf8").split(/(?<=\n)/);
  const project = folder({
    "check.mjs": partsWatch,
    "gatespike.yaml": {
      version: 1,
      corpora: { orders: { path: "orders" } },
      validators: { check: { module: "./check.mjs" } },
      gates: [{ id: "gate", corruptor: { ...corruptor, expect: "FOUND" } }],
    },
  });
  fs.mkdirSync(join(project, "orders"));
  for (let part = 0; part < 20; part++) {
    const text = header + lines.slice(part * 50_000, (part + 1) * 50_000).join("");
    fs.writeFileSync(
      join(project, `orders/part-${String(part).padStart(2, "0")}.csv.gz`),
      gzipSync(text),
    );
  }
  return { root: project, size };
}

export async function parts() {
  const { root, size } = orderParts({ use: "missing-value", field: "status" });
  const log = join(folder(), "log");
  const result = await gatespike(root, ["run", "--jobs", "2"], {
    env: { ACCEPTED: join(root, "orders"), LOG: log },
  });
  const calls = numbersIn(log);
  const differing = median(calls.map(([differ]) => differ));
  const written = median(calls.map(([, count]) => count));
  const work = `a million rows (${memory(size / 1e6)}) in 20 gzipped parts:`;
  return [
    {
      work: `${work} parts that a replay changes`,
      figures: `${differing}; ${written} written, counting any that is put back`,
      ratio: "",
      target: "1",
      met: differing === 1 && written <= 2,
    },
    under(`${work} peak memory`, result.megabytes, (3 * size) / 1e6 + 150, memory),
  ];
}

export async function tabErr() {
  const { root } = orders(1_000_000);
  const ours = () =>
    gatespike(root, ["export", "--gate", "gate", "--density", "0.01", "--out", folder()]);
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
    faster(
      "export of 1% of a million rows, against tab_err",
      exported.seconds,
      baseline.seconds,
      4,
    ),
    atMost("the same, peak memory", exported.megabytes, baseline.megabytes, 0.5, memory),
  ];
}
