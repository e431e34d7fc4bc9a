import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { GatespikeError, messageOf } from "../base/errors.js";
import { loadConfig } from "../config/load.js";
import { Workspace } from "../corpus/workspace.js";
import { planRun } from "../plan/plan.js";
import { Project } from "../plan/project.js";
import { differences, subjectOf } from "../run/subject.js";
import { type Announcement, type BatchResult, batchSchema, keys } from "./protocol.js";
import type { Bull } from "./redis.js";
import { Slot } from "./slot.js";

export interface WorkerTerms {
  config?: string;
  jobs: number;
  signal: AbortSignal;
  notify(message: string): void;
}

/** A lost worker's batch is free again after `lockDuration`. No number of lost workers makes it fail. */
const recovery = { lockDuration: 10_000, stalledInterval: 2000, maxStalledCount: 1_000_000, drainDelay: 1 };

/** A worker's part in one run. */
export class Shift {
  /** Why it takes no work from this run, if so. */
  refusal: string | undefined;
  readonly #stop = new AbortController();
  readonly #workspace = new Workspace();
  readonly #working = new Set<Promise<unknown>>();
  #slots: Slot[] = [];
  #worker: Worker | undefined;

  constructor(
    private readonly run: string,
    private readonly terms: WorkerTerms,
  ) {}

  /** Plans from this checkout as it is now, and joins the run only if that gives the run's digests. */
  async join({ seed, gates, subject }: Announcement, bull: Bull, connection: Redis): Promise<void> {
    const { config, jobs, signal, notify } = this.terms;
    try {
      const planned = await planRun(new Project(await loadConfig(config)), { seed, gates, signal });
      const changed = differences(subject, await subjectOf(planned));
      if (changed.length > 0) {
        const message = `its checkout differs from the run's in ${changed.join(", ")}. Give both the same files.`;
        throw new GatespikeError("digests-differ", message);
      }
      const rig = { workspace: this.#workspace, signal: this.#stop.signal, notify };
      this.#slots = Array.from({ length: jobs }, () => new Slot(planned, rig));
    } catch (error) {
      signal.throwIfAborted();
      return this.#refuse(error);
    }
    const idle = [...this.#slots];
    const options = { connection, concurrency: jobs, ...recovery };
    this.#worker = new bull.Worker(keys.queue(this.run), (job) => this.#answer(idle, job.data), options).on(
      "error",
      () => {},
    );
    notify(`Joined run ${this.run}.`);
  }

  async leave(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#working);
    await Promise.all(this.#slots.map((slot) => slot.close()));
    this.#workspace.remove();
    // Closing waits for Redis, which may be away.
    await Promise.race([this.#worker?.close(true).catch(() => {}), sleep(2000, undefined, { ref: false })]);
  }

  async #answer(idle: Slot[], data: unknown): Promise<BatchResult> {
    const slot = idle.pop() as Slot;
    const working = (async () => slot.answer(batchSchema.parse(data)))();
    this.#working.add(working);
    try {
      return await working;
    } catch (error) {
      // A fault of this machine, such as a full disk, is no answer. Other workers get the batch.
      if (!this.#stop.signal.aborted && !this.refusal) this.#refuse(error);
      this.#worker?.pause(true).catch(() => {});
      throw error;
    } finally {
      this.#working.delete(working);
      idle.push(slot);
    }
  }

  #refuse(error: unknown): void {
    this.refusal = messageOf(error);
    this.terms.notify(`Refused run ${this.run}: ${this.refusal}`);
  }
}
