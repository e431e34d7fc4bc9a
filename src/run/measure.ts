import { availableParallelism } from "node:os";
import { GatespikeError } from "../base/errors.js";
import { checkConfig } from "../config/load.js";
import type { Config, ConfigInput } from "../config/schema.js";
import { Workspace } from "../corpus/workspace.js";
import { planRun } from "../plan/plan.js";
import { Project } from "../plan/project.js";
import { type Measurement, measurementOf } from "../results/measurement.js";
import { resultsOf } from "../results/results.js";
import { dateOf } from "../results/waiver.js";
import type { Progress } from "./progress.js";
import { sweep } from "./sweep.js";

export interface MeasureOptions {
  /** Validator calls at once. The default is the number of cores. */
  jobs?: number;
  /** Ends the validators, removes the sandboxes, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Measures every gate of a configuration. It writes no report. */
export async function measure(config: Config | ConfigInput, options: MeasureOptions = {}): Promise<Measurement> {
  const { jobs = availableParallelism(), signal, onProgress } = options;
  if (!Number.isInteger(jobs) || jobs < 1) {
    throw new GatespikeError("invalid-argument", `\`jobs\` must be a whole number of 1 or more, not ${jobs}.`);
  }
  const planned = await planRun(new Project(checkConfig(config)), { signal });
  const workspace = new Workspace();
  try {
    const answers = await sweep(planned, { jobs, workspace, signal, onProgress });
    return measurementOf(resultsOf(planned.plan, answers, { today: dateOf(new Date()) }).report);
  } finally {
    workspace.remove();
  }
}
