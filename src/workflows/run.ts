// `gatespike run`: lock the output folder, measure, and store the run or the shard.
import { Workspace } from "../data/workspace.js";
import type { Progress } from "../execute/progress.js";
import { pairsOf } from "../plan/calls.js";
import { asBaseline, type RunRecord } from "../results/run-record.js";
import type { Results } from "../results/schema.js";
import { Cache } from "../store/cache.js";
import { OutputFolder } from "../store/folder.js";
import { removeJournal } from "../store/journal.js";
import { Stored } from "../store/read.js";
import { writeShard } from "../store/write.js";
import { baselineAt, openProject, signingKeyAt } from "./steps/inputs.js";
import { measureProject } from "./steps/measure-project.js";
import { keyWarning } from "./steps/placement.js";
import { checkRunFlags, type RunFlags } from "./steps/run-flags.js";
import { storeRun } from "./steps/store-run.js";
import { unchangedGates } from "./steps/unchanged-gates.js";

export interface RunRequest extends RunFlags {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** A shard has no results. */
export async function run(request: RunRequest): Promise<Results | undefined> {
  const workspace = new Workspace();
  const given = (path: string | undefined): string[] => (path === undefined ? [] : [path]);
  const inputs = { "--baseline": given(request.baseline), "--changed": given(request.changed) };
  // First of all, so that a run which fails leaves no old pass behind.
  const folder = new OutputFolder(request.out, { workspace: workspace.path, inputs });
  try {
    return await runInto(folder, workspace, request);
  } finally {
    workspace.remove();
    folder.release();
  }
}

async function runInto(
  folder: OutputFolder,
  workspace: Workspace,
  request: RunRequest,
): Promise<Results | undefined> {
  const { signal, onProgress } = request;
  const notify = (message: string): void => onProgress({ type: "notice", message });
  const flags = checkRunFlags(request);
  const key = signingKeyAt(request.sign);
  const earlier = request.changed === undefined ? undefined : Stored.run(request.changed);
  const baseline = earlier ? asBaseline(earlier.record()) : baselineAt(request.baseline);
  const cache = request.cache === undefined ? undefined : new Cache(request.cache);

  const project = await openProject(request.config, request.signal);
  const warning = keyWarning(request.sign, project);
  if (warning) notify(warning);

  const unchanged =
    earlier && (await unchangedGates(project, earlier, { seed: flags.seed, signal }));
  const journal = { folder, resume: request.resume ?? false };
  const record = await measureProject(project, {
    ...flags,
    unchanged,
    baseline,
    cache,
    journal,
    workspace,
    signal,
    onProgress,
  });

  let results: Results | undefined;
  if (flags.shard) {
    writeShard(folder, record, flags.shard, key);
    for (const notice of failedControls(record)) notify(notice);
  } else {
    results = storeRun(folder, record, { key });
  }
  removeJournal(folder);
  return results;
}

/** A shard has no report in which to say so. */
function failedControls({ plan, answers }: RunRecord): string[] {
  return pairsOf(plan)
    .filter((pair) => answers.refusal(pair))
    .map(
      ({ validator, corpus }) =>
        `Validator ${validator} failed its control on ${corpus}: the merged run will be withheld.`,
    );
}
