// Notices when a run has no worker.
import { GatespikeError } from "../../base/errors.js";
import { decoded, lifeMs, presenceSchema } from "./protocol.js";

const sayAfterMs = 3000;
/** How long a run waits when the only workers that came have refused it. */
const refusedWaitMs = 20_000;

/** Who is working on a run, as its coordinator sees it. It goes by its own clock alone. */
export class WorkerWatch {
  readonly #seen = new Map<string, { text: string; at: number; refusal?: string }>();
  #staffedAt = Date.now();
  #hasSaidSo = false;

  constructor(
    private readonly server: string,
    private readonly waitMs: number,
    private readonly notify: (message: string) => void,
  ) {}

  /** Takes each worker's latest word. Throws when the run has been without a worker for too long. */
  update(presences: Record<string, string>): void {
    const now = Date.now();
    for (const [worker, text] of Object.entries(presences)) {
      const before = this.#seen.get(worker);
      if (before?.text === text) continue;
      const { refusal } = decoded(presenceSchema, text) ?? {};
      if (refusal && !before?.refusal) this.notify(`Worker ${worker} refuses this run: ${refusal}`);
      this.#seen.set(worker, { text, at: now, refusal });
    }
    const alive = [...this.#seen.values()].filter(({ at }) => now - at < lifeMs);
    if (alive.some(({ refusal }) => !refusal)) {
      this.#staffedAt = now;
      this.#hasSaidSo = false;
      return;
    }
    const idle = now - this.#staffedAt;
    const refusal = alive[0]?.refusal;
    const start = `Start one with: gatespike worker --queue ${this.server}`;
    if (refusal && idle > Math.min(refusedWaitMs, this.waitMs)) {
      throw new GatespikeError("workers-refuse", `every worker refuses this run: ${refusal}`);
    }
    if (idle > this.waitMs)
      throw new GatespikeError("no-worker", `no worker came in ${this.waitMs / 1000} s. ${start}`);
    if (idle > sayAfterMs && !this.#hasSaidSo) {
      this.#hasSaidSo = true;
      this.notify(`No worker is taking this run; waiting for one. ${start}`);
    }
  }
}
