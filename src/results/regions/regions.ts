// Searches a gate's misses for blind regions.
import type { Grouping } from "../../plan/groupings/grouping.js";
import type { Groupings } from "../../plan/groupings/groupings.js";
import { logChance, logFisherLess } from "../fisher.js";
import type { BlindRegion, Tally } from "../schema.js";
import { describe } from "./describe.js";
import { familiesOf, holds, isOrdered, minus, type Rule } from "./rules.js";

const familyWiseLevel = 0.01;
const mostRegions = 4;

function tallyAmong(defects: readonly number[], hits: readonly boolean[]): Tally {
  return { replayed: defects.length, hits: defects.filter((defect) => hits[defect]).length };
}

function byLevel(
  grouping: Grouping,
  defects: readonly number[],
  hits: readonly boolean[],
): Tally[] {
  const levels = grouping.levels.map(() => ({ replayed: 0, hits: 0 }));
  for (const defect of defects) {
    const level = levels[grouping.codes[defect] ?? -1];
    if (!level) continue;
    level.replayed++;
    if (hits[defect]) level.hits++;
  }
  return levels;
}

/** Bonferroni's bound: each family has an equal share of the level, and each of its rules an equal share of that. */
function bestRule(
  groupings: Groupings,
  defects: readonly number[],
  hits: readonly boolean[],
): Rule | undefined {
  const all = tallyAmong(defects, hits);
  if (all.hits === 0 || all.hits === all.replayed) return undefined;
  const families = groupings.flatMap(familiesOf).length;
  let best: Rule | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const grouping of groupings) {
    const levels = byLevel(grouping, defects, hits);
    for (const { size, handicap, offer } of familiesOf(grouping)) {
      const significant = Math.log(familyWiseLevel / families / size);
      const penalty = Math.log(handicap);
      offer(levels, all, (inside, from, to, negated = false) => {
        const outside = minus(all, inside);
        if (inside.hits * outside.replayed >= outside.hits * inside.replayed) return;
        // The margin keeps rounding from deciding between two rules that say the same.
        const bar = Math.min(significant, bestScore - penalty - 1e-6);
        if (logChance(inside, outside) > bar) return;
        const logP = logFisherLess(inside, outside);
        if (logP > bar) return;
        best = { grouping, from, to, negated };
        bestScore = logP + penalty;
      });
    }
  }
  return best;
}

/** A check that stops early also misses a key copied from a late record, but where it stops is what to act on. */
function positionFirst(regions: BlindRegion[]): BlindRegion[] {
  const leads = ({ kind, inside }: BlindRegion) => Number(kind === "position" && inside.hits === 0);
  return regions.toSorted((a, b) => leads(b) - leads(a));
}

/**
 * Simple rules that separate a gate's hits from the rest, the strongest first. Each further rule must separate the
 * defects that the earlier ones left, so no region is reported again under another name. Only the first `replayed`
 * defects are counted in a region: the others help to find it, but were never replayed alone.
 */
export function blindRegions(
  groupings: Groupings,
  hits: readonly boolean[],
  replayed = hits.length,
): BlindRegion[] {
  const defects = [...hits.keys()];
  const regions: BlindRegion[] = [];
  const found: number[][] = [];
  let left = defects;
  while (regions.length < mostRegions) {
    const rule = bestRule(groupings, left, hits);
    if (!rule) break;
    left = left.filter((defect) => !holds(rule, defect));
    // A gradual fall in recall would otherwise come back as the same region, wider each time.
    if (
      isOrdered(rule.grouping) &&
      found.some((members) => members.every((defect) => holds(rule, defect)))
    )
      continue;
    const members = defects.filter((defect) => holds(rule, defect));
    found.push(members);
    const inside = tallyAmong(
      members.filter((defect) => defect < replayed),
      hits,
    );
    const outside = minus(tallyAmong(defects.slice(0, replayed), hits), inside);
    if (inside.hits * outside.replayed >= outside.hits * inside.replayed) continue;
    const { kind, field } = rule.grouping;
    const description = describe(rule, inside, outside);
    regions.push({ kind, description, ...(field !== undefined && { field }), inside, outside });
  }
  return positionFirst(regions);
}
