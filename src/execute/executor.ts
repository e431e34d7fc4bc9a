// Makes the calls of one validator on one corpus, between the two controls that vouch for them.
import { setMaxListeners } from "node:events";
import pLimit, { type LimitFunction } from "p-limit";
import { GatespikeError } from "../base/errors.js";
import type { Dataset } from "../data/dataset.js";
import type { Workspace } from "../data/workspace.js";
import type { Call, Pair } from "../plan/calls.js";
import type { Planned } from "../plan/plan.js";
import { type CallEntry, type ControlRefusal, firstRefusal } from "../results/answers.js";
import { controlRefusal } from "../results/control.js";
import type { Validator } from "../validators/validator.js";
import { answerCall } from "./call.js";
import { type CallOptions, firstControlTimeoutMs, Job, timeoutAfter } from "./job.js";
import { SharedAnswers } from "./shared-answers.js";

/** Its answers count only between two controls that pass. */
export interface Executor {
  controlFirst(): Promise<ControlRefusal | undefined>;
  /** An executor that runs controls as it goes may stop with a refusal. */
  answer(
    calls: readonly Call[],
    record: (entry: CallEntry) => void,
  ): Promise<ControlRefusal | undefined>;
  controlLast(): Promise<ControlRefusal | undefined>;
  close(): Promise<void>;
}

export interface ExecutorOptions {
  /** Calls at once. */
  jobs: number;
  workspace: Workspace;
  signal?: AbortSignal;
  notify(message: string): void;
}

/** What is called, and what it gets copies of. */
export interface Subject {
  validator: Validator;
  copies: Pick<Dataset, "sandbox">;
}

/** On this machine. Every job runs both controls, so that no answer depends on the number of jobs. */
export class LocalExecutor implements Executor {
  readonly #stop = new AbortController();
  readonly #limit: LimitFunction;
  readonly #abort = (): void => this.#stop.abort(this.options.signal?.reason);
  readonly #jobs: Job[] = [];
  readonly #shared = new SharedAnswers();
  #idle: Job[] = [];
  #timeoutMs = firstControlTimeoutMs;

  constructor(
    private readonly planned: Planned,
    private readonly pair: Pair,
    private readonly options: ExecutorOptions,
    private readonly subject = async (): Promise<Subject> => ({
      validator: await planned.project.validator(pair.validator),
      copies: await planned.project.dataset(pair.corpus),
    }),
  ) {
    this.#limit = pLimit(options.jobs);
    setMaxListeners(0, this.#stop.signal);
    options.signal?.throwIfAborted();
    options.signal?.addEventListener("abort", this.#abort);
  }

  async controlFirst(): Promise<ControlRefusal | undefined> {
    const { validator, copies } = await this.subject();
    let refusals = await this.#start({ validator, copies });
    if (firstRefusal(refusals) && validator.fallback) {
      refusals = await this.#start({ validator: validator.fallback.validator, copies });
      if (!firstRefusal(refusals)) this.options.notify(validator.fallback.notice);
    }
    if (firstRefusal(refusals) && refusals.includes(undefined)) {
      const remedy = "If its calls share a file or a database, try --jobs 1.";
      this.options.notify(
        `Validator ${validator.id} passed the control in one job and not in another. ${remedy}`,
      );
    }
    return firstRefusal(refusals);
  }

  async answer(calls: readonly Call[], record: (entry: CallEntry) => void): Promise<undefined> {
    const answerOne = (call: Call): Promise<void> =>
      this.#stopOnFault(async () => record(await this.#answer(call)));
    await this.#all(calls.map((call) => this.#limit(answerOne, call)));
  }

  // With no edit, so that a copy which was not restored shows too.
  async controlLast(): Promise<ControlRefusal | undefined> {
    return firstRefusal(await this.#control(undefined, "last"));
  }

  async close(): Promise<void> {
    this.options.signal?.removeEventListener("abort", this.#abort);
    await this.#closeJobs();
  }

  async #start({ validator, copies }: Subject): Promise<(ControlRefusal | undefined)[]> {
    await this.#closeJobs();
    const dataset = await this.planned.project.dataset(this.pair.corpus);
    while (this.#jobs.length < this.options.jobs) {
      this.#jobs.push(new Job(await this.options.workspace.sandbox(copies), validator));
    }
    this.#idle = [...this.#jobs];
    const targets = new Set(this.pair.gates.flatMap((gate) => gate.documents ?? gate.file));
    const started = performance.now();
    this.#timeoutMs = firstControlTimeoutMs;
    const refusals = await this.#control(dataset.controlEdit(targets), "first");
    this.#timeoutMs = timeoutAfter(performance.now() - started);
    return refusals;
  }

  #callOptions(): CallOptions {
    return { timeoutMs: this.#timeoutMs, signal: this.#stop.signal };
  }

  #control(edit: unknown, when: "first" | "last"): Promise<(ControlRefusal | undefined)[]> {
    const control = async (job: Job): Promise<ControlRefusal | undefined> => {
      const options = this.#callOptions();
      const answer = await (when === "first"
        ? job.control(edit, options)
        : job.call(edit, options));
      return controlRefusal(answer, when, this.planned.plan.redact);
    };
    return this.#all(this.#jobs.map((job) => this.#stopOnFault(() => control(job))));
  }

  async #answer(call: Call): Promise<CallEntry> {
    const gate = this.planned.gates.get(call.gate);
    const job = this.#idle.pop();
    if (!gate || !job) {
      throw new GatespikeError("unknown-job", `gate "${call.gate}" is not part of this run.`);
    }
    const options = this.#callOptions();
    try {
      return await answerCall(gate, call, this.planned.plan.redact, (edit) =>
        this.#shared.get(gate, call, () =>
          call.kind === "again" ? job.callAfresh(edit, options) : job.call(edit, options),
        ),
      );
    } finally {
      this.#idle.push(job);
    }
  }

  async #stopOnFault<T>(step: () => Promise<T>): Promise<T | undefined> {
    try {
      return this.#stop.signal.aborted ? undefined : await step();
    } catch (error) {
      this.#stop.abort(error);
      return undefined;
    }
  }

  /** Waits for every call before it throws, so that no process is left in a sandbox that is removed. */
  async #all<T>(steps: Promise<T>[]): Promise<T[]> {
    const results = await Promise.all(steps);
    this.#stop.signal.throwIfAborted();
    return results;
  }

  async #closeJobs(): Promise<void> {
    await Promise.all(this.#jobs.splice(0).map((job) => job.close()));
  }
}
