// The calls that a plan asks for, and how they are dealt to shards.
import { compareText } from "../base/text.js";
import type { ArmPlan, GatePlan, InstancePlan, Plan } from "./schema.js";

/** `again` repeats a replay in a fresh process. `unread` deletes the target file. `recheck` replays a hit of the baseline. */
export const callKinds = [
  "replay",
  "again",
  "dose",
  "decoy",
  "unread",
  "suspect",
  "lapse",
  "recheck",
  "confirm",
] as const;

/** One validator call, other than a control. It is made of ids alone, so it can be stored or queued. */
export interface Call {
  kind: (typeof callKinds)[number];
  gate: string;
  /** A defect's or a decoy's id, the seed of a dosed instance, a recheck's rows, or the place of a suspect or a lapse in its dose. */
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

export function callKey({ kind, gate, id }: Call): string {
  return `${kind}:${id}:${gate}`;
}

export function replayCall(gate: GatePlan, defect: string): Call {
  return { kind: "replay", gate: gate.id, id: defect };
}

/** The call that answers an instance's dosed run. A dose of one is that defect's replay. */
export function doseCall(gate: GatePlan, arm: ArmPlan, instance: InstancePlan): Call {
  if (arm.count === 1) return replayCall(gate, instance.defects[0] as string);
  return { kind: "dose", gate: gate.id, id: instance.seed };
}

/** The runs of the smallest dose above the tolerance. */
export function toleranceCalls(gate: GatePlan): Call[] {
  return (gate.toleranceDose?.seeds ?? []).map((id) => ({ kind: "dose", gate: gate.id, id }));
}

/** A dose of two. Only needed when a duplicate could pass for a tolerance, so it is not among `callsOf`. */
export function pairCall(gate: GatePlan): Call {
  return { kind: "dose", gate: gate.id, id: "pair" };
}

/** How many defects the dose with this seed holds. */
export function doseCount(gate: GatePlan, seed: string): number | undefined {
  if (seed === pairCall(gate).id) return 2;
  if (gate.toleranceDose?.seeds.includes(seed)) return gate.toleranceDose.count;
  return gate.arms.find(({ instances }) => instances.some((one) => one.seed === seed))?.count;
}

export function recheckCall(gate: GatePlan, rows: string): Call {
  return { kind: "recheck", gate: gate.id, id: rows };
}

/** A defect of a dose, replayed alone because the dose's answer did not name its record. */
export function suspectCall(gate: GatePlan, seed: string, position: number): Call {
  return { kind: "suspect", gate: gate.id, id: `${seed}@${position}` };
}

/** As a suspect, but chosen because the baseline's answer did name its record. */
export function lapseCall(gate: GatePlan, seed: string, position: number): Call {
  return { ...suspectCall(gate, seed, position), kind: "lapse" };
}

export function decoyCall(gate: GatePlan, id: string): Call {
  return { kind: "decoy", gate: gate.id, id };
}

/** A defect or a harmless edit, put to the command under `confirmWith`. Answers choose these, so they are not among `callsOf`. */
export function confirmCall(gate: GatePlan, id: string): Call {
  return { kind: "confirm", gate: gate.id, id };
}

export function repeatCalls(gate: GatePlan): Call[] {
  return gate.defects
    .slice(0, Math.min(repeatedDefects, gate.repeats ?? repeatedDefects))
    .map(({ id }) => ({ kind: "again", gate: gate.id, id }));
}

/** Only needed when a gate was silent throughout, so it is not among `callsOf`. */
export function unreadCall(gate: GatePlan): Call {
  return { kind: "unread", gate: gate.id, id: "" };
}

/** A gate's calls, each once, in an order that every machine agrees on. */
export function callsOf(gate: GatePlan): Call[] {
  // Along the file, so that a sandbox has little to undo between one replay and the next.
  const replays = gate.defects.toSorted((a, b) => a.site - b.site);
  return [...replays.map(({ id }) => replayCall(gate, id)), ...callsAfterReplays(gate)];
}

export function countCalls(gate: GatePlan): number {
  return gate.defects.length + callsAfterReplays(gate).length;
}

function callsAfterReplays(gate: GatePlan): Call[] {
  if (gate.defects.length === 0) return [];
  const doses = gate.arms.flatMap((arm) =>
    arm.instances.map((instance) => doseCall(gate, arm, instance)),
  );
  return [
    ...(gate.rechecks ?? []).map(({ rows }) => recheckCall(gate, rows)),
    ...doses.filter(({ kind }) => kind === "dose"),
    ...toleranceCalls(gate),
    ...(gate.decoys ?? gate.harmless ?? []).map(({ id }) => decoyCall(gate, id)),
    ...repeatCalls(gate),
  ];
}

export function pairKey({ validator, corpus }: { validator: string; corpus: string }): string {
  return JSON.stringify([validator, corpus]);
}

export function pairsOf(plan: Plan): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const gate of plan.gates) {
    const pair = pairs.get(pairKey(gate)) ?? {
      validator: gate.validator,
      corpus: gate.corpus,
      gates: [],
    };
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

/**
 * The keys of a shard's calls. They are dealt out in turn, so slow gates spread over all shards.
 * A staged gate is dealt whole, since the shard must see all its answers to decide how far it goes.
 */
export function shardCalls(plan: Plan, { index, of }: Shard): Set<string> {
  const isMine = (_: unknown, position: number): boolean => position % of === index - 1;
  const fixed = plan.gates.filter(({ stages }) => !stages).flatMap(callsOf);
  const staged = plan.gates.filter(({ stages }) => stages);
  return new Set([...fixed.filter(isMine), ...staged.filter(isMine).flatMap(callsOf)].map(callKey));
}
