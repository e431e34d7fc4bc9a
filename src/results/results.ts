// From a plan and its answers to the report.
import { follows } from "../plan/edition.js";
import type { Fingerprint } from "../plan/fingerprint.js";
import type { GatePlan, Plan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { checkCounts, checkFindings } from "./checks.js";
import { coverageOf } from "./coverage.js";
import { gateReport, isMeasured } from "./gate.js";
import { doesNotMeasure, provenanceOf } from "./provenance.js";
import { replaysOf } from "./replays.js";
import { sampleOf } from "./sample.js";
import type { Comparison, Finding, GateReport, MeasuredGate, Report, Results } from "./schema.js";
import { validatorReports } from "./validators.js";
import { withWaiver } from "./waiver.js";

export interface Circumstances {
  /** The UTC date by which waivers are judged. */
  today: string;
  baseline?: Comparison[];
  validators?: Fingerprint["validators"];
}

/** Makes the findings that `blockOn` names block. A waiver still holds the gate back from blocking. */
function withBlockOn(gate: MeasuredGate): MeasuredGate {
  const findings = gate.findings.map((finding) =>
    gate.blockOn?.includes(finding.code) ? { ...finding, blocking: true } : finding,
  );
  const blocking = !gate.waiver?.active && findings.some((finding) => finding.blocking);
  return { ...gate, blocking, findings };
}

function baselineFindings(gate: GatePlan, comparison: Comparison | undefined): Finding[] {
  if (!comparison) return [];
  const { change, message, redefined } = comparison;
  const findings: Finding[] = [];
  if (redefined?.accepted === false)
    findings.push({ code: "redefined", blocking: true, message: redefined.message });
  if (change === "regressed") findings.push({ code: "regressed", blocking: true, message });
  if (change === "incomparable" && follows(gate, "strict-baselines")) {
    const remedy = "Compare with a run that measured it, or keep this run as the new baseline.";
    findings.push({ code: "not-compared", blocking: true, message: `${message} ${remedy}` });
  }
  return findings;
}

function finished(
  plan: GatePlan,
  gates: readonly GatePlan[],
  answers: Answers,
  { today, baseline }: Circumstances,
): GateReport {
  const gate = gateReport(plan, answers, gates);
  const comparison = baseline?.find(({ gate: id }) => id === gate.id);
  const changes = baselineFindings(plan, comparison);
  if (gate.status === "prevented") {
    // It needs no figure, but a gate must not escape its claim by moving behind a constraint.
    const findings = changes.filter(({ code }) => code === "redefined");
    return { ...gate, findings, blocking: findings.length > 0 };
  }
  if (!isMeasured(gate)) return gate;
  const findings = [...gate.findings, ...changes];
  return withBlockOn(withWaiver({ ...gate, findings }, plan.waiver, today));
}

/** The one function from a plan and its answers to every figure. Local, merged and resumed runs all come here. */
export function resultsOf(plan: Plan, answers: Answers, circumstances: Circumstances): Results {
  const { baseline } = circumstances;
  const samples = plan.gates.map((gate) => sampleOf(gate, answers));
  const gates = samples.map((gate) => finished(gate, samples, answers, circumstances));
  const measured = samples.filter((_, index) => isMeasured(gates[index] as GateReport));
  const tried = samples.filter(
    (gate, index) => measured.includes(gate) || gates[index]?.status === "prevented",
  );
  const removed = (baseline ?? [])
    .filter(({ change }) => change === "removed")
    .map(({ gate, message }) => ({ gate, code: "gate-removed" as const, blocking: true, message }));
  const findings = [...removed, ...checkFindings(plan)];
  const validators = validatorReports(
    circumstances.validators ?? {},
    checkCounts(plan, gates),
    gates,
  );
  const isBlocked = [...findings, ...gates].some(({ blocking }) => blocking);
  const report: Report = {
    format: 1,
    seed: plan.seed,
    verdict: gates.some(({ status }) => status === "withheld")
      ? "withheld"
      : isBlocked
        ? "blocked"
        : "pass",
    redacted: plan.redact || undefined,
    skippedGates: plan.skippedGates.length > 0 ? plan.skippedGates : undefined,
    unchangedSince: plan.unchangedSince,
    setAside: plan.setAside,
    corpora: plan.corpora.map((corpus) => ({ id: corpus.id, ...provenanceOf(corpus) })),
    validators: validators.length > 0 ? validators : undefined,
    doesNotMeasure,
    gates,
    coverage: coverageOf(plan, measured),
    baseline,
    findings: findings.length > 0 ? findings : undefined,
  };
  // As it would be read back: a key without a value is absent.
  return {
    report: JSON.parse(JSON.stringify(report)) as Report,
    replays: tried.flatMap((gate) => replaysOf(gate, answers)),
  };
}
