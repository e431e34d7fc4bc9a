// The families of rules that the search for blind regions tries.
import type { Grouping } from "../../plan/groupings/grouping.js";
import type { Tally } from "../schema.js";

/** The defects whose level is from `from` to `to`; or, when `negated`, all the others. */
export interface Rule {
  grouping: Grouping;
  from: number;
  to: number;
  negated: boolean;
}

export interface Family {
  /** How many rules the search ranges over, which the test must allow for. */
  size: number;
  /** Of two rules that fit about equally well, the plainer is reported: the other's p must be this many times less. */
  handicap: number;
  /** Offers each rule that could be the best, given the tally of each level and of all defects. */
  offer(levels: readonly Tally[], all: Tally, consider: Consider): void;
}

type Consider = (inside: Tally, from: number, to: number, negated?: boolean) => void;

export function holds({ grouping, from, to, negated }: Rule, defect: number): boolean {
  const code = grouping.codes[defect] ?? -1;
  return (code >= from && code <= to) !== negated;
}

export const plus = (a: Tally, b: Tally): Tally => ({
  replayed: a.replayed + b.replayed,
  hits: a.hits + b.hits,
});
export const minus = (a: Tally, b: Tally): Tally => ({
  replayed: a.replayed - b.replayed,
  hits: a.hits - b.hits,
});
const none: Tally = { replayed: 0, hits: 0 };

const eachLevel: Family["offer"] = (levels, _, consider) => {
  for (const [level, tally] of levels.entries()) consider(tally, level, level);
};

const allButEachLevel: Family["offer"] = (levels, all, consider) => {
  for (const [level, tally] of levels.entries()) consider(minus(all, tally), level, level, true);
};

const eachEnd: Family["offer"] = (levels, _, consider) => {
  const total = levels.reduce(plus, none);
  let below = none;
  for (const [level, tally] of levels.slice(0, -1).entries()) {
    below = plus(below, tally);
    consider(below, 0, level);
    consider(minus(total, below), level + 1, levels.length - 1);
  }
};

/** The stretch with the most misses beyond its share, as when a check reads only a file's head and tail. */
const worstStretch: Family["offer"] = (levels, all, consider) => {
  const excess = (tally: Tally): number => tally.replayed * all.hits - tally.hits * all.replayed;
  let best = { tally: none, from: 0, to: 0 };
  let current = best;
  for (const [to, tally] of levels.entries()) {
    current =
      excess(current.tally) > 0
        ? { tally: plus(current.tally, tally), from: current.from, to }
        : { tally, from: to, to };
    if (excess(current.tally) > excess(best.tally)) best = current;
  }
  if (best.from > 0 && best.to < levels.length - 1) consider(best.tally, best.from, best.to);
};

const handicaps: Record<Grouping["kind"], number> = {
  item: 1,
  file: 1,
  emptiness: 1,
  sign: 1,
  script: 1,
  value: 1.5,
  position: 3,
  length: 6,
  size: 10,
  date: 10,
};

export const isOrdered = ({ kind }: Grouping): boolean =>
  ["position", "item", "length", "size", "date"].includes(kind);

/** The rules that are tried on a grouping. */
export function familiesOf(grouping: Grouping): Family[] {
  const { kind, indirect } = grouping;
  const { length } = grouping.levels;
  const handicap = handicaps[kind] * (indirect ? 1.25 : 1);
  const ends = { size: 2 * (length - 1), handicap, offer: eachEnd };
  if (kind === "position" || kind === "item")
    return [
      ends,
      { size: (length * (length - 1)) / 2, handicap: handicap * 30, offer: worstStretch },
    ];
  if (isOrdered(grouping)) return [ends];
  return [
    { size: length, handicap, offer: eachLevel },
    { size: length, handicap: handicap * 1.75, offer: allButEachLevel },
  ];
}
