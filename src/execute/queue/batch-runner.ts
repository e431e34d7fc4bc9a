// Answers batches in one job of a worker.
import { GatespikeError } from "../../base/errors.js";
import { pairKey, pairsOf } from "../../plan/calls.js";
import type { Planned } from "../../plan/plan.js";
import type { CallEntry, ControlRefusal } from "../../results/answers.js";
import { localExecutor } from "../confirming-executor.js";
import type { Executor, ExecutorOptions } from "../executor.js";
import type { Batch, BatchResult } from "./protocol.js";

interface OpenPair {
  pair: string;
  validator: string;
  executor: Executor;
  refusal?: ControlRefusal;
}

/** One of a worker's jobs. It keeps its executor warm for as long as batches of the same pair come. */
export class BatchRunner {
  #open: OpenPair | undefined;

  constructor(
    private readonly planned: Planned,
    private readonly options: Omit<ExecutorOptions, "jobs">,
  ) {}

  async answer({ pair, calls }: Batch): Promise<BatchResult> {
    const open = this.#open?.pair === pair ? this.#open : await this.#start(pair);
    const entries: CallEntry[] = [];
    if (!open.refusal) {
      await open.executor.answer(calls, (entry) => entries.push(entry));
      open.refusal = await open.executor.controlLast();
    }
    const { watch } = await this.planned.project.validator(open.validator);
    watch.requireUnchanged();
    const loaded = watch.loaded();
    return open.refusal ? { refusal: open.refusal, loaded } : { entries, loaded };
  }

  async close(): Promise<void> {
    await this.#open?.executor.close();
    this.#open = undefined;
  }

  async #start(key: string): Promise<OpenPair> {
    await this.close();
    const pair = pairsOf(this.planned.plan).find((candidate) => pairKey(candidate) === key);
    if (!pair)
      throw new GatespikeError(
        "unknown-job",
        "the run asks for a validator that is not in its plan.",
      );
    this.#open = {
      pair: key,
      validator: pair.validator,
      executor: localExecutor(this.planned, pair, { ...this.options, jobs: 1 }),
    };
    this.#open.refusal = await this.#open.executor.controlFirst();
    return this.#open;
  }
}
