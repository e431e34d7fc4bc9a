// What to call next: one pure function of the plan and the answers, for every way of making a run.
import { type Call, callKey, callsOf, pairCall, unreadCall } from "../plan/calls.js";
import type { GatePlan, Plan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { wasSilentThroughout } from "./apparatus.js";
import { confirmCalls } from "./confirmation.js";
import { needsPair } from "./doses.js";
import { progressOf } from "./sample.js";

/** The keys of a shard's calls, from `shardCalls`. */
type Only = ReadonlySet<string> | undefined;

/** The calls that a gate's answers so far lead to, answered or not. A staged gate is all one shard's. */
export function callsSoFar(gate: GatePlan, answers: Answers, only: Only): Call[] {
  const isOwn = (call: Call): boolean => only?.has(callKey(call)) ?? true;
  if (!gate.stages) return callsOf(gate).filter(isOwn);
  return !only || callsOf(gate).some(isOwn) ? progressOf(gate, answers).calls : [];
}

function nextOfGate(gate: GatePlan, answers: Answers, only: Only): Call[] {
  const isOpen = (call: Call): boolean => !answers.find(call);
  const calls = callsSoFar(gate, answers, only);
  if (calls.length === 0 || calls.some(isOpen)) return calls.filter(isOpen);
  return [
    ...(wasSilentThroughout(calls, answers) ? [unreadCall(gate)] : []),
    ...(needsPair(gate, calls, answers) ? [pairCall(gate)] : []),
    ...(gate.confirm ? confirmCalls(progressOf(gate, answers).sample, answers, only) : []),
  ].filter(isOpen);
}

/** The calls that can be made now. When there are none, the answers are complete. */
export function nextCalls({ gates }: Pick<Plan, "gates">, answers: Answers, only?: Only): Call[] {
  return gates.flatMap((gate) => nextOfGate(gate, answers, only));
}
