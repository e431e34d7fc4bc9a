import { counted, thousands, visible } from "../base/text.js";
import type { Progress } from "../run/progress.js";

const longRunMs = 120_000;
const manyCalls = 2000;
const shortcut = "A lower `replayLimit` makes it shorter, for a wider interval.";

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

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
    else {
      this.#start = undefined;
      this.#printedAt = this.now();
      this.#hasWarned = progress.total >= manyCalls;
      const planned = `${counted(progress.total, "validator call")} planned, for ${counted(progress.gates, "gate")}.`;
      this.#say(this.#hasWarned ? `${planned} ${shortcut}` : planned);
    }
  };

  /** Takes the live line off the terminal. */
  finish(): void {
    if (this.#hasLine) this.stream.write("\r\x1b[K");
    this.#hasLine = false;
  }

  #say(message: string): void {
    this.finish();
    this.stream.write(`${visible(message)}\n`);
  }

  #advance(done: number, total: number): void {
    const now = this.now();
    this.#start ??= { at: now, done };
    const elapsed = now - this.#start.at;
    const leftMs =
      elapsed > 1000 && done > this.#start.done + 2
        ? (elapsed / (done - this.#start.done)) * (total - done)
        : undefined;
    if (leftMs !== undefined && leftMs > longRunMs && !this.#hasWarned) {
      this.#hasWarned = true;
      this.#say(`This will take about ${duration(leftMs)}. ${shortcut}`);
    }
    if (now - this.#printedAt < (this.#isLive ? 100 : 10_000) || done === total) return;
    this.#printedAt = now;
    const line = `${thousands(done)} of ${thousands(total)} calls${leftMs === undefined ? "" : `, ${duration(leftMs)} left`}`;
    if (!this.#isLive) this.#say(line);
    else {
      this.stream.write(`\r\x1b[K${line}`);
      this.#hasLine = true;
    }
  }
}
