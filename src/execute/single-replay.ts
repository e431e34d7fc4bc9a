// Calls outside a plan: one look at the untouched corpus, or a control and then one defect.
import type { Expect } from "../config/schema.js";
import { Prevented } from "../data/change.js";
import type { Dataset } from "../data/dataset.js";
import { Workspace } from "../data/workspace.js";
import type { Defect } from "../plan/schema.js";
import type { ControlRefusal, Judgement } from "../results/answers.js";
import { controlRefusal } from "../results/control.js";
import type { SurveyExample } from "../survey/find-example.js";
import type { Verdict } from "../survey/judge.js";
import type { Answer, Validator } from "../validators/validator.js";
import { firstControlTimeoutMs, Job, timeoutAfter } from "./job.js";

/** The control and then one edit, with all that the validator printed. */
export interface SingleReplay {
  control: Answer;
  refusal?: ControlRefusal;
  /** With `prevented` no call was made, and this is the control's. */
  answer: Answer;
  /** The constraint by which the database refused the edit. */
  prevented?: string;
  /** Set when the validator had to run another way. */
  notice?: string;
  /** Where the spiked copy was left, and the command that checks it. */
  kept?: { path: string; command: string };
}

/** One defect put to today's validator. It has no judgement without an `expect`, or after a failed control. */
export interface Probe extends SingleReplay {
  gate: string;
  validator: string;
  defect: Defect;
  attributed: boolean;
  expect?: Expect;
  judgement?: Judgement;
  /** The stored run has hits for this gate, which shows that its validator reads the copy. */
  hasHits?: boolean;
}

/** An example of a survey, put to today's check. */
export interface ExampleReplay extends SingleReplay, SurveyExample {
  verdict: Verdict;
}

export interface SingleReplayOptions {
  signal: AbortSignal;
  /** A folder in which to leave the spiked copy. */
  keep?: string;
}

async function withJob<T>(
  dataset: Dataset,
  validator: Validator,
  use: (job: Job) => Promise<T>,
): Promise<T> {
  const workspace = new Workspace();
  try {
    const job = new Job(await workspace.sandbox(dataset), validator);
    return await use(job).finally(() => job.close());
  } finally {
    workspace.remove();
  }
}

/** What a validator says of a private copy with no edit. */
export function callOnce(
  dataset: Dataset,
  validator: Validator,
  signal: AbortSignal,
): Promise<Answer> {
  const options = { signal, timeoutMs: firstControlTimeoutMs };
  return withJob(dataset, validator, (job) => job.call(undefined, options));
}

export function replaySingly(
  dataset: Dataset,
  validator: Validator,
  edit: unknown,
  options: SingleReplayOptions,
): Promise<SingleReplay> {
  return withJob(dataset, validator, async (job) => {
    const call = { signal: options.signal, keepPrinted: true };
    const started = performance.now();
    const control = await job.control(undefined, { ...call, timeoutMs: firstControlTimeoutMs });
    const timeoutMs = timeoutAfter(performance.now() - started);
    const refusal = controlRefusal(control, "first", false);
    if (refusal && validator.fallback) {
      const other = await replaySingly(dataset, validator.fallback.validator, edit, options);
      return other.refusal ? other : { ...other, notice: validator.fallback.notice };
    }

    // Afresh, so that nothing the control left in the process can answer for the defect.
    const answer = await job.callAfresh(edit, { ...call, timeoutMs }).catch((error: unknown) => {
      if (error instanceof Prevented) return error;
      throw error;
    });
    if (answer instanceof Prevented)
      return { control, refusal, answer: control, prevented: answer.constraint };
    if (options.keep === undefined) return { control, refusal, answer };
    await job.sandbox.apply(edit);
    const path = await job.sandbox.saveTo(options.keep);
    const command = validator.byHand(path, job.sandbox.savedVariables);
    return { control, refusal, answer, kept: { path, command } };
  });
}
