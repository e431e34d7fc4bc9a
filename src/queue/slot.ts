import { GatespikeError } from "../base/errors.js";
import { pairKey, pairsOf } from "../plan/jobs.js";
import type { Planned } from "../plan/plan.js";
import type { ControlRefusal, JobEntry } from "../results/answers.js";
import { LocalRig, type RigTerms } from "../run/rig.js";
import type { Batch, BatchResult } from "./protocol.js";

/** One of a worker's jobs. It keeps its rig warm for as long as batches of the same pair come. */
export class Slot {
  #open: { pair: string; rig: LocalRig; refusal?: ControlRefusal } | undefined;

  constructor(
    private readonly planned: Planned,
    private readonly terms: Omit<RigTerms, "lanes">,
  ) {}

  async answer({ pair, jobs }: Batch): Promise<BatchResult> {
    const open = this.#open?.pair === pair ? this.#open : await this.#start(pair);
    if (open.refusal) return { refusal: open.refusal };
    const entries: JobEntry[] = [];
    await open.rig.answer(jobs, (entry) => entries.push(entry));
    open.refusal = await open.rig.controlLast();
    return open.refusal ? { refusal: open.refusal } : { entries };
  }

  async close(): Promise<void> {
    await this.#open?.rig.close();
    this.#open = undefined;
  }

  async #start(key: string) {
    await this.close();
    const pair = pairsOf(this.planned.plan).find((candidate) => pairKey(candidate) === key);
    if (!pair) throw new GatespikeError("unknown-job", "the run asks for a validator that is not in its plan.");
    this.#open = { pair: key, rig: new LocalRig(this.planned, pair, { ...this.terms, lanes: 1 }) };
    this.#open.refusal = await this.#open.rig.controlFirst();
    return this.#open;
  }
}
