// Pairs detections with labels, one to one.

/** The labels that detections with one key may match. Those before `next` are taken. */
interface Pool<Label> {
  labels: Label[];
  next: number;
  /** No path from here leads to a free label, and none ever will. */
  spent: boolean;
}

/**
 * Pairs detections with labels, each at most once. After every `add` the pairing is as large as it can be, because
 * earlier detections move over to other labels when that makes room. So its size does not depend on the order.
 */
export class Matching<Label> {
  readonly #pools = new Map<string, Pool<Label>>();
  readonly #takenBy = new Map<Label, Pool<Label>>();

  constructor(labels: readonly Label[], keysOf: (label: Label) => string[]) {
    for (const label of labels) {
      for (const key of new Set(keysOf(label))) {
        const pool = this.#pools.get(key) ?? { labels: [], next: 0, spent: false };
        pool.labels.push(label);
        this.#pools.set(key, pool);
      }
    }
  }

  has(label: Label): boolean {
    return this.#takenBy.has(label);
  }

  /** Whether this detection made the pairing larger. It takes `preferred`, a label with its key, if that is free. */
  add(key: string, preferred?: Label): boolean {
    const start = this.#pools.get(key);
    if (!start || start.spent) return false;
    const reached = new Map<Pool<Label>, { label: Label; from: Pool<Label> } | undefined>([
      [start, undefined],
    ]);
    for (const pool of reached.keys()) {
      const free = preferred !== undefined && !this.has(preferred) ? preferred : this.#freeIn(pool);
      if (free !== undefined) {
        this.#takenBy.set(free, pool);
        for (let step = reached.get(pool); step; step = reached.get(step.from))
          this.#takenBy.set(step.label, step.from);
        return true;
      }
      for (const label of pool.labels) {
        const holder = this.#takenBy.get(label);
        if (holder && !holder.spent && !reached.has(holder))
          reached.set(holder, { label, from: pool });
      }
    }
    for (const pool of reached.keys()) pool.spent = true;
    return false;
  }

  #freeIn(pool: Pool<Label>): Label | undefined {
    while (pool.next < pool.labels.length && this.has(pool.labels[pool.next] as Label)) pool.next++;
    return pool.labels[pool.next];
  }
}
