// What a gate lost earlier in a chain, which a change of the data must not wash out.
import { follows } from "../../plan/edition.js";
import type { Comparison } from "../schema.js";
import { neverNamed, newLeaks } from "./new-leaks.js";
import type { DefectOutcome, Outcomes } from "./outcomes.js";
import { definitionChanges } from "./redefinition.js";
import { missesOf, triedIn } from "./same-defects.js";

const editsOf = (defects: readonly DefectOutcome[]): Set<string | undefined> =>
  new Set(defects.map(({ identity }) => identity?.edit));

/** Only then is every miss one that the gate is not known to have had. A dosed gate may miss single defects. */
function missedNone(old: Outcomes, now: Outcomes): boolean {
  if (!follows(now, "compared-doses") || now.terms?.policy === "dosed") return false;
  return missesOf(old).length === 0 && definitionChanges(old, now).length === 0;
}

/** Other data has other doses, so a new leak would be forgotten unless it is tried again as a former hit. */
export function owedAfter(old: Outcomes, now: Outcomes): Outcomes["owed"] {
  const named = newLeaks(old, now).filter(({ was }) => was !== neverNamed);
  const owed = new Map((old.owed ?? []).map((defect) => [defect.id, defect]));
  for (const { id, file, row, identity } of now.leaks ?? []) {
    if (identity && named.some(({ defect }) => defect === id))
      owed.set(id, { id, file, row, outcome: "hit", identity });
  }
  const missed = editsOf(missedNone(old, now) ? missesOf(now) : []);
  for (const { id, file, row, outcome, identity } of old.defects) {
    if (identity && missed.has(identity.edit)) owed.set(id, { id, file, row, outcome, identity });
  }
  return owed.size > 0 ? [...owed.values()] : undefined;
}

/** Today's misses, which stand in for an owed defect that today's data does not give again. */
export function stillMissed(old: Outcomes, now: Outcomes): NonNullable<Comparison["defects"]> {
  const tried = editsOf(triedIn(now));
  const isOpen = old.owed?.some(({ identity }) => !tried.has(identity?.edit));
  if (!isOpen || !missedNone(old, now)) return [];
  return missesOf(now).map(({ id, file, row, record, outcome }) => {
    return { defect: id, file, row, record, was: neverNamed, now: outcome };
  });
}
