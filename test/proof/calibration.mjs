// `npm run calibration`: does a gate's recall estimate the truth, and does its interval cover it as often as it says?
// Seeds, draws, outcomes and figures are the product's. Only the validators' answers are computed here.
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkConfig } from "../../dist/src/config/load.js";
import { drawArms, samplingOf } from "../../dist/src/plan/arms.js";
import { callKey, callsOf, pairKey } from "../../dist/src/plan/calls.js";
import { planGate } from "../../dist/src/plan/gate.js";
import { Project } from "../../dist/src/plan/project.js";
import { loadHash } from "../../dist/src/plan/seed.js";
import { Answers } from "../../dist/src/results/answers.js";
import { gateReport } from "../../dist/src/results/gate.js";
import { wilson } from "../../dist/src/results/interval.js";
import { judge, matcher } from "../../dist/src/results/outcome.js";
import { exactCoverage, uniformity } from "./statistics.mjs";

const [sites, replayLimit, seeds] = [100_000, 40, 2000];
const targets = { bias: 0.005, coverage: [0.93, 0.97] };
const designs = [
  { id: "one-instance", title: "One arm, one instance", densities: [0.05], instances: 1 },
  { id: "defaults", title: "The default three densities and three instances" },
];

// A validator sees the records whose rank is under its share: the head of the file, or records shuffled by SHA-256.
const inOrder = Array.from({ length: sites }, (_, index) => index);
const keys = inOrder.map((index) =>
  createHash("sha256").update(String(index)).digest().readUIntBE(0, 6),
);
const ranks = { clustered: inOrder, scattered: inOrder.toSorted((a, b) => keys[a] - keys[b]) };

const isExpected = matcher({ code: "EMPTY" }, () => []);
const hit = judge({ rejected: true, blockers: [{ code: "EMPTY" }] }, isExpected);
const miss = judge({ rejected: false, blockers: [] }, isExpected);

function projectIn(folder) {
  writeFileSync(
    join(folder, "orders.csv"),
    `id,status\n${inOrder.map((index) => `${index + 1},new\n`).join("")}`,
  );
  const corruptor = { use: "missing-value", field: "status", expect: "EMPTY" };
  const config = checkConfig({
    source: join(folder, "gatespike.yaml"),
    version: 1,
    replayLimit,
    corpora: { orders: { path: "orders.csv" } },
    validators: { neverStarted: { command: [process.execPath, "{corpus}"] } },
    gates: designs.map(({ title: _title, ...gate }) => ({ ...gate, corruptor })),
  });
  return new Project(config);
}

async function calibrate(project, gate) {
  const hash = await loadHash();
  const { plan: terms, maker } = await planGate(project, gate, "0");
  if (terms.sites !== sites) throw new Error(`the corpus has ${terms.sites} sites, not ${sites}`);
  const validators = Object.keys(ranks).flatMap((blindness) =>
    [0.1, 0.5, 0.9].map((truth) => ({ blindness, truth, recalls: 0, covered: 0 })),
  );
  const draws = new Uint32Array(sites);
  for (let seed = 0; seed < seeds; seed++) {
    const { arms, drawn } = drawArms(
      hash,
      maker,
      samplingOf(project.config, gate, String(seed), false),
    );
    const siteOf = (id) => drawn.get(id).defect.site - 1;
    for (const id of arms.flatMap(({ instances }) => instances.flatMap(({ defects }) => defects)))
      draws[siteOf(id)]++;
    // Without traits there is no search for blind regions, which is slow and enters no figure.
    const plan = {
      ...terms,
      arms,
      defects: [...drawn.values()].map(({ defect }) => defect),
      traits: [],
    };
    const jobs = callsOf(plan).map((job) => ({ ...job, key: callKey(job) }));
    for (const validator of validators) {
      const { blindness, truth } = validator;
      const answers = new Answers([{ control: pairKey(plan) }]);
      for (const { kind, id, key } of jobs) {
        // A dose has thousands of defects, so some are in sight.
        const isSeen = kind === "dose" || ranks[blindness][siteOf(id)] < Math.round(truth * sites);
        answers.add({ job: key, judgement: isSeen ? hit : miss });
      }
      const { recall, interval } = gateReport(plan, answers);
      validator.recalls += recall;
      if (interval[0] <= truth && truth <= interval[1]) validator.covered++;
    }
  }
  return { validators, draws, replays: draws.reduce((sum, count) => sum + count) / seeds };
}

const within = (value, [low, high]) => low <= value && value <= high;
const percent = (share) => `${(100 * share).toFixed(2)}%`;
const line = (...cells) =>
  console.log(
    cells
      .map((cell) => String(cell).padEnd(16))
      .join("")
      .trimEnd(),
  );

function held(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? "met" : "MISSED";
}

function print(title, { validators, draws, replays }) {
  console.log(`\n${title}: ${replays} replays a seed`);
  line("blindness", "true recall", "mean estimate", "coverage", "exact binomial");
  for (const { blindness, truth, recalls, covered } of validators) {
    const [mean, coverage] = [recalls / seeds, covered / seeds];
    const unbiased = held(Math.abs(mean - truth) <= targets.bias);
    const covers = held(within(coverage, targets.coverage));
    const exact = percent(exactCoverage(wilson, replays, truth));
    line(
      blindness,
      truth,
      `${mean.toFixed(4)} ${unbiased}`,
      `${percent(coverage)} ${covers}`,
      exact,
    );
  }
  for (const width of [1, 1000]) {
    const { statistic, freedom, range } = uniformity(draws, width, replayLimit);
    console.log(
      `Draws by ${width === 1 ? "site" : `band of ${width} sites`}: chi-squared ${statistic.toFixed(0)} on ${freedom} ` +
        `degrees of freedom, target ${range.map(Math.round).join(" to ")}: ${held(within(statistic, range))}`,
    );
  }
}

console.log(`${sites} sites, replayLimit ${replayLimit}, run seeds 0 to ${seeds - 1}.`);
console.log(
  `Targets: a mean within ${targets.bias} of the truth; coverage of ${targets.coverage.map(percent).join(" to ")}.`,
);
const folder = mkdtempSync(join(tmpdir(), "gatespike-calibration-"));
try {
  const project = projectIn(folder);
  for (const { id, title } of designs) print(title, await calibrate(project, project.gate(id)));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
