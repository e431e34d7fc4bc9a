// Shows how far a run has come, and warns early of a long one.
import { counted, duration, thousands, visible } from "../base/text.js";
import type { Progress } from "../execute/progress.js";

const longRunMs = 120_000;
const manyCalls = 2000;
const shortcut = "A lower `replayLimit` makes it shorter, for a wider interval.";

/** Progress on standard error: one line that is redrawn on a terminal, and a line now and then in a log. */
export class ProgressPrinter {
  readonly #isLive: boolean;
  /** The first answer after the controls, whose time is mostly start-up. */
  #start: { at: number; done: number } | undefined;
  #printedAt = 0;
  #hasLine = false;
  #hasWarned = false;

  constructor(
    private readonly stream: Pick<NodeJS.WriteStream, "write" | "isTTY"> = process.stderr,
    private readonly now: () => number = Date.now,
  ) {
    this.#isLive = stream.isTTY && process.env.TERM !== "dumb";
  }

  readonly onProgress = (progress: Progress): void => {
    if (progress.type === "notice") this.#say(progress.message);
    else if (progress.type === "answered") this.#advance(progress.done, progress.total);
    else this.#begin(progress.total, progress.gates);
  };

  /** For a command that has said already how long it will take. */
  withoutAdvice(): this {
    this.#hasWarned = true;
    return this;
  }

  /** Takes the live line off the terminal. */
  finish(): void {
    if (this.#hasLine) this.stream.write("\r\x1b[K");
    this.#hasLine = false;
  }

  #say(message: string): void {
    this.finish();
    this.stream.write(`${visible(message)}\n`);
  }

  #begin(total: number, gates: number): void {
    this.#start = undefined;
    this.#printedAt = this.now();
    this.#hasWarned = total >= manyCalls;
    const planned = `${counted(total, "validator call")} planned, for ${counted(gates, "gate")}.`;
    this.#say(this.#hasWarned ? `${planned} ${shortcut}` : planned);
  }

  /** The time left, once there are enough answers to tell. */
  #estimateMs(done: number, total: number, now: number): number | undefined {
    this.#start ??= { at: now, done };
    const elapsed = now - this.#start.at;
    const answered = done - this.#start.done;
    if (elapsed <= 1000 || answered <= 2) return undefined;
    return (elapsed / answered) * (total - done);
  }

  #advance(done: number, total: number): void {
    const now = this.now();
    const leftMs = this.#estimateMs(done, total, now);
    if (leftMs !== undefined && leftMs > longRunMs && !this.#hasWarned) {
      this.#hasWarned = true;
      this.#say(`This will take about ${duration(leftMs)}. ${shortcut}`);
    }
    const pauseMs = this.#isLive ? 100 : 10_000;
    if (now - this.#printedAt < pauseMs || done === total) return;
    this.#printedAt = now;
    const left = leftMs === undefined ? "" : `, ${duration(leftMs)} left`;
    const line = `${thousands(done)} of ${thousands(total)} calls${left}`;
    if (this.#isLive) {
      this.stream.write(`\r\x1b[K${line}`);
      this.#hasLine = true;
    } else {
      this.#say(line);
    }
  }
}
