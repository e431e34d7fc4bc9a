import { countOf } from "../plan/density.js";
import { repeatedDefects } from "../plan/jobs.js";
import type { Draft, DraftGate } from "./draft.js";

export interface Sampling {
  densities: number[];
  instances: number;
  replayLimit: number;
}

const budgetMs = 60_000;
// Not the machine's own count, so that every machine writes the same file.
const cores = 2;

const steps = (densities: number[], instances: number, limits: number[]): Sampling[] =>
  limits.map((replayLimit) => ({ densities, instances, replayLimit }));

/** From the defaults down. Doses cost a call each, so arms and instances go before the last replays do. */
const ladder = [
  ...steps([0.05, 0.1, 0.25], 3, [100, 50, 20, 10, 5]),
  ...steps([0.05, 0.25], 2, [10, 5]),
  ...steps([0.25], 1, [15, 10, 7, 5, 4, 3, 2, 1]),
];

const rounded = (share: number): number => Number(share.toPrecision(2));

/** The share of a gate's sites that its check lets through. */
export function toleratedShare({ claim: { tolerance }, sites }: DraftGate): number | undefined {
  if (!tolerance || sites === undefined) return undefined;
  return "share" in tolerance ? tolerance.share : Number((tolerance.count / sites).toPrecision(3));
}

function aroundTolerance(share: number, sites: number, isPaired: boolean): number[] {
  // A duplicate makes two bad records.
  const below = rounded(Math.min(share, 1) / (isPaired ? 4 : 2));
  const isAbove = (density: number) => countOf(density, sites) / sites > share;
  const above = [rounded(Math.min(2 * share, (1 + share) / 2, 1)), 0.01, 0.05, 0.1, 0.25, 0.5].find(isAbove) ?? 1;
  const count = countOf(below, sites);
  return count > 0 && count / sites <= share ? [below, above] : [above];
}

/** A gate's densities: each makes at least one defect. */
export function densitiesOf(gate: DraftGate, { densities }: Sampling): number[] {
  const { sites } = gate;
  if (sites === undefined) return [1];
  const share = toleratedShare(gate);
  if (share !== undefined) return aroundTolerance(share, sites, gate.claim.kind === "unique");
  const realisable = densities.filter((density) => countOf(density, sites) > 0);
  return realisable.length > 0 ? realisable : [0.5];
}

function callsOf(gate: DraftGate, sampling: Sampling): { calls: number; repeats: number } {
  const sites = gate.sites ?? 1;
  const counts = densitiesOf(gate, sampling).map((density) => countOf(density, sites));
  const drawn = counts.reduce((sum, count) => sum + Math.min(count, sampling.replayLimit), 0) * sampling.instances;
  const replays = Math.min(drawn, sites);
  const doses = counts.filter((count) => count > 1).length * sampling.instances;
  const repeats = Math.min(replays, repeatedDefects);
  return { calls: replays + doses + repeats, repeats };
}

function millisecondsOf({ check: { cost }, gates, cells }: Draft, sampling: Sampling): number {
  const call = cost.call + (cost.cells * cells) / 1000;
  const work = gates
    .map((gate) => callsOf(gate, sampling))
    .map(({ calls, repeats }) => calls * call + repeats * (cost.fresh ?? 0));
  // Every core starts the tool, and runs both controls.
  return cost.start + 2 * call + work.reduce((sum, one) => sum + one, 0) / cores;
}

/** The most that can be measured in about a minute, or else the least that measures anything. */
export function samplingFor(drafts: readonly Draft[]): Sampling & { seconds: number } {
  const timed = ladder.map((sampling) => {
    const total = drafts.reduce((sum, draft) => sum + millisecondsOf(draft, sampling), 0);
    return { ...sampling, seconds: total / 1000 };
  });
  return timed.find(({ seconds }) => seconds * 1000 <= budgetMs) ?? (timed.at(-1) as (typeof timed)[number]);
}

export function durationOf(seconds: number): string {
  if (seconds < 30) return "under a minute";
  return seconds < 90 ? "about a minute" : `about ${Math.round(seconds / 60)} minutes`;
}
