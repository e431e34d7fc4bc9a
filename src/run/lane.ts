import type { FileEdit } from "../corpus/change.js";
import type { Sandbox } from "../corpus/sandbox.js";
import type { Answer, Call, Runner, Validator } from "../validators/validator.js";

export const firstControlTimeoutMs = 600_000;

/** The limit for later calls, when none is configured. */
export function timeoutAfter(controlMs: number): number {
  return Math.max(30_000, 10 * controlMs);
}

export type CallTerms = Pick<Call, "timeoutMs" | "signal" | "keepPrinted">;

/** One sandbox and one runner: what a single job works with. */
export class Lane {
  readonly #runner: Runner;

  constructor(
    readonly sandbox: Sandbox,
    readonly validator: Validator,
  ) {
    this.#runner = validator.start();
  }

  /** Calls the validator on the original with these edits. */
  call(edits: readonly FileEdit[], terms: CallTerms): Promise<Answer> {
    // Apart from the waiting, so that a large dose's edits can be collected while the validator works.
    this.sandbox.prepare(edits);
    return this.#ask(this.#runner, terms);
  }

  /** As `call`, in a process that has answered nothing before. */
  async callAfresh(edits: readonly FileEdit[], terms: CallTerms): Promise<Answer> {
    if (!this.validator.keepsState) return this.call(edits, terms);
    this.sandbox.prepare(edits);
    const runner = this.validator.start();
    try {
      return await this.#ask(runner, terms);
    } finally {
      await runner.close();
    }
  }

  async close(): Promise<void> {
    await this.#runner.close();
    this.sandbox.remove();
  }

  async #ask(runner: Runner, terms: CallTerms): Promise<Answer> {
    terms.signal.throwIfAborted();
    const { corpus, root, scratch } = this.sandbox;
    const timeoutMs = this.validator.timeoutMs ?? terms.timeoutMs;
    const answer = await runner.call({ ...terms, corpus, root, scratch, timeoutMs });
    // A validator that died of our own interrupt has not answered.
    terms.signal.throwIfAborted();
    return answer;
  }
}
