// Pairs the defects that two runs both tried.
import { follows } from "../../plan/edition.js";
import type { Comparison } from "../schema.js";
import type { DefectOutcome, Outcomes } from "./outcomes.js";

export interface SameDefects {
  pairs: NonNullable<Comparison["defects"]>;
  /** Whether a pair is known to be one edit to one record, so that a lost hit is the check's doing. */
  isProof: boolean;
}

export const triedIn = (run: Outcomes): DefectOutcome[] => [
  ...run.defects,
  ...(run.rechecks ?? []),
];

/** The outcome of each edit. Identical records share their edits, and one on which they disagree has none. */
function outcomesByEdit(defects: readonly DefectOutcome[]): Map<string, string | undefined> {
  const outcomes = new Map<string, string | undefined>();
  for (const { identity, outcome } of defects) {
    if (!identity) continue;
    const agrees = !outcomes.has(identity.edit) || outcomes.get(identity.edit) === outcome;
    outcomes.set(identity.edit, agrees ? outcome : undefined);
  }
  return outcomes;
}

export function sameDefects(old: Outcomes, now: Outcomes): SameDefects {
  const isStrict = follows(now, "strict-baselines");
  const isSameFile = isStrict && now.target !== undefined && old.target === now.target;
  const isSameData = old.data === now.data || isSameFile;
  // A tolerance is a share of the data, so a sound check may rightly let a defect by once there is more.
  const goesByEdit =
    isStrict &&
    !isSameData &&
    now.terms?.policy !== "dosed" &&
    old.defects.some(({ identity }) => identity);

  const tried = triedIn(now);
  const former = [...old.defects, ...(old.owed ?? [])];
  const byId = new Map(former.map((defect) => [defect.id, defect]));
  const before = outcomesByEdit(former);
  const today = outcomesByEdit(tried);
  const formerOutcome = ({ id, identity }: DefectOutcome): string | undefined => {
    const namesake = byId.get(id);
    if (!goesByEdit || !identity) return namesake?.outcome;
    if (namesake?.identity?.edit === identity.edit) return namesake.outcome;
    return today.get(identity.edit) && before.get(identity.edit);
  };
  const pairs = tried.flatMap((defect) => {
    const was = formerOutcome(defect);
    const { id, file, row, record, outcome } = defect;
    return was ? { defect: id, file, row, record, was, now: outcome } : [];
  });
  return { pairs, isProof: isSameData || goesByEdit };
}

/** Whether a defect with this outcome was kept out, by the check or by the database. */
export const isStopped = (outcome: string): boolean => outcome === "hit" || outcome === "prevented";

/** All that got through alone, whether it counts towards recall or not. */
export function missesOf(run: Outcomes): DefectOutcome[] {
  return [...triedIn(run), ...(run.leaks ?? [])].filter(({ outcome }) => !isStopped(outcome));
}

/** How many defects that were stopped provably get through now. */
export function lostHits({ pairs, isProof }: SameDefects): number {
  return isProof ? pairs.filter(({ was, now }) => isStopped(was) && !isStopped(now)).length : 0;
}
