import { GatespikeError } from "../base/errors.js";
import { jobsFrom, wholeNumber } from "../base/flags.js";
import { counted } from "../base/text.js";
import { loadConfig } from "../config/load.js";
import { Workspace } from "../corpus/workspace.js";
import { pairsOf, shardJobs } from "../plan/jobs.js";
import { planRun } from "../plan/plan.js";
import { Project } from "../plan/project.js";
import { withWorkers } from "../queue/remote-rig.js";
import type { Answers } from "../results/answers.js";
import type { Results } from "../results/schema.js";
import type { Progress } from "../run/progress.js";
import { requirePinned, subjectOf } from "../run/subject.js";
import { type SweepTerms, sweep } from "../run/sweep.js";
import { Cache } from "./cache.js";
import { cachedSweep } from "./cached-sweep.js";
import { OutputFolder } from "./folder.js";
import { Journal } from "./journal.js";
import { readKey } from "./keys.js";
import { keyWarning, refuseDataIn } from "./placement.js";
import { Stored } from "./read.js";
import { asBaseline } from "./record.js";
import { parseShard } from "./shards.js";
import { writeRun, writeShard } from "./write.js";

/** The flags as they were typed: a wrong one, too, must first clear the last run away. */
export interface RunRequest {
  config?: string;
  out: string;
  seed?: string;
  jobs?: string;
  gate?: string[];
  baseline?: string;
  sign?: string;
  resume?: boolean;
  shard?: string;
  cache?: string;
  queue?: string;
  /** Seconds. */
  queueWait?: string;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** A run into an output folder. A shard has no results. */
export async function storedRun(request: RunRequest): Promise<Results | undefined> {
  const workspace = new Workspace();
  const inputs = { "--baseline": request.baseline === undefined ? [] : [request.baseline] };
  // First of all, so that a run which fails leaves no old pass behind.
  const folder = new OutputFolder(request.out, { workspace: workspace.path, inputs });
  try {
    return await runInto(folder, workspace, request);
  } finally {
    workspace.remove();
    folder.release();
  }
}

async function runInto(folder: OutputFolder, workspace: Workspace, request: RunRequest): Promise<Results | undefined> {
  const { signal, onProgress } = request;
  const [jobs, waitMs] = [jobsFrom(request.jobs), 1000 * wholeNumber("--queue-wait", request.queueWait ?? "600")];
  const notify = (message: string): void => onProgress({ type: "notice", message });
  const shard = request.shard === undefined ? undefined : parseShard(request.shard);
  if (shard && request.baseline !== undefined) {
    throw new GatespikeError("invalid-argument", "a shard has no figures to compare. Give --baseline to `merge`.");
  }
  const key = request.sign === undefined ? undefined : readKey(request.sign, "private");
  const baseline = request.baseline === undefined ? undefined : asBaseline(Stored.run(request.baseline).record());
  const cache = request.cache === undefined ? undefined : new Cache(request.cache);

  const project = new Project(await loadConfig(request.config));
  refuseDataIn(folder.path, project);
  const warning = request.sign === undefined ? undefined : keyWarning(request.sign, project);
  if (warning) notify(warning);
  const planned = await planRun(project, { seed: request.seed, gates: request.gate, signal });
  const { plan } = planned;
  const subject = await subjectOf(planned);
  if (cache || request.resume) requirePinned(subject, cache ? "--cache" : "--resume");

  const journal = new Journal(folder, subject, request.resume ?? false);
  try {
    const { known } = journal;
    if (request.resume)
      notify(
        known.length > 0
          ? `Resuming after ${counted(known.length, "answer")}.`
          : "There is nothing to resume, so the run starts afresh.",
      );
    const only = shard && shardJobs(plan, shard);
    const terms: SweepTerms = {
      jobs,
      workspace,
      signal,
      onProgress,
      known,
      only,
      record: (entry) => journal.append(entry),
    };
    const sweepOn = (remote?: SweepTerms["remote"]): Promise<Answers> =>
      cache ? cachedSweep(planned, subject, cache, { ...terms, remote }) : sweep(planned, { ...terms, remote });
    const answers = await (request.queue === undefined
      ? sweepOn()
      : withWorkers(request.queue, plan, subject, { waitMs, signal, notify }, sweepOn));
    signal.throwIfAborted();
    const record = { subject, plan, answers, baseline };
    const results = shard ? undefined : writeRun(folder, record, key);
    if (shard) {
      writeShard(folder, record, shard, key);
      for (const pair of pairsOf(plan).filter((candidate) => answers.refusal(candidate))) {
        notify(`Validator ${pair.validator} failed its control on ${pair.corpus}: the merged run will be withheld.`);
      }
    }
    journal.remove();
    return results;
  } finally {
    journal.close();
  }
}
