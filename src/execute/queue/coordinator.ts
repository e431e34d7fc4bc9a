// The run's side of the queue.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { GatespikeError, messageOf } from "../../base/errors.js";
import {
  type Announcement,
  type Batch,
  type BatchResult,
  keys,
  lifeMs,
  resultSchema,
} from "./protocol.js";
import { type Connection, Server } from "./redis.js";
import { WorkerWatch } from "./worker-watch.js";

interface Pending {
  batch: Batch;
  sent: boolean;
  resolve(result: BatchResult): void;
  reject(error: unknown): void;
}

export interface QueueOptions {
  /** How long to go on without a worker. */
  waitMs: number;
  signal: AbortSignal;
  notify(message: string): void;
}

const pollMs = 50;
const reconcileMs = 1000;

/**
 * Hands a run's batches to workers. What is pending is known here and not in Redis, which is only compared with it:
 * so a Redis that comes back empty, or from an old snapshot, costs time and nothing else.
 */
export class Coordinator {
  readonly #run = randomUUID();
  readonly #pending = new Map<string, Pending>();
  readonly #closing = new AbortController();
  readonly #queue: Queue;
  readonly #workers: WorkerWatch;
  readonly #loop: Promise<void>;
  #batches = 0;
  #fault: { error: unknown } | undefined;

  private constructor(
    private readonly server: Server,
    private readonly redis: Connection,
    private readonly announcement: Announcement,
    private readonly options: QueueOptions,
  ) {
    this.#queue = new server.bull.Queue(keys.queue(this.#run), { connection: redis }).on(
      "error",
      () => {},
    );
    this.#workers = new WorkerWatch(server.name, options.waitMs, options.notify);
    this.#loop = this.#poll().catch((error: unknown) => {
      this.#fault = { error };
      for (const { reject } of this.#pending.values()) reject(error);
    });
  }

  static async open(
    address: string,
    announcement: Announcement,
    options: QueueOptions,
  ): Promise<Coordinator> {
    const server = await Server.at(address);
    try {
      return new Coordinator(server, await server.connect(false), announcement, options);
    } catch (error) {
      server.close();
      throw error;
    }
  }

  /** Settles once, however often the batch is run. */
  submit(batch: Batch): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      if (this.#fault) reject(this.#fault.error);
      else this.#pending.set(`batch-${this.#batches++}`, { batch, sent: false, resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#loop;
    const tidy = async (): Promise<void> => {
      await this.redis.del(keys.announcement(this.#run), keys.workers(this.#run));
      await this.#queue.obliterate({ force: true });
      await this.#queue.close();
    };
    // If Redis is away, the announcement expires and a worker tidies up.
    await Promise.race([tidy().catch(() => {}), sleep(2000, undefined, { ref: false })]);
    this.server.close();
  }

  async #poll(): Promise<void> {
    let reconciledAt = 0;
    let awaySince: number | undefined;
    while (!this.#closing.signal.aborted) {
      this.options.signal.throwIfAborted();
      let presences: Record<string, string> = {};
      try {
        if (Date.now() - reconciledAt > reconcileMs) {
          presences = await this.#reconcile();
          reconciledAt = Date.now();
        }
        await this.#send();
        await this.#collect();
        awaySince = undefined;
      } catch (error) {
        if (error instanceof GatespikeError) throw error;
        this.#bearWith(error, awaySince);
        awaySince ??= Date.now();
      }
      this.#workers.update(presences);
      await sleep(pollMs);
    }
  }

  /** Says once that Redis is away. It throws if waiting cannot help, or has not. */
  #bearWith(error: unknown, awaySince: number | undefined): void {
    const fault = this.server.lastingFault(error);
    if (fault) throw fault;
    const reason = this.redis.status === "ready" ? messageOf(error) : "the connection is lost";
    const trouble = `Redis at ${this.server.name} does not answer (${reason})`;
    if (awaySince === undefined) {
      this.options.notify(`${trouble}; waiting for it.`);
    } else if (Date.now() - awaySince > this.options.waitMs) {
      const remedy = "Mend it, and go on with --resume.";
      throw new GatespikeError("queue-unreachable", `${trouble}. ${remedy}`, { cause: error });
    }
  }

  async #reconcile(): Promise<Record<string, string>> {
    await this.redis.set(
      keys.announcement(this.#run),
      JSON.stringify(this.announcement),
      "PX",
      lifeMs,
    );
    await this.redis.sadd(keys.runs, this.#run);
    // A worker that fails a batch has left the run, so the batch is free for another.
    for (const job of await this.#queue.getFailed(0, 100)) await job?.remove();
    const counts = await this.#queue.getJobCounts("waiting", "active", "completed");
    const inRedis = Object.values(counts).reduce((sum, count) => sum + count, 0);
    if (inRedis < this.#pending.size)
      for (const pending of this.#pending.values()) pending.sent = false;
    return this.redis.hgetall(keys.workers(this.#run));
  }

  // BullMQ ignores a job whose id it holds already.
  async #send(): Promise<void> {
    const unsent = [...this.#pending].filter(([, { sent }]) => !sent).slice(0, 1000);
    if (unsent.length === 0) return;
    await this.#queue.addBulk(
      unsent.map(([jobId, { batch }]) => ({ name: "batch", data: batch, opts: { jobId } })),
    );
    for (const [, pending] of unsent) pending.sent = true;
  }

  async #collect(): Promise<void> {
    for (const job of await this.#queue.getCompleted(0, 200)) {
      if (!job?.id || !job.returnvalue) continue;
      const result = resultSchema.safeParse(job.returnvalue).data;
      if (!result)
        throw new GatespikeError(
          "invalid-answer",
          "a worker's answer could not be read. Give all the same gatespike.",
        );
      this.#pending.get(job.id)?.resolve(result);
      this.#pending.delete(job.id);
      await job.remove();
    }
  }
}
