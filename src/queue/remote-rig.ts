import { type Job, type Pair, pairKey } from "../plan/jobs.js";
import type { Plan } from "../plan/schema.js";
import { type ControlRefusal, firstRefusal, type JobEntry } from "../results/answers.js";
import type { Rig } from "../run/rig.js";
import type { Subject } from "../run/subject.js";
import { Coordinator, type QueueTerms } from "./coordinator.js";

/** Large batches first, since each costs a control, and small ones last, so that the workers end together. */
function batchesOf(jobs: readonly Job[]): Job[][] {
  const batches: Job[][] = [];
  for (let start = 0; start < jobs.length; start += batches.at(-1)?.length ?? 0) {
    const size = Math.min(50, Math.max(2, Math.ceil((jobs.length - start) / 20)));
    batches.push(jobs.slice(start, start + size));
  }
  return batches;
}

/** A rig made of workers. Each runs the controls around its own batches, so the coordinator runs none. */
class RemoteRig implements Rig {
  #hasRun = false;

  constructor(
    private readonly coordinator: Coordinator,
    private readonly pair: Pair,
  ) {}

  async controlFirst(): Promise<undefined> {}

  answer(jobs: readonly Job[], record: (entry: JobEntry) => void): Promise<ControlRefusal | undefined> {
    // Doses and fresh processes are the slow jobs and stand last, where they would leave the other workers idle.
    return this.#submit(batchesOf(jobs.toReversed()), record);
  }

  /** A pair with nothing left to replay still gets its controls. */
  controlLast(): Promise<ControlRefusal | undefined> {
    return this.#submit(this.#hasRun ? [] : [[]], () => {});
  }

  async close(): Promise<void> {}

  async #submit(batches: Job[][], record: (entry: JobEntry) => void): Promise<ControlRefusal | undefined> {
    const submit = async (jobs: Job[]): Promise<ControlRefusal | undefined> => {
      const result = await this.coordinator.submit({ pair: pairKey(this.pair), jobs });
      this.#hasRun = true;
      if ("refusal" in result) return result.refusal;
      for (const entry of result.entries) if ("job" in entry) record(entry);
      return undefined;
    };
    return firstRefusal(await Promise.all(batches.map(submit)));
  }
}

/** Announces a run on a Redis, for as long as `use` takes. */
export async function withWorkers<T>(
  address: string,
  { seed, gates }: Plan,
  subject: Subject,
  terms: QueueTerms,
  use: (remote: (pair: Pair) => Rig) => Promise<T>,
): Promise<T> {
  // Workers read the announcement several times a second, so it leaves out the digest of each file.
  const corpora = Object.fromEntries(
    Object.entries(subject.corpora).map(([id, { digest, data }]) => [id, { digest, data }]),
  );
  const announcement = { seed, gates: gates.map(({ id }) => id), subject: { ...subject, corpora } };
  const coordinator = await Coordinator.open(address, announcement, terms);
  try {
    return await use((pair) => new RemoteRig(coordinator, pair));
  } finally {
    await coordinator.close();
  }
}
