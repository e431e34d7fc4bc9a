import { compareText, counted } from "../base/text.js";
import { plainDecimal } from "../plan/density.js";
import { doseJob, replayJob } from "../plan/jobs.js";
import type { ArmPlan, GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import { wilson } from "./interval.js";
import { isHit } from "./outcome.js";
import type { MeasuredArm, RefusedArm, Tally } from "./schema.js";

export function tallyOf(judgements: readonly Judgement[]): Tally {
  return { replayed: judgements.length, hits: judgements.filter(isHit).length };
}

/** For each off-target code, the number of replays in which it came. */
export function offTargetCounts(judgements: readonly Judgement[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { offTarget } of judgements) for (const code of offTarget) counts.set(code, (counts.get(code) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a], [b]) => compareText(a, b)));
}

export function refusedArm(gate: GatePlan, arm: ArmPlan): RefusedArm {
  const message = `${plainDecimal(arm.density)} of ${counted(gate.sites, "site")} rounds to no defect.`;
  return {
    id: arm.id,
    status: "refused",
    requestedDensity: arm.density,
    refusal: { code: "density-unrealisable", message },
  };
}

function dosedRuns(gate: GatePlan, arm: ArmPlan, answers: Answers): MeasuredArm["dosed"] {
  let caught = 0;
  for (const instance of arm.instances) {
    const entry = answers.entry(doseJob(gate, arm, instance));
    if ("unrealisable" in entry) {
      const message = `These ${counted(arm.count, "defect")} cannot stand together: ${entry.unrealisable}.`;
      return { refusal: { code: "dose-unrealisable", message } };
    }
    if (isHit(entry.judgement)) caught++;
  }
  return { runs: arm.instances.length, caught };
}

export function measuredArm(gate: GatePlan, arm: ArmPlan, answers: Answers): MeasuredArm {
  const judged = (ids: Iterable<string>): Judgement[] => [...ids].map((id) => answers.judgement(replayJob(gate, id)));
  const drawn = arm.instances.flatMap(({ defects }) => defects);
  const all = judged(drawn);
  const { replayed, hits } = tallyOf(all);
  const distinct = tallyOf(judged(new Set(drawn)));
  const errors = all.filter(({ outcome }) => outcome === "error").length;
  const recall = hits / replayed;
  return {
    id: arm.id,
    status: recall >= gate.floor ? "sensitive" : "not-sensitive",
    requestedDensity: arm.density,
    realisedDensity: arm.count / gate.sites,
    count: arm.count,
    injected: arm.count * arm.instances.length,
    replayed,
    hits,
    misses: replayed - hits - errors,
    errors,
    recall,
    distinct,
    interval: wilson(distinct),
    offTarget: offTargetCounts(all),
    dosed: dosedRuns(gate, arm, answers),
    instances: arm.instances.map(({ id, seed, defects }) => {
      const tally = tallyOf(judged(defects));
      return { id, seed, ...tally, recall: tally.hits / tally.replayed };
    }),
  };
}
