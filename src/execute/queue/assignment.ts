// A worker joins a run, answers its batches, and leaves.
import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "bullmq";
import { GatespikeError, messageOf } from "../../base/errors.js";
import { Workspace } from "../../data/workspace.js";
import { differences, fingerprintOf } from "../../plan/fingerprint.js";
import { planRun } from "../../plan/plan.js";
import type { Project } from "../../plan/project.js";
import { BatchRunner } from "./batch-runner.js";
import { type Announcement, type BatchResult, batchSchema, keys } from "./protocol.js";
import type { Connection, Server } from "./redis.js";

export interface WorkerOptions {
  /** Reads the checkout as it is now. */
  openProject(): Promise<Project>;
  jobs: number;
  signal: AbortSignal;
  notify(message: string): void;
}

/** A lost worker's batch is free again after `lockDuration`. No number of lost workers makes it fail. */
const recovery = {
  lockDuration: 10_000,
  stalledInterval: 2000,
  maxStalledCount: 1_000_000,
  drainDelay: 1,
};

/** A worker's part in one run. */
export class Assignment {
  /** Why it takes no work from this run, if so. */
  refusal: string | undefined;
  readonly #stop = new AbortController();
  readonly #workspace = new Workspace();
  readonly #working = new Set<Promise<unknown>>();
  #runners: BatchRunner[] = [];
  #project: Project | undefined;
  #worker: Worker | undefined;

  constructor(
    private readonly run: string,
    private readonly options: WorkerOptions,
  ) {}

  /** Plans from this checkout as it is now, and joins the run only if that gives the run's digests. */
  async join(
    { seed, gates, fingerprint }: Announcement,
    server: Server,
    connection: Connection,
  ): Promise<void> {
    const { openProject, jobs, signal, notify } = this.options;
    try {
      this.#project = await openProject();
      const planned = await planRun(this.#project, { seed, gates, signal, forWorker: true });
      const changed = differences(fingerprint, await fingerprintOf(planned));
      if (changed.length > 0) {
        const message = `its checkout differs from the run's in ${changed.join(", ")}. Give both the same files.`;
        throw new GatespikeError("digests-differ", message);
      }
      const executor = { workspace: this.#workspace, signal: this.#stop.signal, notify };
      this.#runners = Array.from({ length: jobs }, () => new BatchRunner(planned, executor));
    } catch (error) {
      signal.throwIfAborted();
      return this.#refuse(error);
    }
    const idle = [...this.#runners];
    const options = { connection, concurrency: jobs, ...recovery };
    this.#worker = new server.bull.Worker(
      keys.queue(this.run),
      (job) => this.#answer(idle, job.data),
      options,
    ).on("error", (error) => {
      const fault = server.lastingFault(error);
      if (fault && !this.refusal) this.#refuse(fault);
    });
    notify(`Joined run ${this.run}.`);
  }

  async leave(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#working);
    await Promise.all(this.#runners.map((runner) => runner.close()));
    await this.#project?.close();
    this.#workspace.remove();
    // Closing waits for Redis, which may be away.
    await Promise.race([
      this.#worker?.close(true).catch(() => {}),
      sleep(2000, undefined, { ref: false }),
    ]);
  }

  async #answer(idle: BatchRunner[], data: unknown): Promise<BatchResult> {
    const runner = idle.pop() as BatchRunner;
    const working = (async () => runner.answer(batchSchema.parse(data)))();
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
      idle.push(runner);
    }
  }

  #refuse(error: unknown): void {
    this.refusal = messageOf(error);
    this.options.notify(`Refused run ${this.run}: ${this.refusal}`);
  }
}
