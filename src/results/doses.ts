// What a gate's dosed runs show.
import { counted, percent, requested, shortened, thousands } from "../base/text.js";
import {
  type Call,
  callsOf,
  doseCall,
  pairCall,
  replayCall,
  toleranceCalls,
} from "../plan/calls.js";
import { follows } from "../plan/edition.js";
import type { ArmPlan, GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import { dosedRuns } from "./arm.js";
import { isHit } from "./outcome.js";
import { type Figures, lacksDoses } from "./policy.js";
import { isPrevented } from "./prevented.js";
import type { Finding, MeasuredGate, Tally } from "./schema.js";

/** A check that sees half the records misses this many in a row once in a thousand runs. */
const leastMisses = 10;

const errorWords = {
  crash: "a crash",
  timeout: "a timeout",
  "unreadable-output": "output that could not be read",
};

interface Dose {
  arm: ArmPlan;
  together: Judgement;
  /** Under replayLimit, only some of its defects. */
  alone: Judgement[];
}

function dosesOf(plan: GatePlan, answers: Answers): Dose[] {
  return plan.arms.flatMap((arm) =>
    arm.instances.flatMap((instance) => {
      const entry = answers.entry(doseCall(plan, arm, instance));
      const alone = instance.defects.map((id) => answers.judgement(replayCall(plan, id)));
      return "judgement" in entry && !isPrevented(entry.judgement)
        ? [{ arm, together: entry.judgement, alone }]
        : [];
    }),
  );
}

function judgementsOf(calls: readonly Call[], kind: Call["kind"], answers: Answers): Judgement[] {
  return calls
    .filter((call) => call.kind === kind)
    .map((call) => answers.entry(call))
    .flatMap((entry) => ("judgement" in entry ? [entry.judgement] : []))
    .filter((judgement) => !isPrevented(judgement));
}

/**
 * Whether these calls leave it open that doses are caught only because two of their defects write one value,
 * and so make a duplicate. A dose of two then tells.
 */
export function needsPair(gate: GatePlan, calls: readonly Call[], answers: Answers): boolean {
  if (!gate.repeatsValue || judgementsOf(calls, "replay", answers).some(isHit)) return false;
  const doses = judgementsOf(calls, "dose", answers);
  return doses.some(isHit) && !doses.some(({ accepted }) => accepted);
}

/** The smallest dose above the tolerance. Where that is one defect, every replay is such a dose. */
export function toleranceDose(
  gate: GatePlan,
  { replayed, hits }: Tally,
  answers: Answers,
): MeasuredGate["toleranceDose"] {
  if (!gate.toleranceDose) return undefined;
  const { count } = gate.toleranceDose;
  const dosed =
    count === 1
      ? { runs: replayed, caught: hits }
      : dosedRuns(toleranceCalls(gate), count, answers);
  return { count, realisedDensity: count / gate.sites, dosed };
}

/** Whether every dose above the tolerance was caught. Undefined unless the smallest of them was made. */
export function keepsTolerance(gate: GatePlan, answers: Answers): boolean | undefined {
  if (!gate.toleranceDose) return undefined;
  const smallest =
    gate.toleranceDose.count === 1
      ? judgementsOf(callsOf(gate), "replay", answers)
      : judgementsOf(toleranceCalls(gate), "dose", answers);
  if (smallest.length === 0) return undefined;
  const larger = dosesOf(gate, answers)
    .filter(({ arm }) => arm.count / gate.sites > (gate.tolerance ?? 0))
    .map(({ together }) => together);
  return [...smallest, ...larger].every(isHit);
}

/** A check that sees only a few records also catches large doses, but it does not pass every one within the tolerance. */
export function showsTolerance(gate: GatePlan, answers: Answers): boolean {
  const calls = gate.arms
    .filter(({ count }) => count > 1 && count / gate.sites <= (gate.tolerance ?? 0))
    .flatMap((arm) => arm.instances.map((instance) => doseCall(gate, arm, instance)));
  const allowed = judgementsOf(calls, "dose", answers);
  return allowed.length > 0 && !allowed.some(isHit);
}

/** Why `policy: dosed` cannot pass the gate, whatever its doses caught. */
export function policyUnmet(plan: GatePlan, gate: Figures, answers: Answers): Finding | undefined {
  const unmet = (message: string): Finding => ({ code: "policy-unmet", blocking: true, message });
  const tolerance = requested(gate.tolerance ?? 0);
  if (lacksDoses(gate)) {
    return unmet(
      gate.toleranceDose
        ? `No copy could be made with defects just above the tolerance of ${tolerance}: ${counted(gate.toleranceDose.count, "defect")} cannot stand together.`
        : `No copy could be made with defects above the tolerance of ${tolerance}. Add a density above it.`,
    );
  }
  if (gate.policy !== "dosed" || !follows(plan, "strict-doses")) return undefined;
  const calls = callsOf(plan);
  const all = [...judgementsOf(calls, "replay", answers), ...judgementsOf(calls, "dose", answers)];
  const errors = all.filter((judgement) => judgement.outcome === "error");
  const [first] = errors;
  if (!first) return undefined;
  const said = first.detail ? `: ${shortened(first.detail, 200)}` : ".";
  return unmet(
    `${thousands(errors.length)} of ${counted(all.length, "call")} ended in an error. A check that fails on a defect has not tolerated it. The first was ${errorWords[first.reason]}${said}`,
  );
}

function isWhole({ arm, alone }: Dose): boolean {
  return alone.length === arm.count;
}

/** A dose that shows a tolerance, unless the run holds evidence for another cause. */
function toleratedDose(
  plan: GatePlan,
  gate: Figures,
  doses: readonly Dose[],
  answers: Answers,
): Dose | undefined {
  const caught = doses.filter(
    ({ together, alone }) => isHit(together) && alone.every(({ outcome }) => outcome === "miss"),
  );
  if (!follows(plan, "careful-diagnoses"))
    return caught.find((dose) => isWhole(dose) || gate.hits === 0);

  if (!doses.every(({ alone }) => alone.every(({ accepted }) => accepted))) return undefined;
  if (needsPair(plan, callsOf(plan), answers)) {
    const [pair] = judgementsOf([pairCall(plan)], "dose", answers);
    if (!pair?.accepted) return undefined;
  }
  // A dose holds defects that were not replayed, and one of those may be what was caught.
  const passed = doses.flatMap(({ arm, together }) => (together.accepted ? arm.count : []));
  const hasEnough = gate.exhaustive || gate.replayed + Math.max(0, ...passed) >= leastMisses;
  return caught.find(isWhole) ?? (hasEnough ? caught[0] : undefined);
}

function toleranceFinding(dose: Dose, gate: Figures): Finding {
  const whole = gate.stoppedEarly
    ? "`sampling: fixed` with `replayLimit: all`"
    : "`replayLimit: all`";
  const cause =
    isWhole(dose) || gate.exhaustive
      ? "the check has a tolerance."
      : `the check has a tolerance, or sees only some records, none of which was replayed. ${whole} tells which.`;
  const meant = isWhole(dose) || gate.exhaustive ? "that" : "a tolerance";
  const advice =
    gate.policy === "dosed"
      ? ""
      : ` If ${meant} is meant, set \`policy: dosed\`, which judges it on many defects at once.`;
  const message = `Single defects pass, but ${thousands(dose.arm.count)} together were caught: ${cause}${advice}`;
  return { code: "tolerance", blocking: false, message };
}

export function doseFindings(plan: GatePlan, gate: Figures, answers: Answers): Finding[] {
  const doses = dosesOf(plan, answers);
  const tolerated = toleratedDose(plan, gate, doses, answers);
  const findings = tolerated ? [toleranceFinding(tolerated, gate)] : [];
  const accepted = doses.find(({ together, alone }) => together.accepted && alone.some(isHit));
  if (!accepted) return findings;
  const message = `${thousands(accepted.arm.count)} defects together were accepted at density ${percent(accepted.arm.density)}, although one of them was caught alone.`;
  return [...findings, { code: "dose-accepted", blocking: false, message }];
}
