// An executor whose calls are made by workers.
import { type Call, type Pair, pairKey } from "../../plan/calls.js";
import type { Fingerprint } from "../../plan/fingerprint.js";
import type { Plan } from "../../plan/schema.js";
import { type CallEntry, type ControlRefusal, firstRefusal } from "../../results/answers.js";
import type { Loaded } from "../../validators/loaded.js";
import type { Executor } from "../executor.js";
import { Coordinator, type QueueOptions } from "./coordinator.js";

/** Gets the files that a worker's validator loaded, before the answers that it gave with them. */
type OnLoaded = (validator: string, files: Loaded) => void;

/** Large batches first, since each costs a control, and small ones last, so that the workers end together. */
function batchesOf(calls: readonly Call[]): Call[][] {
  const batches: Call[][] = [];
  for (let start = 0; start < calls.length; ) {
    const size = Math.min(50, Math.max(2, Math.ceil((calls.length - start) / 20)));
    batches.push(calls.slice(start, start + size));
    start += size;
  }
  return batches;
}

/** An executor made of workers. Each runs the controls around its own batches, so the coordinator runs none. */
class QueueExecutor implements Executor {
  #hasRun = false;

  constructor(
    private readonly coordinator: Coordinator,
    private readonly pair: Pair,
    private readonly onLoaded: OnLoaded,
  ) {}

  async controlFirst(): Promise<undefined> {}

  answer(
    calls: readonly Call[],
    record: (entry: CallEntry) => void,
  ): Promise<ControlRefusal | undefined> {
    // Doses and fresh processes are the slow calls and stand last, where they would leave the other workers idle.
    return this.#submit(batchesOf(calls.toReversed()), record);
  }

  /** A pair with nothing left to replay still gets its controls. */
  controlLast(): Promise<ControlRefusal | undefined> {
    return this.#submit(this.#hasRun ? [] : [[]], () => {});
  }

  async close(): Promise<void> {}

  async #submit(
    batches: Call[][],
    record: (entry: CallEntry) => void,
  ): Promise<ControlRefusal | undefined> {
    const submit = async (calls: Call[]): Promise<ControlRefusal | undefined> => {
      const result = await this.coordinator.submit({ pair: pairKey(this.pair), calls });
      this.#hasRun = true;
      if (result.loaded) this.onLoaded(this.pair.validator, result.loaded);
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
  fingerprint: Fingerprint,
  options: QueueOptions & { onLoaded: OnLoaded },
  use: (remote: (pair: Pair) => Executor) => Promise<T>,
): Promise<T> {
  // Workers read the announcement several times a second, so it leaves out the digest of each file and gate.
  const corpora = Object.fromEntries(
    Object.entries(fingerprint.corpora).map(([id, { digest, data }]) => [id, { digest, data }]),
  );
  const announcement = {
    seed,
    gates: gates.map(({ id }) => id),
    fingerprint: { ...fingerprint, corpora, gates: undefined },
  };
  const coordinator = await Coordinator.open(address, announcement, options);
  try {
    return await use((pair) => new QueueExecutor(coordinator, pair, options.onLoaded));
  } finally {
    await coordinator.close();
  }
}
