// Chooses where a cell's defects go, so that a few of them find where a check stops.
import seedrandom from "seedrandom";
import { shortened } from "../base/text.js";
import { ItemTable } from "../data/items/table.js";
import type { Profile } from "../data/profile.js";
import type { Table } from "../data/table.js";

/** A site, by its place among all of a cell's sites, with what may set it apart, in words. */
export interface Spot {
  index: number;
  marks: readonly string[];
}

export interface Spread {
  sites: number;
  /** One in the middle, the first and the last; then those that bring new marks; then any. */
  spots: Spot[];
  /** How many of them it takes to have tried every mark. */
  cover: number;
}

const mostCandidates = 2000;
const mostValues = 8;
const mostCategories = 4;
const mostOptional = 30;
const spotsAtRandom = 28;
const spotsOfEachMark = 6;

const recordMarks = new WeakMap<Profile, (row: number) => string[]>();

function marksOfRecords(profile: Profile): (row: number) => string[] {
  const { table } = profile;
  const own = profile.fields.filter((field) => field.table === table);
  const categories = own
    .filter(
      ({ values, filled }) =>
        values && values.size > 1 && values.size <= Math.min(mostValues, filled / 3),
    )
    .slice(0, mostCategories);
  const optional = own.filter(({ filled }) => filled < table.rows).slice(0, mostOptional);
  const hasParts = table.files.length > 1 && !table.documents;
  const known = new Map<number, string[]>();
  const marksOf = (row: number): string[] => {
    const marks = categories
      .filter(({ column }) => column.hasValue(row))
      .map(({ field, column }) => `${field} is "${shortened(column.text(row), 40)}"`);
    if (hasParts) marks.push(`the file is ${table.place(row).file}`);
    if (optional.length === 0) return marks;
    const isFull = optional.every(({ column }) => column.hasValue(row));
    return [...marks, `the record has ${isFull ? "no" : "an"} empty cell`];
  };
  return (row) => {
    if (!known.has(row)) known.set(row, marksOf(row));
    return known.get(row) as string[];
  };
}

function marksAt(profile: Profile, table: Table, site: number): string[] {
  const ofRecord = recordMarks.get(profile) ?? marksOfRecords(profile);
  recordMarks.set(profile, ofRecord);
  if (table === profile.table) return ofRecord(site);
  if (!(table instanceof ItemTable) || table.source !== profile.table) return [];
  const marks = ofRecord(table.recordOf(site));
  const step = table.stepsOf(site).at(-1);
  if (typeof step !== "number") return marks;
  const place = `it is ${["the first", "the second", "the third"][step] ?? "a later"} item of its list`;
  return [...marks, place, ...(step > 0 && table.isLast(site) ? ["it ends its list"] : [])];
}

/** Every site, or one from each of many equal stretches, in a random order. */
function candidatesOf(sites: number, random: () => number): number[] {
  const count = Math.min(sites, mostCandidates);
  const edge = (at: number): number => Math.floor((at * sites) / count);
  return Array.from({ length: count }, (_, at) => ({
    index: edge(at) + Math.floor(random() * (edge(at + 1) - edge(at))),
    rank: random(),
  }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ index }) => index);
}

/** Adds the candidate with the most marks that no chosen spot has, until there is none. */
function addCover(chosen: Map<number, Spot>, candidates: readonly Spot[]): void {
  const seen = new Set([...chosen.values()].flatMap(({ marks }) => marks));
  const gain = ({ marks }: Spot): number => marks.filter((mark) => !seen.has(mark)).length;
  while (chosen.size < spotsAtRandom) {
    const best = candidates.reduce((one, other) => (gain(other) > gain(one) ? other : one));
    if (gain(best) === 0) return;
    chosen.set(best.index, best);
    for (const mark of best.marks) seen.add(mark);
  }
}

/** `table` is the one that the sites are rows of. A cell with one site by nature has none. */
export function spreadOf(
  seed: string,
  sites: Uint32Array,
  table: Table | undefined,
  profile: Profile,
): Spread {
  const spotAt = (index: number): Spot => ({
    index,
    marks: table ? marksAt(profile, table, sites[index] as number) : [],
  });
  const candidates = candidatesOf(sites.length, seedrandom(seed)).map(spotAt);
  const isInMiddle = ({ index }: Spot): boolean => Math.abs(index / sites.length - 0.5) <= 0.25;
  const opening = [candidates.find(isInMiddle) ?? spotAt(0), spotAt(0), spotAt(sites.length - 1)];
  const chosen = new Map(opening.map((spot) => [spot.index, spot]));
  addCover(chosen, candidates);
  const cover = chosen.size;

  const times = new Map<string, number>();
  for (const [at, spot] of candidates.entries()) {
    const isRare = spot.marks.some((mark) => (times.get(mark) ?? 0) < spotsOfEachMark);
    if (at >= spotsAtRandom && !isRare) continue;
    chosen.set(spot.index, spot);
    for (const mark of spot.marks) times.set(mark, (times.get(mark) ?? 0) + 1);
  }
  return { sites: sites.length, spots: [...chosen.values()], cover };
}
