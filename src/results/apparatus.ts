import { counted } from "../base/text.js";
import { type Job, jobsOf, repeatJobs, replayJob, unreadJob } from "../plan/jobs.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { isSilent } from "./outcome.js";
import type { Finding } from "./schema.js";

/** Whether every replay and dosed run among these jobs was silent, so that the file may never have been read. */
export function wasSilentThroughout(jobs: readonly Job[], answers: Answers): boolean {
  const entries = jobs.filter(({ kind }) => kind === "replay" || kind === "dose").map((job) => answers.entry(job));
  return entries.length > 0 && entries.every((entry) => "unrealisable" in entry || isSilent(entry.judgement));
}

export function corpusNotRead(gate: GatePlan, answers: Answers): Finding | undefined {
  if (!wasSilentThroughout(jobsOf(gate), answers) || !isSilent(answers.judgement(unreadJob(gate)))) return undefined;
  return {
    code: "corpus-not-read",
    blocking: true,
    message:
      `The validator said nothing even with ${gate.file} deleted, so it may not read the copy at all. ` +
      'If the data path is written into it, use `path: .` with `cwd: "{corpus}"`.',
  };
}

export function hiddenState(gate: GatePlan, answers: Answers): Finding | undefined {
  const repeats = repeatJobs(gate);
  const changed = repeats.filter(
    (job) => answers.judgement(job).outcome !== answers.judgement(replayJob(gate, job.id)).outcome,
  );
  if (changed.length === 0) return undefined;
  return {
    code: "hidden-state",
    blocking: true,
    message:
      `${changed.length} of ${counted(repeats.length, "defect")} had another outcome in a fresh process ` +
      `(${changed.map(({ id }) => id).join(", ")}). The validator keeps state, or samples at random: ` +
      "its answers do not follow from the data alone.",
  };
}
