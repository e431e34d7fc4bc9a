import { counted } from "../base/text.js";
import { replayJob } from "../plan/jobs.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import { measuredArm, offTargetCounts, refusedArm, tallyOf } from "./arm.js";
import { decoyResults } from "./decoys.js";
import { detectionLimit } from "./detection-limit.js";
import { findingsOf, unattributed } from "./findings.js";
import { wilson } from "./interval.js";
import { isHit } from "./outcome.js";
import { type Figures, shortfall } from "./policy.js";
import { blindRegions } from "./regions/regions.js";
import type { GateReport, MeasuredGate, UnmeasuredGate } from "./schema.js";

const headOf = ({ id, corpus, validator, corruptor, file }: GatePlan) => ({ id, corpus, validator, corruptor, file });
const termsOf = ({ attributed, floor, policy, tolerance, sites }: GatePlan) => ({
  attributed,
  floor,
  policy,
  tolerance,
  sites,
});

function unmeasuredGate(gate: GatePlan): UnmeasuredGate {
  const refusal: UnmeasuredGate["refusal"] =
    gate.sites === 0
      ? {
          code: "no-eligible-sites",
          message: `${gate.corruptor} can make no defect in ${gate.file}. Check its options.`,
        }
      : {
          code: "density-unrealisable",
          message: `With ${counted(gate.sites, "site")}, every density rounds to no defect. Add a higher one, such as 1.`,
        };
  return {
    ...headOf(gate),
    status: "unmeasured",
    blocking: true,
    ...termsOf(gate),
    refusal,
    findings: gate.attributed ? [] : [unattributed],
    arms: gate.sites === 0 ? undefined : gate.arms.map((arm) => refusedArm(gate, arm)),
  };
}

function measuredGate(gate: GatePlan, answers: Answers): MeasuredGate {
  const judgements = gate.defects.map(({ id }) => answers.judgement(replayJob(gate, id)));
  const because = (reason: string): number =>
    judgements.filter((judgement: Judgement) => judgement.outcome !== "hit" && judgement.reason === reason).length;
  const arms = gate.arms.map((arm) => (arm.count > 0 ? measuredArm(gate, arm, answers) : refusedArm(gate, arm)));
  const measured = arms.filter((arm) => arm.status !== "refused");
  const tally = tallyOf(judgements);
  const figures = {
    ...termsOf(gate),
    exhaustive: new Set(gate.defects.map(({ site }) => site)).size === gate.sites,
    ...tally,
    recall: tally.hits / tally.replayed,
    interval: wilson(tally),
    errors: { crash: because("crash"), timeout: because("timeout"), "unreadable-output": because("unreadable-output") },
  };
  const judged: Figures = { ...figures, arms: measured };
  const { finding, ...decoys } = decoyResults(gate, answers);
  const findings = [...findingsOf(gate, judged, answers), ...(finding ? [finding] : [])];
  return {
    ...headOf(gate),
    status: shortfall(judged) ? "not-sensitive" : "sensitive",
    blocking: findings.some(({ blocking }) => blocking),
    expect: gate.expect,
    records: gate.records,
    replayLimit: measured.find(({ replayed, injected }) => replayed < injected)?.instances[0]?.replayed,
    ...figures,
    misses: { silent: because("silent"), "off-target": because("off-target"), unenforced: because("unenforced") },
    offTarget: offTargetCounts(judgements),
    findings,
    blindRegions: blindRegions(gate.traits, judgements.map(isHit)),
    detectionLimit: detectionLimit(measured),
    ...decoys,
    arms,
  };
}

/** A gate's part of the report, before a baseline or a waiver is applied. */
export function gateReport(gate: GatePlan, answers: Answers): GateReport {
  const refusal = answers.refusal(gate);
  if (refusal) return { ...headOf(gate), status: "withheld", blocking: true, refusal };
  return gate.defects.length > 0 ? measuredGate(gate, answers) : unmeasuredGate(gate);
}

export function isMeasured(gate: GateReport): gate is MeasuredGate {
  return gate.status === "sensitive" || gate.status === "not-sensitive";
}
