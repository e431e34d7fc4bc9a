// The library's `measure`: a run with no output folder.
import { availableParallelism } from "node:os";
import { GatespikeError } from "../base/errors.js";
import { checkConfig } from "../config/load.js";
import type { Config, ConfigInput } from "../config/schema.js";
import { Workspace } from "../data/workspace.js";
import type { Progress } from "../execute/progress.js";
import { projectFrom } from "../init/derive/open.js";
import { type Measurement, measurementOf } from "../results/measurement.js";
import { resultsAt } from "../results/run-record.js";
import { measureProject } from "./steps/measure-project.js";

export interface MeasureOptions {
  /** Validator calls at once. The default is the number of cores. */
  jobs?: number;
  /** Ends the validators, removes the sandboxes, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Measures every gate of a configuration. It writes no report. */
export async function measure(
  config: Config | ConfigInput,
  options: MeasureOptions = {},
): Promise<Measurement> {
  const {
    jobs = availableParallelism(),
    signal = new AbortController().signal,
    onProgress,
  } = options;
  if (!Number.isInteger(jobs) || jobs < 1) {
    throw new GatespikeError(
      "invalid-argument",
      `\`jobs\` must be a whole number of 1 or more, not ${jobs}.`,
    );
  }
  const project = await projectFrom(checkConfig(config), signal);
  const workspace = new Workspace();
  try {
    const record = await measureProject(project, { jobs, workspace, signal, onProgress });
    return measurementOf(resultsAt(record, new Date()).report);
  } finally {
    workspace.remove();
    await project.close();
  }
}
