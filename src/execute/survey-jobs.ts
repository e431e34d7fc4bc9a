// The jobs of a survey. Each puts one copy to every validator of its corpus.
import type { Dataset } from "../data/dataset.js";
import type { Workspace } from "../data/workspace.js";
import { controlRefusal } from "../results/control.js";
import type { Said } from "../survey/ledger.js";
import type { Answer, Validator } from "../validators/validator.js";
import { type CallOptions, firstControlTimeoutMs, Job, timeoutAfter } from "./job.js";

/** A validator, with the corpus that it is asked about. */
export interface Check {
  id: string;
  corpus: string;
  dataset: Dataset;
  validator: Validator;
}

/** The check did not accept the data as it is, or its answers cannot be trusted. */
export interface FailedControl {
  validator: string;
  message: string;
  answer: Answer;
}

interface Started {
  /** One for each job that has needed it. The first made the control. */
  jobs: (Job | undefined)[];
  callMs: number;
  timeoutMs: number;
  tests: string[];
  exitCodes: Set<number>;
}

/** A script that only exits with 1 has rejected the data, although it gave no reason. */
export function withSilentRejection(answer: Answer, validator: Validator): Answer {
  const isSilent =
    validator.learnsNoise && "error" in answer && answer.error === "unreadable-output";
  if (!isSilent) return answer;
  return { rejected: true, blockers: [{ code: "rejected" }], printed: answer.printed };
}

/** The second shows what is noise, and how long a call takes once its process is warm. */
export const firstControls = 2;

const failures = {
  first: "The check does not pass on the untouched data, so nothing can be learnt from a defect.",
  last: "The check accepted the untouched data at the start, and not at the end: something carried over between calls.",
};

function failure(check: Check, answer: Answer, when: "first" | "last"): FailedControl | undefined {
  if (!controlRefusal(answer, when, false)) return undefined;
  return { validator: check.id, message: failures[when], answer };
}

export class SurveyJobs {
  /** Controls among them. It does not depend on the number of jobs. */
  calls = 0;
  readonly #started = new Map<Check, Started>();

  constructor(
    readonly checks: readonly Check[],
    private readonly workspace: Workspace,
    private readonly signal: AbortSignal,
    private readonly notify: (message: string) => void,
  ) {}

  of(corpus: string): Check[] {
    return this.checks.filter((check) => check.corpus === corpus);
  }

  learnt(check: Check): Pick<Started, "callMs" | "tests" | "exitCodes"> {
    return this.#started.get(check) as Started;
  }

  async controlFirst(): Promise<FailedControl | undefined> {
    for (const check of this.checks) {
      let failed = await this.#start(check, check.validator);
      const { fallback } = check.validator;
      if (failed && fallback) {
        await this.#started.get(check)?.jobs[0]?.close();
        failed = await this.#start(check, fallback.validator);
        if (!failed) this.notify(fallback.notice);
      }
      if (failed) return failed;
    }
    return undefined;
  }

  async ask(job: number, corpus: string, edit: unknown): Promise<Said> {
    const said = [];
    for (const check of this.of(corpus)) {
      const { printed, ...answer } = withSilentRejection(
        await this.#call(check, job, edit),
        check.validator,
      );
      const code = Number(/\d+$/.exec(printed?.exit ?? "")?.[0]);
      if ("rejected" in answer && answer.rejected && code) this.learnt(check).exitCodes.add(code);
      said.push({ validator: check.id, answer });
    }
    return said;
  }

  async controlLast(): Promise<FailedControl | undefined> {
    for (const check of this.checks) {
      const started = this.#started.get(check) as Started;
      // Each job has a warm process of its own, in which something may have carried over.
      const jobs = check.validator.keepsState ? started.jobs : started.jobs.slice(0, 1);
      this.calls++;
      for (const job of jobs.filter((one) => one !== undefined)) {
        const failed = failure(check, await job.call(undefined, this.#options(started)), "last");
        if (failed) return failed;
      }
    }
    return undefined;
  }

  async close(): Promise<void> {
    const jobs = [...this.#started.values()].flatMap((started) => started.jobs);
    await Promise.all(jobs.map((job) => job?.close()));
  }

  async #start(check: Check, validator: Validator): Promise<FailedControl | undefined> {
    const job = new Job(await this.workspace.sandbox(check.dataset), validator);
    const started: Started = {
      jobs: [job],
      callMs: 0,
      timeoutMs: firstControlTimeoutMs,
      tests: [],
      exitCodes: new Set(),
    };
    this.#started.set(check, started);
    // The copy is made first, so that its time is not taken for the check's.
    await job.sandbox.apply();
    const begun = performance.now();
    let answer = await job.control(undefined, this.#options(started));
    const firstMs = performance.now() - begun;
    // A control that learns the noise has run twice already.
    const runsAgain = !validator.learnsNoise && !controlRefusal(answer, "first", false);
    if (runsAgain) answer = await job.call(undefined, this.#options(started));
    this.calls += firstControls;
    started.callMs = runsAgain ? performance.now() - begun - firstMs : firstMs / firstControls;
    started.timeoutMs = timeoutAfter(firstMs);
    started.tests = answer.tests ?? [];
    return failure(check, answer, "first");
  }

  async #call(check: Check, at: number, edit: unknown): Promise<Answer> {
    const started = this.#started.get(check) as Started;
    const first = started.jobs[0] as Job;
    const job = started.jobs[at] ?? first.sibling(await this.workspace.sandbox(check.dataset));
    started.jobs[at] = job;
    const answer = await job.call(edit, this.#options(started));
    this.calls++;
    return answer;
  }

  #options({ timeoutMs }: Started): CallOptions {
    return { timeoutMs, signal: this.signal, keepPrinted: true };
  }
}
