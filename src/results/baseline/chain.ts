// What a run hands on to the next, so that a chain of baselines cannot wear down a little each night.
import { compareText } from "../../base/text.js";
import { follows } from "../../plan/edition.js";
import type { Plan } from "../../plan/schema.js";
import { wilson } from "../interval.js";
import { tallyOf } from "../tally.js";
import { newLeaks } from "./new-leaks.js";
import type { Baseline, Outcomes } from "./outcomes.js";
import { owedAfter, stillMissed } from "./owed.js";
import { definitionChanges, redefinition } from "./redefinition.js";
import { lostHits, sameDefects } from "./same-defects.js";
import { toleranceChange } from "./tolerance.js";

/** The best figure is the one with the highest lower bound, so 3 of 3 does not beat 95 of 100. */
function bestOf(now: Outcomes, earlier: Outcomes["best"]): Outcomes["best"] {
  const tally = tallyOf(now.defects);
  if (tally.replayed === 0) return undefined;
  const flawless = now.exhaustive === true && tally.hits === tally.replayed;
  if (!earlier) return { ...tally, runs: 1, flawless };
  const { hits, replayed } = wilson(tally)[0] > wilson(earlier)[0] ? tally : earlier;
  return { hits, replayed, runs: earlier.runs + 1, flawless: flawless || earlier.flawless };
}

/** A gate that has no figure, lost a hit or its tolerance, sprang a leak or was redefined unasked must not become the new standard. */
function mayReplace(old: Outcomes, now: Outcomes, accepted: Plan["accepted"]): boolean {
  if (redefinition(old, now, accepted)?.accepted === false) return false;
  if (old.defects.length === 0) return true;
  if (newLeaks(old, now).length > 0 || toleranceChange(old, now) === "lost") return false;
  if (stillMissed(old, now).length > 0) return false;
  return now.defects.length > 0 && lostHits(sameDefects(old, now)) === 0;
}

/** A run's outcomes as a baseline, with what it must remember of its own. */
export function chained(outcomes: Baseline, plan: Plan, baseline: Baseline = []): Baseline {
  const remembers =
    plan.unchangedSince !== undefined ||
    plan.gates.some((gate) => follows(gate, "strict-baselines"));
  const earlier = new Map((remembers ? baseline : []).map((old) => [old.gate, old]));
  const next = new Map<string, Outcomes>();
  for (const gate of plan.skippedGates) next.set(gate, { gate, data: "", defects: [] });
  for (const [gate, old] of earlier) {
    const isRetired = plan.retired.includes(gate) && !plan.skippedGates.includes(gate);
    if (!isRetired) next.set(gate, { ...old, carried: true });
  }
  for (const now of outcomes) {
    const old = earlier.get(now.gate);
    if (old && !mayReplace(old, now, plan.accepted)) {
      next.set(now.gate, { ...old, carried: true, owed: owedAfter(old, now) });
      continue;
    }
    const isSameGate = old && definitionChanges(old, now).length === 0;
    const best = bestOf(now, isSameGate ? old.best : undefined);
    next.set(now.gate, { ...now, rechecks: undefined, best });
  }
  return [...next.values()].sort((a, b) => compareText(a.gate, b.gate));
}
