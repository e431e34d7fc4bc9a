// How the leaks of a run differ from those of its baseline.
import type { Comparison } from "../schema.js";
import { namedTest } from "../screening.js";
import type { Outcomes } from "./outcomes.js";
import { definitionChanges } from "./redefinition.js";
import { missesOf } from "./same-defects.js";

/** What a new leak was, if the baseline's answer did not name it either. */
export const neverNamed = "not known to leak";

function isSameGateAndData(old: Outcomes, now: Outcomes): boolean {
  return old.data === now.data && definitionChanges(old, now).length === 0;
}

/**
 * Only where the baseline screened the very same dose. A check that leaked then too gets other suspects once it is
 * partly mended, so its leak is new only if that record was named then.
 */
export function newLeaks(old: Outcomes, now: Outcomes): NonNullable<Comparison["defects"]> {
  if (!isSameGateAndData(old, now)) return [];
  const missed = missesOf(old);
  return (now.leaks ?? []).flatMap(({ id, file, row, record, seed, position }) => {
    const unnamed = old.unnamed?.[seed];
    if (unnamed === undefined || missed.some((defect) => defect.id === id)) return [];
    const wasNamed = namedTest({ unnamed })(position);
    if (!wasNamed && missed.length > 0) return [];
    const was = wasNamed ? "named in its dose" : neverNamed;
    return { defect: id, file, row, record, was, now: "miss" };
  });
}

/** How many of the baseline's leaks the answer to the same dose now names. */
export function mendedLeaks(old: Outcomes, now: Outcomes): number {
  if (!isSameGateAndData(old, now)) return 0;
  return (old.leaks ?? []).filter(({ seed, position }) => {
    const unnamed = now.unnamed?.[seed];
    return unnamed !== undefined && namedTest({ unnamed })(position);
  }).length;
}
