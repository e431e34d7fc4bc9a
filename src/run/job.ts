import { GatespikeError } from "../base/errors.js";
import type { FileEdit } from "../corpus/change.js";
import type { PlannedGate } from "../plan/gate.js";
import { type Job, jobKey } from "../plan/jobs.js";
import type { Spike } from "../plan/spiker.js";
import type { JobEntry, Judgement } from "../results/answers.js";
import { judge, matcher } from "../results/outcome.js";
import type { Answer } from "../validators/validator.js";

function spikeFor({ plan, spiker, drawn, decoys }: PlannedGate, job: Job): Spike | { unrealisable: string } {
  if (job.kind === "unread") {
    return { edits: spiker.opened.files.map((file) => ({ file, deleted: true })), places: () => [] };
  }
  if (job.kind === "dose") {
    const arm = plan.arms.find(({ instances }) => instances.some(({ seed }) => seed === job.id));
    if (arm) return spiker.dose(job.id, arm.count);
  }
  const decoy = decoys.get(job.id);
  if (job.kind === "decoy" && decoy) return decoy.spiker.spike(decoy);
  const defect = drawn.get(job.id);
  if (defect) return spiker.spike(defect);
  throw new GatespikeError("unknown-job", `gate "${job.gate}" has no ${job.kind} ${job.id} in this plan.`);
}

/** What is worth keeping of a judgement. Only a replay's or a decoy's blockers are ever shown. */
function kept(judgement: Judgement, job: Job, redact: boolean): Judgement {
  const { detail, moreBlockers, ...core } = judgement;
  if (job.kind !== "replay" && job.kind !== "decoy") return { ...core, blockers: [] };
  if (!redact) return judgement;
  return { ...core, moreBlockers, blockers: core.blockers.map(({ message: _message, ...rest }) => rest) };
}

/** Makes a job's edits, has them put to the validator, and judges the answer. */
export function answerJob(
  gate: PlannedGate,
  job: Job,
  redact: boolean,
  call: (edits: FileEdit[]) => Promise<Answer>,
): Promise<JobEntry> {
  const spike = spikeFor(gate, job);
  if ("unrealisable" in spike) {
    // A corruptor's reason may quote a cell.
    const unrealisable = redact ? "they would undo or overlap each other" : spike.unrealisable;
    return Promise.resolve({ job: jobKey(job), unrealisable });
  }
  // Not async, which would hold on to the edits until the answer comes.
  const matches = matcher(gate.expect, spike.places);
  return call(spike.edits).then((answer) => ({
    job: jobKey(job),
    judgement: kept(judge(answer, matches), job, redact),
  }));
}
