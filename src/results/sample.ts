// Decides from a gate's answers how far its staged sample goes.
import { type Call, callsOf, decoyCall, doseCall, replayCall } from "../plan/calls.js";
import { follows } from "../plan/edition.js";
import type { GatePlan } from "../plan/schema.js";
import { doubtfulStage, repeatsOf, unanimousBound, upToStage } from "../plan/stages.js";
import type { Answers, Judgement } from "./answers.js";
import { showsTolerance } from "./doses.js";
import { lapseCalls } from "./lapses.js";
import { isHit } from "./outcome.js";
import { isPrevented } from "./prevented.js";
import { leaksOf, screenedDoses, suspectsOf } from "./screening.js";

/** From this share of unnamed records on, a leak is common enough for the whole sample to measure it. */
const measurableLeak = 0.01;

export interface GateProgress {
  /** The gate's plan, cut to the stage that it has reached. */
  sample: GatePlan;
  /** All the calls that the answers so far lead to. */
  calls: Call[];
}

function replaysOf(gate: GatePlan, answers: Answers): Judgement[] {
  return gate.defects.map(({ id }) => answers.judgement(replayCall(gate, id)));
}

const agree = (replays: readonly Judgement[]): boolean =>
  replays.every(({ outcome }) => outcome === replays[0]?.outcome);

function dosesContradict(gate: GatePlan, answers: Answers, allHit: boolean): boolean {
  // Single defects are meant to pass there, and doses to be caught.
  if (gate.policy === "dosed")
    return !allHit && follows(gate, "shown-tolerance") && !showsTolerance(gate, answers);
  return gate.arms.some((arm) =>
    arm.instances.some((instance) => {
      const entry = answers.entry(doseCall(gate, arm, instance));
      return "judgement" in entry && isHit(entry.judgement) !== allHit;
    }),
  );
}

function leaksOften(gate: GatePlan, answers: Answers): boolean {
  if (leaksOf(gate, answers).length === 0) return false;
  const doses = screenedDoses(gate, answers);
  const dosed = doses.reduce((sum, { count }) => sum + count, 0);
  const named = doses.reduce((sum, { screen }) => sum + screen.named, 0);
  return (dosed - named) / dosed >= measurableLeak;
}

function mayStop(gate: GatePlan, answers: Answers): boolean {
  const replays = replaysOf(gate, answers);
  const allHit = replays.every(isHit);
  const bound = unanimousBound(replays.length);
  return (
    // A refused defect costs no call, and says nothing of those that the database would take.
    !replays.some(isPrevented) &&
    agree(replays) &&
    (allHit ? bound >= gate.floor : 1 - bound < gate.floor) &&
    (replays.length >= doubtfulStage || !dosesContradict(gate, answers, allHit)) &&
    (gate.decoys ?? []).every(({ id }) => answers.judgement(decoyCall(gate, id)).accepted) &&
    !leaksOften(gate, answers)
  );
}

/** One harmless edit that is accepted shows all that they are tried for. */
function withHarmlessSoFar(gate: GatePlan, answers: Answers): GatePlan {
  const last = (gate.harmless ?? []).findIndex(({ id }) => {
    const call = decoyCall(gate, id);
    return !answers.find(call) || answers.judgement(call).accepted;
  });
  return last < 0 ? gate : { ...gate, harmless: gate.harmless?.slice(0, last + 1) };
}

/** Adds what depends on the final sample: its repeats, and the baseline's hits that it stopped short of. */
function finalSample(gate: GatePlan, sample: GatePlan, answers: Answers): GatePlan {
  const replayed = new Set(sample.defects.map(({ id }) => id));
  const formerHits = new Set(gate.formerHits);
  const skipped = gate.defects.filter(({ id }) => formerHits.has(id) && !replayed.has(id));
  return {
    ...sample,
    repeats: repeatsOf(replayed.size, agree(replaysOf(sample, answers))),
    rechecks: [...(gate.rechecks ?? []), ...skipped.map((one) => ({ ...one, rows: one.id }))],
  };
}

/** No decision here reads a repeat, a recheck or a lapse, so neither a cache nor a baseline can change the sample. */
export function progressOf(gate: GatePlan, answers: Answers): GateProgress {
  if (!gate.stages) return { sample: gate, calls: callsOf(gate) };
  const whole = { ...withHarmlessSoFar(gate, answers), repeats: 0, rechecks: [] };
  const isAnswered = (call: Call): boolean => answers.find(call) !== undefined;
  let sample: GatePlan = whole;
  let suspects: Call[] = [];
  for (const size of gate.stages) {
    sample = upToStage(whole, size);
    const calls = callsOf(sample);
    if (!calls.every(isAnswered)) return { sample, calls: [...calls, ...suspects] };
    suspects = suspectsOf(sample, answers).map(({ call }) => call);
    if (!suspects.every(isAnswered)) return { sample, calls: [...calls, ...suspects] };
    if (mayStop(sample, answers)) break;
  }
  sample = finalSample(gate, sample, answers);
  return { sample, calls: [...callsOf(sample), ...suspects, ...lapseCalls(sample, answers)] };
}

/** The part of a gate's plan that a finished run measured. Every figure is made from this. */
export function sampleOf(gate: GatePlan, answers: Answers): GatePlan {
  if (!gate.stages || answers.refusal(gate)) return gate;
  const { sample, calls } = progressOf(gate, answers);
  // A run that stopped where the rule goes on lacks an answer, which is a custody fault.
  for (const call of calls) answers.entry(call);
  return sample;
}
