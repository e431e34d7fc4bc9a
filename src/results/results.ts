import type { GatePlan, Plan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { coverageOf } from "./coverage.js";
import { gateReport, isMeasured } from "./gate.js";
import { doesNotMeasure, provenanceOf } from "./provenance.js";
import { replaysOf } from "./replays.js";
import type { Comparison, GateReport, Report, Results } from "./schema.js";
import { withWaiver } from "./waiver.js";

export interface Circumstances {
  /** The UTC date by which waivers are judged. */
  today: string;
  baseline?: Comparison[];
}

function finished(plan: GatePlan, answers: Answers, { today, baseline }: Circumstances): GateReport {
  const gate = gateReport(plan, answers);
  if (!isMeasured(gate)) return gate;
  const comparison = baseline?.find(({ gate: id }) => id === gate.id);
  if (comparison?.change !== "regressed") return withWaiver(gate, plan.waiver, today);
  const findings = [...gate.findings, { code: "regressed" as const, blocking: true, message: comparison.message }];
  return withWaiver({ ...gate, blocking: true, findings }, plan.waiver, today);
}

/** The one function from a plan and its answers to every figure. Local, merged and resumed runs all come here. */
export function resultsOf(plan: Plan, answers: Answers, circumstances: Circumstances): Results {
  const { baseline } = circumstances;
  const gates = plan.gates.map((gate) => finished(gate, answers, circumstances));
  const measured = plan.gates.filter((_, index) => isMeasured(gates[index] as GateReport));
  const findings = (baseline ?? [])
    .filter(({ change }) => change === "removed")
    .map(({ gate, message }) => ({ gate, code: "gate-removed" as const, blocking: true, message }));
  const isBlocked = findings.length > 0 || gates.some(({ blocking }) => blocking);
  const report: Report = {
    format: 1,
    seed: plan.seed,
    verdict: gates.some(({ status }) => status === "withheld") ? "withheld" : isBlocked ? "blocked" : "pass",
    redacted: plan.redact || undefined,
    skippedGates: plan.skippedGates.length > 0 ? plan.skippedGates : undefined,
    corpora: plan.corpora.map((corpus) => ({ id: corpus.id, ...provenanceOf(corpus) })),
    doesNotMeasure,
    gates,
    coverage: coverageOf(plan.corpora, measured),
    baseline,
    findings: findings.length > 0 ? findings : undefined,
  };
  // As it would be read back: a key without a value is absent.
  return {
    report: JSON.parse(JSON.stringify(report)) as Report,
    replays: measured.flatMap((gate) => replaysOf(gate, answers)),
  };
}
