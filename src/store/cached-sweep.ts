import { randomInt } from "node:crypto";
import { digestOfValue } from "../base/digest.js";
import { counted, thousands } from "../base/text.js";
import { type Job, jobKey, jobsOf, repeatJobs, replayJob } from "../plan/jobs.js";
import type { Planned } from "../plan/plan.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers, Entry, JobEntry } from "../results/answers.js";
import { differences, type Subject, subjectOf } from "../run/subject.js";
import { type SweepTerms, sweep } from "../run/sweep.js";
import { Cache } from "./cache.js";

/** The share of each gate's cached answers that is replayed all the same. */
const sampleShare = 0.05;

/** An error may be the machine's doing, and a repeat is there to be fresh. */
function isWorthKeeping(job: Job, entry: JobEntry | undefined): entry is JobEntry {
  return job.kind !== "again" && entry !== undefined && "judgement" in entry && entry.judgement.outcome !== "error";
}

// Not from the run's seed: each run then checks other answers, and the figures do not depend on which.
function withoutSample(entries: JobEntry[]): JobEntry[] {
  for (let left = Math.ceil(entries.length * sampleShare); left > 0; left--)
    entries.splice(randomInt(entries.length), 1);
  return entries;
}

function contradicts(gate: GatePlan, cached: ReadonlyMap<string, JobEntry>, answers: Answers): boolean {
  const outcomeOf = (entry?: JobEntry) => (entry && "judgement" in entry ? entry.judgement.outcome : undefined);
  const differ = (then: unknown, now: unknown): boolean =>
    !!then && !!now && digestOfValue(then) !== digestOfValue(now);
  return (
    jobsOf(gate).some((job) => differ(cached.get(jobKey(job)), answers.find(job))) ||
    repeatJobs(gate).some((job) =>
      differ(outcomeOf(cached.get(jobKey(replayJob(gate, job.id)))), outcomeOf(answers.find(job))),
    )
  );
}

/** A sweep that reuses cached answers, checks a sample of them, and starts over without them if one is wrong. */
export async function cachedSweep(
  planned: Planned,
  subject: Subject,
  cache: Cache,
  terms: SweepTerms,
): Promise<Answers> {
  const notify = (message: string): void => terms.onProgress?.({ type: "notice", message });
  const gates = planned.plan.gates.map((gate) => {
    const key = Cache.keyOf(gate, subject, planned.plan.redact);
    const entries = cache.read(key);
    if (!entries) notify(`Cache: the file for ${gate.id} is damaged, and is not used.`);
    const jobs = jobsOf(gate).filter((job) => terms.only?.has(jobKey(job)) ?? true);
    return { gate, key, jobs, cached: new Map((entries ?? []).map((entry) => [entry.job, entry])) };
  });
  const offered = gates.map(({ jobs, cached }) => jobs.flatMap((job) => cached.get(jobKey(job)) ?? []));
  const found = offered.flat().length;
  const reused = offered.flatMap(withoutSample);
  const fresh: Entry[] = [...(terms.known ?? [])];
  const record = (entry: Entry): void => {
    fresh.push(entry);
    terms.record?.(entry);
  };

  let answers = await sweep(planned, { ...terms, record, known: [...fresh, ...reused] });
  if (gates.some(({ gate, cached }) => contradicts(gate, cached, answers))) {
    notify(
      "Cache: an answer differs when it is replayed, so the cache is discarded. Does `inputs` list all that the validator reads?",
    );
    cache.discard();
    for (const { cached } of gates) cached.clear();
    answers = await sweep(planned, { ...terms, known: fresh });
  } else {
    const all = gates.reduce((sum, { jobs }) => sum + jobs.length, 0);
    notify(
      `Cache: reused ${thousands(reused.length)} of ${counted(all, "answer")}, and replayed ${thousands(found - reused.length)} more as a check.`,
    );
  }

  // A validator that was edited during the run gave some answers under another identity.
  if (differences(subject, await subjectOf(planned)).length > 0) return answers;
  for (const { gate, key, jobs, cached } of gates.filter(({ gate }) => !answers.refusal(gate))) {
    for (const job of jobs) {
      const entry = answers.find(job);
      if (isWorthKeeping(job, entry)) cached.set(entry.job, entry);
    }
    if (gate.defects.length > 0) cache.write(key, [...cached.values()]);
  }
  return answers;
}
