// The defects that a database refused. No validator saw them, so they are in no recall.
import { compareText, counted } from "../base/text.js";
import type { Groupings } from "../plan/groupings/groupings.js";
import type { Judgement } from "./answers.js";
import type { MeasuredGate } from "./schema.js";

export type PreventedDefects = NonNullable<MeasuredGate["prevented"]>;

export const isPrevented = ({ outcome }: { outcome: string }): boolean => outcome === "prevented";

export function preventedBy(constraint: string): Judgement {
  return { outcome: "prevented", constraint, accepted: false, offTarget: [], blockers: [] };
}

export function preventedAmong(judgements: readonly Judgement[]): PreventedDefects | undefined {
  const names = judgements.flatMap((one) => (one.outcome === "prevented" ? one.constraint : []));
  if (names.length === 0) return undefined;
  const by = new Map<string, number>();
  for (const name of names.sort(compareText)) by.set(name, (by.get(name) ?? 0) + 1);
  return { defects: names.length, by: Object.fromEntries(by) };
}

/** "The database refused 3 defects, by trips_pkey." */
export function preventedWords({ defects, by }: PreventedDefects, isAll = false): string {
  const some = counted(defects, "defect");
  const which = defects > 1 ? `all ${some} that were drawn` : "the one defect that was drawn";
  return `The database refused ${isAll ? which : some}, by ${Object.keys(by).join(" and ")}.`;
}

/** The groupings of those defects alone that were replayed. */
export function replayedGroupings(all: Groupings, judgements: readonly Judgement[]): Groupings {
  return all.map((grouping) => ({
    ...grouping,
    codes: grouping.codes.filter((_, at) => judgements[at]?.outcome !== "prevented"),
  }));
}
