// The figures of one arm.
import { compareText, counted } from "../base/text.js";
import { type Call, doseCall, replayCall } from "../plan/calls.js";
import { plainDecimal } from "../plan/density.js";
import type { ArmPlan, GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import { wilson } from "./interval.js";
import { isHit } from "./outcome.js";
import { isPrevented, preventedAmong, preventedWords } from "./prevented.js";
import type { MeasuredArm, RefusedArm } from "./schema.js";
import { tallyOf } from "./tally.js";

/** For each off-target code, the number of replays in which it came. */
export function offTargetCounts(judgements: readonly Judgement[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { offTarget } of judgements)
    for (const code of offTarget) counts.set(code, (counts.get(code) ?? 0) + 1);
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

export function dosedRuns(
  calls: readonly Call[],
  count: number,
  answers: Answers,
): MeasuredArm["dosed"] {
  let runs = 0;
  let caught = 0;
  for (const call of calls) {
    const entry = answers.entry(call);
    if ("unrealisable" in entry) {
      const message = `These ${counted(count, "defect")} cannot stand together: ${entry.unrealisable}.`;
      return { refusal: { code: "dose-unrealisable", message } };
    }
    if (isHit(entry.judgement)) caught++;
    // A dose of one is a replay, which may have been prevented.
    if (!isPrevented(entry.judgement)) runs++;
  }
  return { runs, caught };
}

/** It is refused when the database prevented all its defects. */
export function measuredArm(
  gate: GatePlan,
  arm: ArmPlan,
  answers: Answers,
): MeasuredArm | RefusedArm {
  const judged = (ids: Iterable<string>): Judgement[] =>
    [...ids].map((id) => answers.judgement(replayCall(gate, id)));
  const drawn = arm.instances.flatMap(({ defects }) => defects);
  const all = judged(drawn);
  const { replayed, hits } = tallyOf(all);
  const prevented = preventedAmong(judged(new Set(drawn)));
  if (prevented && replayed === 0) {
    const refusal = { code: "prevented", message: preventedWords(prevented, true) } as const;
    return { id: arm.id, status: "refused", requestedDensity: arm.density, refusal };
  }
  const distinct = tallyOf(judged(new Set(drawn)));
  const errors = all.filter(({ outcome }) => outcome === "error").length;
  const recall = hits / replayed;
  const doses = arm.instances.map((instance) => doseCall(gate, arm, instance));
  return {
    id: arm.id,
    status: recall >= gate.floor ? "sensitive" : "not-sensitive",
    requestedDensity: arm.density,
    realisedDensity: arm.count / gate.sites,
    count: arm.count,
    injected: arm.count * arm.instances.length,
    replayed,
    prevented: all.length - replayed || undefined,
    hits,
    misses: replayed - hits - errors,
    errors,
    recall,
    distinct,
    interval: wilson(distinct),
    offTarget: offTargetCounts(all),
    dosed: dosedRuns(doses, arm.count, answers),
    instances: arm.instances.flatMap(({ id, seed, defects }) => {
      const tally = tallyOf(judged(defects));
      if (tally.replayed === 0) return [];
      return { id, seed, ...tally, recall: tally.hits / tally.replayed };
    }),
  };
}
