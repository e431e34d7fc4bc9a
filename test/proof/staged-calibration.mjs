// `npm run calibration`, for `sampling: staged`: does the interval still cover the truth, and how biased is recall?
// Draws, stages, the decision to stop and the figures are the product's. Only the answers are computed here.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkConfig } from "../../dist/src/config/load.js";
import { drawArms, samplingOf } from "../../dist/src/plan/arms.js";
import { callKey, pairKey } from "../../dist/src/plan/calls.js";
import { planGate } from "../../dist/src/plan/gate.js";
import { Project } from "../../dist/src/plan/project.js";
import { loadHash } from "../../dist/src/plan/seed.js";
import { stagesOf } from "../../dist/src/plan/stages.js";
import { Answers } from "../../dist/src/results/answers.js";
import { gateReport } from "../../dist/src/results/gate.js";
import { nextCalls } from "../../dist/src/results/next-calls.js";
import { judge, matcher } from "../../dist/src/results/outcome.js";
import { sampleOf } from "../../dist/src/results/sample.js";

const [sites, seeds, leastCoverage] = [100_000, Number(process.argv[2] ?? 1000), 0.93];
const truths = [0.05, 0.1, 0.2, 0.33, 0.5, 0.67, 0.8, 0.9, 0.95, 0.99];
const designs = [
  { id: "small", densities: [0.05], instances: 1, replayLimit: 40 },
  { id: "nine-instances", replayLimit: 20 },
  { id: "high-floor", replayLimit: 20, floor: 0.9 },
];

const isExpected = matcher({ code: "EMPTY" }, () => []);
const hit = judge({ rejected: true, blockers: [{ code: "EMPTY" }] }, isExpected);
const miss = judge({ rejected: false, blockers: [] }, isExpected);

/** The validator reads only the head of the file, which is what a stage in the file's order would pass. */
function measure(plan, drawn, truth) {
  const answers = new Answers([{ control: pairKey(plan) }]);
  const next = () => nextCalls({ gates: [plan] }, answers);
  for (let calls = next(); calls.length > 0; calls = next()) {
    for (const call of calls) {
      // A dose has thousands of defects, so some are in sight. Its answer names no row.
      const isSeen = call.kind === "dose" || drawn.get(call.id).defect.site <= truth * sites;
      answers.add({ job: callKey(call), judgement: isSeen ? hit : miss });
    }
  }
  return gateReport(sampleOf(plan, answers), answers);
}

async function calibrate(project, gate) {
  const hash = await loadHash();
  const { plan: terms, maker } = await planGate(project, gate, "0");
  const rows = truths.map((truth) => ({ truth, recall: 0, covered: 0, stopped: 0 }));
  for (let seed = 0; seed < seeds; seed++) {
    const sampling = samplingOf(project.config, gate, String(seed), false);
    const { arms, drawn } = drawArms(hash, maker, sampling);
    const defects = [...drawn.values()].map(({ defect }) => defect);
    const stages = stagesOf(arms, drawn.size, terms.floor);
    const plan = { ...terms, arms, defects, stages, traits: [] };
    for (const row of rows) {
      const { recall, interval, stoppedEarly } = measure(plan, drawn, row.truth);
      row.recall += recall;
      if (interval[0] <= row.truth && row.truth <= interval[1]) row.covered++;
      if (stoppedEarly) row.stopped++;
    }
  }
  console.log(`\n${gate.id}: floor ${terms.floor}, stages ${terms.stages.join(", ")}`);
  console.log("true recall\tstopped early\tbias\tcoverage");
  const percent = (count) => `${((100 * count) / seeds).toFixed(1)}%`;
  for (const { truth, recall, covered, stopped } of rows) {
    const isMet = covered / seeds >= leastCoverage;
    if (!isMet) process.exitCode = 1;
    const bias = (recall / seeds - truth).toFixed(3);
    console.log(
      [truth, percent(stopped), bias, percent(covered), isMet ? "met" : "MISSED"].join("\t"),
    );
  }
}

console.log(
  `\nStaged: ${sites} sites, run seeds 0 to ${seeds - 1}. Target: coverage of at least 93%.`,
);
const folder = mkdtempSync(join(tmpdir(), "gatespike-calibration-"));
try {
  const records = Array.from({ length: sites }, (_, index) => `${index + 1},new\n`);
  writeFileSync(join(folder, "orders.csv"), `id,status\n${records.join("")}`);
  const corruptor = { use: "missing-value", field: "status", expect: "EMPTY" };
  const project = new Project(
    checkConfig({
      source: join(folder, "gatespike.yaml"),
      version: 2,
      corpora: { orders: { path: "orders.csv" } },
      validators: { neverStarted: { command: [process.execPath, "{corpus}"] } },
      gates: designs.map((gate) => ({ ...gate, corruptor })),
    }),
  );
  for (const { id } of designs) await calibrate(project, project.gate(id));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
