// A job is one place where calls run: a sandbox and a runner. Nothing else calls a validator.
import type { Sandbox } from "../data/dataset.js";
import type { Answer, CallRequest, Runner, Validator } from "../validators/validator.js";

export const firstControlTimeoutMs = 600_000;

/** The limit for later calls, when none is configured. */
export function timeoutAfter(controlMs: number): number {
  return Math.max(30_000, 10 * controlMs);
}

export type CallOptions = Pick<CallRequest, "timeoutMs" | "signal" | "keepPrinted" | "learns">;

export class Job {
  readonly #runner: Runner;

  constructor(
    readonly sandbox: Sandbox,
    readonly validator: Validator,
    runner = validator.start(),
  ) {
    this.#runner = runner;
  }

  /** Another job, which needs no control of its own to know the noise: a command keeps nothing else between calls. */
  sibling(sandbox: Sandbox): Job {
    return new Job(sandbox, this.validator, this.validator.learnsNoise ? this.#runner : undefined);
  }

  /** The first control. Where noise is learnt it runs twice, to show which words change by themselves. */
  async control(edit: unknown, options: CallOptions): Promise<Answer> {
    if (!this.validator.learnsNoise) return this.call(edit, options);
    const learning = { ...options, learns: true };
    const first = await this.call(edit, learning);
    const passed = !("error" in first) && !first.rejected && first.blockers.length === 0;
    return passed ? this.call(edit, learning) : first;
  }

  /** Calls the validator on the original with this edit, or with none. */
  call(edit: unknown, options: CallOptions): Promise<Answer> {
    // Not async, so that a large dose's edit can be collected while the validator works.
    return this.sandbox.apply(edit).then(() => this.#ask(this.#runner, options));
  }

  /** As `call`, in a process that has answered nothing before. */
  async callAfresh(edit: unknown, options: CallOptions): Promise<Answer> {
    if (!this.validator.keepsState) return this.call(edit, options);
    await this.sandbox.apply(edit);
    const runner = this.validator.start();
    try {
      return await this.#ask(runner, options);
    } finally {
      await runner.close();
    }
  }

  async close(): Promise<void> {
    await this.#runner.close();
    await this.sandbox.dispose();
  }

  async #ask(runner: Runner, options: CallOptions): Promise<Answer> {
    options.signal.throwIfAborted();
    const timeoutMs = this.validator.timeoutMs ?? options.timeoutMs;
    const answer = await runner.call({ ...options, ...this.sandbox.location, timeoutMs });
    // A validator that died of our own interrupt has not answered.
    options.signal.throwIfAborted();
    return answer;
  }
}
