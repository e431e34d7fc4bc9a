// Executes a plan with the help of cached answers.
import { randomInt } from "node:crypto";
import { digestOfValue } from "../../base/digest.js";
import { counted, thousands } from "../../base/text.js";
import { type ExecuteOptions, executePlan } from "../../execute/execute-plan.js";
import { type Call, callKey, replayCall } from "../../plan/calls.js";
import { differences, type Fingerprint, fingerprintOf } from "../../plan/fingerprint.js";
import type { Planned } from "../../plan/plan.js";
import type { GatePlan } from "../../plan/schema.js";
import { Answers, type CallEntry, type Entry } from "../../results/answers.js";
import { callsSoFar } from "../../results/next-calls.js";
import { Cache } from "../../store/cache.js";
import type { RunValidators } from "./run-validators.js";

/** The share of each gate's cached answers that is replayed all the same. */
const sampleShare = 0.05;

/** An error may be the machine's doing, and a repeat is there to be fresh. */
function isWorthKeeping(call: Call, entry: CallEntry | undefined): entry is CallEntry {
  return (
    call.kind !== "again" &&
    entry !== undefined &&
    "judgement" in entry &&
    entry.judgement.outcome !== "error"
  );
}

// Not from the run's seed: each run then checks other answers, and the figures do not depend on which.
function sampleToCheck(keys: string[]): string[] {
  const length = Math.ceil(keys.length * sampleShare);
  return Array.from({ length }, () => keys.splice(randomInt(keys.length), 1)).flat();
}

function contradicts(
  gate: GatePlan,
  calls: readonly Call[],
  cached: ReadonlyMap<string, CallEntry>,
  answers: Answers,
): boolean {
  const outcomeOf = (entry?: CallEntry) =>
    entry && "judgement" in entry ? entry.judgement.outcome : undefined;
  const differ = (then: unknown, now: unknown): boolean =>
    !!then && !!now && digestOfValue(then) !== digestOfValue(now);
  return (
    calls.some((call) => differ(cached.get(callKey(call)), answers.find(call))) ||
    calls
      .filter(({ kind }) => kind === "again")
      .some((call) =>
        differ(
          outcomeOf(cached.get(callKey(replayCall(gate, call.id)))),
          outcomeOf(answers.find(call)),
        ),
      )
  );
}

/** An execution that reuses cached answers, checks a sample of them, and starts over without them if one is wrong. */
export async function answersWithCache(
  planned: Planned,
  fingerprint: Fingerprint,
  validators: RunValidators,
  cache: Cache,
  options: ExecuteOptions,
): Promise<Answers> {
  const notify = (message: string): void => options.onProgress?.({ type: "notice", message });
  const open = async (gate: GatePlan) => {
    const { watch } = await planned.project.validator(gate.validator);
    const key = Cache.keyOf(gate, fingerprint, planned.plan.redact);
    const stored = cache.read(key);
    if (!stored) notify(`Cache: the file for ${gate.id} is damaged, and is not used.`);
    const entries = stored && watch.adopt(stored.loaded).length === 0 ? stored.entries : [];
    return {
      gate,
      key,
      watch,
      cached: new Map(entries.map((entry) => [entry.job, entry])),
    };
  };
  const gates = await Promise.all(planned.plan.gates.map(open));
  const stored = new Answers(gates.flatMap(({ cached }) => [...cached.values()]));
  const checked = new Set(
    gates.flatMap(({ gate }) => {
      const calls = callsSoFar(gate, stored, options.only).filter((call) => stored.find(call));
      return sampleToCheck(calls.map(callKey));
    }),
  );
  let reused = 0;
  const reuse = (call: Call): CallEntry | undefined => {
    const entry = checked.has(callKey(call)) ? undefined : stored.find(call);
    if (entry) reused++;
    return entry;
  };
  const fresh: Entry[] = [...(options.known ?? [])];
  const record = (entry: Entry): void => {
    fresh.push(entry);
    options.record?.(entry);
  };

  let answers = await executePlan(planned, { ...options, record, cached: reuse });
  const callsOf = (gate: GatePlan): Call[] => callsSoFar(gate, answers, options.only);
  if (gates.some(({ gate, cached }) => contradicts(gate, callsOf(gate), cached, answers))) {
    notify(
      "Cache: an answer differs when it is replayed, so the cache is discarded. Does `inputs` list all that the validator reads?",
    );
    cache.discard();
    for (const { cached } of gates) cached.clear();
    answers = await executePlan(planned, { ...options, known: fresh });
  } else {
    const all = gates.reduce((sum, { gate }) => sum + callsOf(gate).length, 0);
    notify(
      `Cache: reused ${thousands(reused)} of ${counted(all, "answer")}, and replayed ${thousands(checked.size)} more as a check.`,
    );
  }

  // A validator that was edited or upgraded during the run gave some answers under another identity.
  if (differences(fingerprint, await fingerprintOf(planned)).length > 0) return answers;
  await validators.requireUnchanged();
  for (const { gate, key, watch, cached } of gates.filter(({ gate }) => !answers.refusal(gate))) {
    for (const call of callsOf(gate)) {
      const entry = answers.find(call);
      if (isWorthKeeping(call, entry)) cached.set(entry.job, entry);
    }
    if (gate.defects.length > 0)
      cache.write(key, { loaded: watch.loaded() ?? {}, entries: [...cached.values()] });
  }
  return answers;
}
