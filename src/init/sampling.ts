// Chooses densities, instances and replays so that the first run takes about a minute.
import type { Config } from "../config/schema.js";
import { repeatedDefects } from "../plan/calls.js";
import { countOf } from "../plan/density.js";
import { doubtfulStage, repeatsOf, soundStage, stagesOf } from "../plan/stages.js";
import { wilson } from "../results/interval.js";
import type { Draft, DraftGate } from "./draft.js";

export interface Sampling {
  densities: number[];
  instances: number;
  replayLimit: number;
}

/** What a gate's sample depends on. */
type SizedGate = Pick<DraftGate, "sites"> & {
  claim?: DraftGate["claim"];
  /** It is known to catch only some defects, so it will go through every stage. */
  isMixed?: boolean;
};

/** The settings of the run that decide how far a gate goes. */
export interface Stopping {
  staged: boolean;
  floor: number;
}

/** Those of the configuration that `init` writes. */
const usualStopping: Stopping = { staged: true, floor: 0.5 };

/** A sampling, and how long it takes if every check does as expected. */
export type TimedSampling = Sampling & { seconds: number };

/** The gates of one validator, and what its calls cost. */
interface Workload {
  found: Pick<Draft["found"], "cost">;
  gates: readonly SizedGate[];
  cells: number;
  foreseen?: number;
}

/** Stands for a gate on a table that is not built yet. */
const foreseenGate: SizedGate = { sites: 100 };

const budgetMs = 60_000;
// Not the machine's own count, so that every machine writes the same file.
const cores = 2;

/** Under four hits, the interval reaches below the default floor, and a sound check is `thin-evidence`. */
const leastReplays = 4;

const steps = (densities: number[], instances: number, limits: number[]): Sampling[] =>
  limits.map((replayLimit) => ({ densities, instances, replayLimit }));

/** From the defaults down. Doses cost a call each, so arms and instances go before the last replays do. */
const ladder = [
  ...steps([0.05, 0.1, 0.25], 3, [100, 50, 20, 10, 5]),
  ...steps([0.05, 0.25], 2, [10, 5]),
  ...steps([0.25], 1, [15, 10, 7, leastReplays]),
];

const rounded = (share: number): number => Number(share.toPrecision(2));

/** The share of a gate's sites that its check lets through. */
export function toleratedShare({ claim, sites }: SizedGate): number | undefined {
  const tolerance = claim?.tolerance;
  if (!tolerance || sites === undefined) return undefined;
  if ("share" in tolerance) return tolerance.share;
  // Rounded up, or the dose just above it would be one that the check rightly lets through.
  const share = tolerance.count / sites;
  const near = Number(share.toPrecision(3));
  if (near >= share) return near;
  return Number((near + 10 ** (Math.floor(Math.log10(share)) - 2)).toPrecision(3));
}

function aroundTolerance(share: number, sites: number, isPaired: boolean): number[] {
  // A duplicate makes two bad records.
  const below = rounded(Math.min(share, 1) / (isPaired ? 4 : 2));
  const isAbove = (density: number) => countOf(density, sites) / sites > share;
  const above =
    [rounded(Math.min(2 * share, (1 + share) / 2, 1)), 0.01, 0.05, 0.1, 0.25, 0.5].find(isAbove) ??
    1;
  const count = countOf(below, sites);
  return count > 0 && count / sites <= share ? [below, above] : [above];
}

/** With a higher density, if one instance of these would draw too few defects to pass. */
export function withEnoughDefects(
  densities: number[],
  sites: number,
  least = leastReplays,
): number[] {
  const isEnough = (density: number): boolean => countOf(density, sites) >= Math.min(least, sites);
  return densities.some(isEnough) ? densities : [...densities, [0.25, 0.5].find(isEnough) ?? 1];
}

/** A gate's densities: each makes at least one defect, and the highest enough for a sound check to pass. */
export function densitiesOf(gate: SizedGate, { densities }: Pick<Sampling, "densities">): number[] {
  const { sites } = gate;
  if (sites === undefined) return [1];
  const share = toleratedShare(gate);
  const wanted =
    share === undefined
      ? densities.filter((density) => countOf(density, sites) > 0)
      : aroundTolerance(share, sites, gate.claim?.kind === "unique");
  return withEnoughDefects(wanted, sites);
}

/**
 * The fewest hits in a row whose interval stays above this floor. Only every site can show a floor of 1.
 * A staged gate needs no more: its interval is wider only where a stage could have stopped it above the floor.
 */
export function replaysToPass(floor: number, sites: number): number {
  let replayed = Math.min(leastReplays, sites);
  while (replayed < sites && wilson({ hits: replayed, replayed })[0] < floor) replayed++;
  return replayed;
}

/** Where a derived gate must depart from the run's sampling, for a sound check to pass. */
export function ownSampling(
  gate: SizedGate,
  run: Pick<Config, "densities" | "replayLimit" | "floor">,
): { densities?: number[]; replayLimit?: number } {
  if (gate.sites === undefined) return {};
  const least = replaysToPass(run.floor, gate.sites);
  const densities = withEnoughDefects(densitiesOf(gate, run), gate.sites, least);
  return {
    ...(densities.join() !== run.densities.join() && { densities }),
    ...(run.replayLimit !== "all" && run.replayLimit < least && { replayLimit: least }),
  };
}

/** How many of its drawn defects a gate replays. */
function replaysOf(gate: SizedGate, drawn: number, { staged, floor }: Stopping): number {
  if (!staged || gate.isMixed) return drawn;
  // Its doses are caught and its single defects are not, which puts it in doubt.
  if (toleratedShare(gate) !== undefined) return Math.min(drawn, doubtfulStage);
  return soundStage(stagesOf([], drawn, floor), floor) ?? drawn;
}

export function callsOf(
  gate: SizedGate,
  sampling: Sampling,
  stopping: Stopping = usualStopping,
): { calls: number; repeats: number } {
  const sites = gate.sites ?? 1;
  const counts = densitiesOf(gate, sampling).map((density) => countOf(density, sites));
  const drawn =
    counts.reduce((sum, count) => sum + Math.min(count, sampling.replayLimit), 0) *
    sampling.instances;
  const replays = replaysOf(gate, Math.min(drawn, sites), stopping);
  const doses = counts.filter((count) => count > 1).length * sampling.instances;
  const wanted = stopping.staged ? repeatsOf(replays, !gate.isMixed) : replays;
  const repeats = Math.min(wanted, repeatedDefects);
  return { calls: replays + doses + repeats, repeats };
}

const gatesIn = ({ gates, foreseen = 0 }: Workload): SizedGate[] => [
  ...gates,
  ...Array<SizedGate>(foreseen).fill(foreseenGate),
];

const callMsOf = ({ found: { cost }, cells }: Workload): number =>
  cost.call + (cost.cells * cells) / 1000;

function gateMs(
  gate: SizedGate,
  workload: Workload,
  sampling: Sampling,
  stopping: Stopping,
): number {
  const { calls, repeats } = callsOf(gate, sampling, stopping);
  return (calls * callMsOf(workload) + repeats * (workload.found.cost.fresh ?? 0)) / cores;
}

function runMs(workloads: readonly Workload[], sampling: Sampling, stopping: Stopping): number {
  let total = 0;
  for (const workload of workloads) {
    // Every core starts the tool, and runs both controls.
    total += workload.found.cost.start + 2 * callMsOf(workload);
    for (const gate of gatesIn(workload)) total += gateMs(gate, workload, sampling, stopping);
  }
  return total;
}

/** Whether any one gate that turns out to leak, and so replays its whole draw, is done in about a minute. */
function affordsLeak(
  workloads: readonly Workload[],
  sampling: Sampling,
  stopping: Stopping,
): boolean {
  return workloads.every((workload) =>
    gatesIn(workload).every(
      (gate) => gateMs({ ...gate, isMixed: true }, workload, sampling, stopping) <= budgetMs,
    ),
  );
}

/** The most that can be measured in about a minute, or else the least that can pass. */
export function samplingFor(
  workloads: readonly Workload[],
  stopping = usualStopping,
): TimedSampling {
  const fits = (step: Sampling): boolean =>
    runMs(workloads, step, stopping) <= budgetMs && affordsLeak(workloads, step, stopping);
  // Four hits in a row let a half-blind check pass once in 16 times, and built projects have many checks.
  const rungs = workloads.some(({ foreseen }) => foreseen) ? ladder.slice(0, -1) : ladder;
  const sampling = rungs.find(fits) ?? (rungs.at(-1) as Sampling);
  return { ...sampling, seconds: runMs(workloads, sampling, stopping) / 1000 };
}

export function durationOf(seconds: number): string {
  if (seconds < 30) return "under a minute";
  return seconds < 90 ? "about a minute" : `about ${Math.round(seconds / 60)} minutes`;
}

export function sizedComment(seconds: number): string {
  return `Sized to take ${durationOf(seconds)} on two cores. A gate that misses some defects takes longer, up to these limits.`;
}
