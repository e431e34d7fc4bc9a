import { setMaxListeners } from "node:events";
import pLimit, { type LimitFunction } from "p-limit";
import { GatespikeError } from "../base/errors.js";
import type { FileEdit } from "../corpus/change.js";
import type { Workspace } from "../corpus/workspace.js";
import type { Job, Pair } from "../plan/jobs.js";
import type { Planned } from "../plan/plan.js";
import { type ControlRefusal, firstRefusal, type JobEntry } from "../results/answers.js";
import { controlRefusal } from "../results/control.js";
import type { Validator } from "../validators/validator.js";
import { answerJob } from "./job.js";
import { firstControlTimeoutMs, Lane, timeoutAfter } from "./lane.js";

/** Where the calls of one validator on one corpus are made. Its answers count only between two controls that pass. */
export interface Rig {
  controlFirst(): Promise<ControlRefusal | undefined>;
  /** A rig that runs controls as it goes may stop with a refusal. */
  answer(jobs: readonly Job[], record: (entry: JobEntry) => void): Promise<ControlRefusal | undefined>;
  controlLast(): Promise<ControlRefusal | undefined>;
  close(): Promise<void>;
}

export interface RigTerms {
  /** Calls at once. */
  lanes: number;
  workspace: Workspace;
  signal?: AbortSignal;
  notify(message: string): void;
}

/** A rig on this machine. Every lane runs both controls, so that no answer depends on the number of jobs. */
export class LocalRig implements Rig {
  readonly #stop = new AbortController();
  readonly #limit: LimitFunction;
  readonly #abort = (): void => this.#stop.abort(this.terms.signal?.reason);
  #lanes: Lane[] = [];
  #idle: Lane[] = [];
  #timeoutMs = firstControlTimeoutMs;

  constructor(
    private readonly planned: Planned,
    private readonly pair: Pair,
    private readonly terms: RigTerms,
  ) {
    this.#limit = pLimit(terms.lanes);
    setMaxListeners(0, this.#stop.signal);
    terms.signal?.throwIfAborted();
    terms.signal?.addEventListener("abort", this.#abort);
  }

  async controlFirst(): Promise<ControlRefusal | undefined> {
    const validator = await this.planned.project.validator(this.pair.validator);
    let refusals = await this.#start(validator);
    if (firstRefusal(refusals) && validator.fallback) {
      refusals = await this.#start(validator.fallback.validator);
      if (!firstRefusal(refusals)) this.terms.notify(validator.fallback.notice);
    }
    if (firstRefusal(refusals) && refusals.includes(undefined)) {
      const remedy = "If its calls share a file or a database, try --jobs 1.";
      this.terms.notify(`Validator ${validator.id} passed the control in one job and not in another. ${remedy}`);
    }
    return firstRefusal(refusals);
  }

  async answer(jobs: readonly Job[], record: (entry: JobEntry) => void): Promise<undefined> {
    await this.#all(
      jobs.map((job) => this.#limit(() => this.#stopOnFault(async () => record(await this.#answer(job))))),
    );
  }

  // With no edit, so that a copy which was not restored shows too.
  async controlLast(): Promise<ControlRefusal | undefined> {
    return firstRefusal(await this.#control([], "last"));
  }

  async close(): Promise<void> {
    this.terms.signal?.removeEventListener("abort", this.#abort);
    await this.#closeLanes();
  }

  async #start(validator: Validator): Promise<(ControlRefusal | undefined)[]> {
    await this.#closeLanes();
    const corpus = await this.planned.project.corpus(this.pair.corpus);
    this.#lanes = Array.from(
      { length: this.terms.lanes },
      () => new Lane(this.terms.workspace.sandbox(corpus), validator),
    );
    this.#idle = [...this.#lanes];
    // Each target file gets an edit of no bytes, to go through the same write as in a replay.
    const files = new Set(this.pair.gates.flatMap((gate) => gate.documents ?? gate.file));
    const nothing = [{ start: 0, end: 0, bytes: new Uint8Array() }];
    const started = performance.now();
    this.#timeoutMs = firstControlTimeoutMs;
    const refusals = await this.#control(
      [...files].map((file) => ({ file, splices: nothing })),
      "first",
    );
    this.#timeoutMs = timeoutAfter(performance.now() - started);
    return refusals;
  }

  #control(edits: FileEdit[], when: "first" | "last"): Promise<(ControlRefusal | undefined)[]> {
    const terms = { timeoutMs: this.#timeoutMs, signal: this.#stop.signal };
    const control = async (lane: Lane) => controlRefusal(await lane.call(edits, terms), when, this.planned.plan.redact);
    return this.#all(this.#lanes.map((lane) => this.#stopOnFault(() => control(lane))));
  }

  async #answer(job: Job): Promise<JobEntry> {
    const gate = this.planned.gates.get(job.gate);
    const lane = this.#idle.pop();
    if (!gate || !lane) throw new GatespikeError("unknown-job", `gate "${job.gate}" is not part of this run.`);
    const terms = { timeoutMs: this.#timeoutMs, signal: this.#stop.signal };
    try {
      return await answerJob(gate, job, this.planned.plan.redact, (edits) =>
        job.kind === "again" ? lane.callAfresh(edits, terms) : lane.call(edits, terms),
      );
    } finally {
      this.#idle.push(lane);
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

  /** Waits for every call to end before it throws, so that no process is left in a sandbox that is being removed. */
  async #all<T>(steps: Promise<T>[]): Promise<T[]> {
    const results = await Promise.all(steps);
    this.#stop.signal.throwIfAborted();
    return results;
  }

  async #closeLanes(): Promise<void> {
    await Promise.all(this.#lanes.splice(0).map((lane) => lane.close()));
  }
}
