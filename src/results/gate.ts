// The figures and the status of one gate.
import { counted, tableWords } from "../base/text.js";
import { replayCall } from "../plan/calls.js";
import { follows } from "../plan/edition.js";
import type { GatePlan } from "../plan/schema.js";
import { valuesOf } from "../plan/shown-types.js";
import { stoppedEarly } from "../plan/stages.js";
import type { Answers, Judgement } from "./answers.js";
import { measuredArm, offTargetCounts, refusedArm } from "./arm.js";
import { confirmationOf } from "./confirmation.js";
import { decoyResults } from "./decoys.js";
import { detectionLimit } from "./detection-limit.js";
import { toleranceDose } from "./doses.js";
import { findingsOf, unattributed } from "./findings.js";
import { gateInterval } from "./interval.js";
import { isHit } from "./outcome.js";
import { type Figures, shortfall } from "./policy.js";
import { isPrevented, preventedAmong, preventedWords, replayedGroupings } from "./prevented.js";
import { leakRegions } from "./regions/leak-regions.js";
import { blindRegions } from "./regions/regions.js";
import type { GateReport, MeasuredGate, PreventedGate, UnmeasuredGate } from "./schema.js";
import { leaksOf, suspectsOf } from "./screening.js";
import { stoppedMisses } from "./stopped.js";
import { tallyOf } from "./tally.js";

const headOf = ({ id, corpus, validator, corruptor, file, definition }: GatePlan) => ({
  id,
  corpus,
  validator,
  corruptor,
  file,
  definition,
});
const termsOf = ({ attributed, floor, policy, tolerance, blockOn, sites }: GatePlan) => ({
  attributed,
  floor,
  policy,
  tolerance,
  blockOn: blockOn?.length ? blockOn : undefined,
  sites,
});

function unmeasuredGate(gate: GatePlan): UnmeasuredGate {
  const refusal: UnmeasuredGate["refusal"] =
    gate.sites === 0
      ? {
          code: "no-eligible-sites",
          message: `${gate.corruptor} can make no defect in ${tableWords(gate.file)}. Check its options.`,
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
    findings: gate.attributed ? [] : [unattributed(gate)],
    arms: gate.sites === 0 ? undefined : gate.arms.map((arm) => refusedArm(gate, arm)),
  };
}

function screeningOf(gate: GatePlan, answers: Answers): Pick<MeasuredGate, "suspects" | "leaks"> {
  const suspects = suspectsOf(gate, answers).map(({ call }) => answers.judgement(call));
  const leaks = leaksOf(gate, answers).map(({ defect }) => {
    const { id, file, row, record, field } = defect;
    return { defect: id, file, row, record, field, ...valuesOf(defect) };
  });
  return {
    suspects: suspects.length > 0 ? tallyOf(suspects) : undefined,
    leaks: leaks.length > 0 ? leaks : undefined,
  };
}

/** Undefined unless the database refused every defect. */
function preventedGate(gate: GatePlan, answers: Answers): PreventedGate | undefined {
  const prevented = preventedAmong(
    gate.defects.map(({ id }) => answers.judgement(replayCall(gate, id))),
  );
  if (prevented?.defects !== gate.defects.length) return undefined;
  const message = `${preventedWords(prevented, true)} The validator was not asked, so it has no figure.`;
  return {
    ...headOf(gate),
    status: "prevented",
    blocking: false,
    ...termsOf(gate),
    refusal: { code: "prevented", message },
    prevented,
    findings: [],
  };
}

function measuredGate(gate: GatePlan, answers: Answers, gates: readonly GatePlan[]): MeasuredGate {
  const judgements = gate.defects.map(({ id }) => answers.judgement(replayCall(gate, id)));
  const because = (reason: string): number =>
    judgements.filter(
      (judgement: Judgement) => "reason" in judgement && judgement.reason === reason,
    ).length;
  const arms = gate.arms.map((arm) =>
    arm.count > 0 ? measuredArm(gate, arm, answers) : refusedArm(gate, arm),
  );
  const measured = arms.filter((arm) => arm.status !== "refused");
  const tally = tallyOf(judgements);
  const figures = {
    ...termsOf(gate),
    exhaustive: new Set(gate.defects.map(({ site }) => site)).size === gate.sites,
    stages: gate.stages,
    stoppedEarly: stoppedEarly(gate) || undefined,
    ...tally,
    recall: tally.hits / tally.replayed,
    interval: gateInterval(gate, tally),
    errors: {
      crash: because("crash"),
      timeout: because("timeout"),
      "unreadable-output": because("unreadable-output"),
    },
    stopped: follows(gate, "careful-diagnoses") ? stoppedMisses(judgements) : undefined,
    prevented: preventedAmong(judgements),
    toleranceDose: toleranceDose(gate, tally, answers),
    ...screeningOf(gate, answers),
  };
  const sampled = blindRegions(
    replayedGroupings(gate.traits, judgements),
    judgements.filter((judgement) => !isPrevented(judgement)).map(isHit),
  );
  const regions = sampled.length > 0 ? sampled : leakRegions(gate, answers);
  const limited = gate.arms.find(
    ({ count, instances }) => (instances[0]?.defects.length ?? count) < count,
  );
  const judged: Figures = {
    ...figures,
    definition: gate.definition,
    arms: measured,
    blindRegions: regions,
  };
  const { finding, ...decoys } = decoyResults(gate, answers);
  const { finding: ofRealCommand, confirmation } = confirmationOf(gate, answers, gates);
  const findings = [ofRealCommand, ...findingsOf(gate, judged, answers, gates), finding].filter(
    (one) => one !== undefined,
  );
  return {
    ...headOf(gate),
    status: shortfall(judged) ? "not-sensitive" : "sensitive",
    blocking: findings.some(({ blocking }) => blocking),
    expect: gate.expect,
    records: gate.records,
    replayLimit: figures.stoppedEarly ? undefined : limited?.instances[0]?.defects.length,
    ...figures,
    misses: {
      silent: because("silent"),
      "off-target": because("off-target"),
      unenforced: because("unenforced"),
    },
    offTarget: offTargetCounts(judgements),
    findings,
    blindRegions: regions,
    detectionLimit: detectionLimit(measured),
    ...decoys,
    confirmation,
    arms,
  };
}

/** A gate's part of the report, before a baseline or a waiver is applied. It takes what `sampleOf` gives. */
export function gateReport(
  gate: GatePlan,
  answers: Answers,
  gates: readonly GatePlan[] = [gate],
): GateReport {
  const refusal = answers.refusal(gate);
  if (refusal) return { ...headOf(gate), status: "withheld", blocking: true, refusal };
  if (gate.defects.length === 0) return unmeasuredGate(gate);
  return preventedGate(gate, answers) ?? measuredGate(gate, answers, gates);
}

export function isMeasured(gate: GateReport): gate is MeasuredGate {
  return gate.status === "sensitive" || gate.status === "not-sensitive";
}
