import { compareText } from "../base/text.js";
import type { ArmPlan, GatePlan, InstancePlan, Plan } from "./schema.js";

/** One validator call, other than a control. It is made of ids alone, so it can be stored or queued. */
export interface Job {
  /** `again` repeats a replay in a fresh process. `unread` deletes the target file. */
  kind: "replay" | "again" | "dose" | "decoy" | "unread";
  gate: string;
  /** A defect's or a decoy's id, or the seed of a dosed instance. */
  id: string;
}

/** One validator on one corpus: the unit that a control vouches for. */
export interface Pair {
  validator: string;
  corpus: string;
  gates: GatePlan[];
}

/** How many of a gate's defects are replayed again in a fresh process. */
export const repeatedDefects = 5;

export function jobKey({ kind, gate, id }: Job): string {
  return `${kind}:${id}:${gate}`;
}

export function replayJob(gate: GatePlan, defect: string): Job {
  return { kind: "replay", gate: gate.id, id: defect };
}

/** The job that answers an instance's dosed run. A dose of one is that defect's replay. */
export function doseJob(gate: GatePlan, arm: ArmPlan, instance: InstancePlan): Job {
  if (arm.count === 1) return replayJob(gate, instance.defects[0] as string);
  return { kind: "dose", gate: gate.id, id: instance.seed };
}

export function repeatJobs(gate: GatePlan): Job[] {
  return gate.defects.slice(0, repeatedDefects).map(({ id }) => ({ kind: "again", gate: gate.id, id }));
}

/** Only needed when a gate was silent throughout, so it is not among `jobsOf`. */
export function unreadJob(gate: GatePlan): Job {
  return { kind: "unread", gate: gate.id, id: "" };
}

/** A gate's jobs, each once, in an order that every machine agrees on. */
export function jobsOf(gate: GatePlan): Job[] {
  if (gate.defects.length === 0) return [];
  const doses = gate.arms.flatMap((arm) => arm.instances.map((instance) => doseJob(gate, arm, instance)));
  // Along the file, so that a sandbox has little to undo between one replay and the next.
  const replays = gate.defects.toSorted((a, b) => a.site - b.site);
  return [
    ...replays.map(({ id }) => replayJob(gate, id)),
    ...doses.filter(({ kind }) => kind === "dose"),
    ...(gate.decoys ?? []).map(({ id }): Job => ({ kind: "decoy", gate: gate.id, id })),
    ...repeatJobs(gate),
  ];
}

export function pairKey({ validator, corpus }: { validator: string; corpus: string }): string {
  return JSON.stringify([validator, corpus]);
}

export function pairsOf(plan: Plan): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const gate of plan.gates) {
    const pair = pairs.get(pairKey(gate)) ?? { validator: gate.validator, corpus: gate.corpus, gates: [] };
    pair.gates.push(gate);
    pairs.set(pairKey(gate), pair);
  }
  return [...pairs].sort(([a], [b]) => compareText(a, b)).map(([, pair]) => pair);
}

export interface Shard {
  /** From 1. */
  index: number;
  of: number;
}

/** The keys of a shard's jobs. They are dealt out in turn, so slow gates spread over all shards. */
export function shardJobs(plan: Plan, { index, of }: Shard): Set<string> {
  const mine = plan.gates.flatMap(jobsOf).filter((_, position) => position % of === index - 1);
  return new Set(mine.map(jobKey));
}
