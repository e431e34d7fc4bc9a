// Works out the statistics of an edited column chunk.
import { type Slot, valuesOf } from "./dremel.js";
import { STATISTICS } from "./ids.js";
import type { Leaf } from "./schema.js";
import { Struct, types } from "./thrift.js";

/** What some slots add to a column's statistics. */
export interface Summary {
  slots: number;
  nulls: number;
  /** The least and the greatest value, if there is any. */
  extremes: Buffer[];
}

type Rank = number | bigint | Buffer;

function isBelow(a: Rank, b: Rank): boolean {
  if (typeof a === "object") return a.compare(b as Buffer) < 0;
  return a < (b as number) || (Object.is(a, -0) && Object.is(b, 0));
}

function extremesOf({ cell }: Leaf, values: readonly Buffer[]): Buffer[] {
  let least: [Rank, Buffer] | undefined;
  let most = least;
  for (const bytes of values) {
    if (bytes === least?.[1] || bytes === most?.[1]) continue;
    const rank = cell.rank?.(bytes);
    if (rank === undefined || Number.isNaN(rank)) continue;
    if (!least || isBelow(rank, least[0])) least = [rank, bytes];
    if (!most || isBelow(most[0], rank)) most = [rank, bytes];
  }
  return least && most ? [least[1], most[1]] : [];
}

export function summaryOf(leaf: Leaf, slots: readonly Slot[]): Summary {
  const values = valuesOf(slots);
  return {
    slots: slots.length,
    nulls: slots.length - values.length,
    extremes: extremesOf(leaf, values),
  };
}

/** True statistics, of the kinds that the column had. Readers skip row groups by them, and some checks read only them. */
export function statisticsOf(leaf: Leaf, summaries: readonly Summary[], old: Struct): Struct {
  const nulls = summaries.reduce((sum, summary) => sum + summary.nulls, 0);
  const statistics = new Struct().with(STATISTICS.nulls, types.i64, nulls);
  const [least, most] = extremesOf(
    leaf,
    summaries.flatMap(({ extremes }) => extremes),
  );
  // Writers leave out long values too.
  if (!least || !most || Math.max(least.length, most.length) > 4096) return statistics;
  const bounded = statistics
    .with(STATISTICS.min, types.binary, least)
    .with(STATISTICS.max, types.binary, most);
  if (!old.fields.has(STATISTICS.oldMax) || leaf.width === 0) return bounded;
  return bounded
    .with(STATISTICS.oldMin, types.binary, least)
    .with(STATISTICS.oldMax, types.binary, most);
}
