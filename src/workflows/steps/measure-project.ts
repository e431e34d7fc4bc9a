// The one pipeline from a project to its answers. `run` and the library's `measure` both take it.
import { hasCode } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import type { Workspace } from "../../data/workspace.js";
import { type ExecuteOptions, executePlan } from "../../execute/execute-plan.js";
import type { Progress } from "../../execute/progress.js";
import { type Shard, shardCalls } from "../../plan/calls.js";
import { type Fingerprint, fingerprintOf, requirePinned } from "../../plan/fingerprint.js";
import { type Planned, planRun, type Selection } from "../../plan/plan.js";
import type { Project } from "../../plan/project.js";
import type { Answers } from "../../results/answers.js";
import { type Baseline, formerHitsOf, planLapses } from "../../results/baseline/outcomes.js";
import type { RunRecord } from "../../results/run-record.js";
import type { Cache } from "../../store/cache.js";
import type { OutputFolder } from "../../store/folder.js";
import { Journal, removeJournal } from "../../store/journal.js";
import type { Loaded } from "../../validators/loaded.js";
import { corpusNotices } from "./corpus-notices.js";
import { RunValidators } from "./run-validators.js";

export interface MeasureRequest {
  jobs: number;
  workspace: Workspace;
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /** In the place of the configured seed. */
  seed?: string;
  /** Only the gates with these ids. */
  gates?: readonly string[];
  unchanged?: Selection["unchanged"];
  shard?: Shard;
  baseline?: Baseline;
  cache?: Cache;
  queue?: { address: string; waitMs: number };
  /** The folder in which answers are noted as they come, and whether to go on from those there. */
  journal?: { folder: OutputFolder; resume: boolean };
}

function notify({ onProgress }: MeasureRequest, message: string): void {
  onProgress?.({ type: "notice", message });
}

function openJournal(
  fingerprint: Fingerprint,
  validators: RunValidators,
  request: MeasureRequest,
): Journal | undefined {
  if (!request.journal) return undefined;
  const { folder, resume } = request.journal;
  if (resume) requirePinned(fingerprint, "--resume");
  const journal = new Journal(folder, fingerprint, resume, (id, files) =>
    validators.adopt(id, files),
  );
  if (journal.known.length > 0) {
    notify(request, `Resuming after ${counted(journal.known.length, "answer")}.`);
  } else if (resume) {
    notify(request, "There is nothing to resume, so the run starts afresh.");
  }
  return journal;
}

async function gatherAnswers(
  planned: Planned,
  fingerprint: Fingerprint,
  validators: RunValidators,
  journal: Journal | undefined,
  request: MeasureRequest,
): Promise<Answers> {
  const { jobs, workspace, signal, onProgress, shard, cache, queue } = request;
  const execute = async (remote?: ExecuteOptions["remote"]): Promise<Answers> => {
    const options: ExecuteOptions = {
      jobs,
      workspace,
      signal,
      onProgress,
      remote,
      known: journal?.known,
      only: shard && shardCalls(planned.plan, shard),
      record(entry) {
        for (const [id, files] of validators.loaded()) journal?.noteLoaded(id, files);
        journal?.append(entry);
      },
    };
    if (!cache) return executePlan(planned, options);
    const { answersWithCache } = await import("./cached-answers.js");
    return answersWithCache(planned, fingerprint, validators, cache, options);
  };
  if (!queue || planned.gates.size === 0) return execute();
  const waiting = {
    waitMs: queue.waitMs,
    signal,
    notify: (text: string) => notify(request, text),
    onLoaded: (id: string, files: Loaded) => validators.adoptFromWorker(id, files),
  };
  const { withWorkers } = await import("../../execute/queue/queue-executor.js");
  return withWorkers(queue.address, planned.plan, fingerprint, waiting, execute);
}

export async function measureProject(
  project: Project,
  request: MeasureRequest,
): Promise<RunRecord> {
  const { baseline } = request;
  const planned = await planRun(project, { ...request, formerHits: formerHitsOf(baseline) });
  for (const notice of await corpusNotices(planned)) notify(request, notice);
  const fingerprint = await fingerprintOf(planned);
  planLapses(planned.plan, fingerprint.corpora, baseline);
  if (request.cache) requirePinned(fingerprint, "--cache");
  const validators = await RunValidators.open(project, fingerprint);
  const journal = openJournal(fingerprint, validators, request);
  try {
    const answers = await gatherAnswers(planned, fingerprint, validators, journal, request);
    request.signal.throwIfAborted();
    return {
      fingerprint: await validators.confirm(fingerprint),
      plan: planned.plan,
      answers,
      baseline,
    };
  } catch (error) {
    // Nobody knows which of its answers the changed validator gave.
    if (request.journal && hasCode(error, "validator-changed"))
      removeJournal(request.journal.folder);
    throw error;
  } finally {
    journal?.close();
  }
}
