// The stages of `sampling: staged`, and the part of a gate's plan that each one holds.
import type { ArmPlan, GatePlan } from "./schema.js";

/** A check that misses a third of the records gets through this many once in 130 runs. */
const firstStage = 12;
/** For a gate whose doses contradict its replays. */
export const doubtfulStage = 60;
/** What all the early stops together may spend of the 2.5% that each end of an interval has. */
export const stopRisk = 0.01;

/** The recall under which this many hits in a row come less often than `stopRisk`. */
export function unanimousBound(replayed: number): number {
  return stopRisk ** (1 / replayed);
}

/** The fewest hits in a row that rule out a recall under `share`. No number does that for a share of 1. */
function runToShow(share: number): number {
  return share < 1 ? Math.ceil(Math.log(stopRisk) / Math.log(share)) : Number.POSITIVE_INFINITY;
}

/** How many distinct defects a gate has replayed at the end of each stage. The last is all that were drawn. */
export function stagesOf(arms: readonly ArmPlan[], drawn: number, floor: number): number[] {
  const heads = arms.flatMap(({ instances }) => instances.map(({ defects }) => defects[0]));
  const first = Math.max(firstStage, new Set(heads).size);
  const later = [runToShow(floor), runToShow(1 - floor), doubtfulStage].filter((n) => n > first);
  const early = [...new Set([first, ...later])].filter((size) => size < drawn);
  return [...early.sort((a, b) => a - b), drawn];
}

/** How many defects a gate replays if it catches them all: its first stage that can pass. */
export function soundStage(stages: readonly number[], floor: number): number | undefined {
  return stages.find((size) => unanimousBound(size) >= floor) ?? stages.at(-1);
}

/**
 * The arms with `size` distinct defects: the first of every instance, then the second of each, and so on.
 * That is the order of the draw, never of the file, so every stage is a random sample.
 */
function armsUpTo(arms: readonly ArmPlan[], size: number): { arms: ArmPlan[]; ids: Set<string> } {
  const instances = arms.flatMap((arm) => arm.instances);
  const turns = instances.toSorted((a, b) => Number(a.id) - Number(b.id));
  const deepest = instances.reduce((most, { defects }) => Math.max(most, defects.length), 0);
  const ids = new Set<string>();
  const taken = new Map<string, number>();
  for (let depth = 0; depth < deepest && ids.size < size; depth++) {
    for (const { seed, defects } of turns) {
      const id = defects[depth];
      if (id === undefined || (depth > 0 && ids.size === size)) continue;
      ids.add(id);
      taken.set(seed, depth + 1);
    }
  }
  const cut = arms.map((arm) => ({
    ...arm,
    instances: arm.instances.map((instance) => ({
      ...instance,
      defects: instance.defects.slice(0, taken.get(instance.seed)),
    })),
  }));
  return { arms: cut, ids };
}

/** The lowest ids of each kind. An id is a hash, so these are a random sample too. */
function decoysUpTo(decoys: GatePlan["decoys"], size: number): GatePlan["decoys"] {
  const counts = new Map<string, number>();
  return decoys?.filter(({ use }) => {
    const count = (counts.get(use) ?? 0) + 1;
    counts.set(use, count);
    return count <= size;
  });
}

/** The plan of a gate that stops at this stage. It has no groupings, since answers that agree show no region. */
export function upToStage(gate: GatePlan, size: number): GatePlan {
  if (size >= gate.defects.length) return gate;
  const { arms, ids } = armsUpTo(gate.arms, size);
  return {
    ...gate,
    arms,
    defects: gate.defects.filter(({ id }) => ids.has(id)),
    traits: [],
    decoys: decoysUpTo(gate.decoys, size),
  };
}

export function stoppedEarly({ stages, defects }: GatePlan): boolean {
  return defects.length < (stages?.at(-1) ?? 0);
}

/** A validator that answers at random gives mixed outcomes, and takes more repeats to show. */
export function repeatsOf(replayed: number, allAgree: boolean): number {
  return Math.ceil(replayed / (allAgree ? firstStage : 2));
}
