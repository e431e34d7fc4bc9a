// Keeps the exit code true when the process crashes, gets a signal, or is ended by a user's module.
import { codeOf } from "../base/errors.js";
import { exitCodes } from "./exit-codes.js";
import { printFailure } from "./failure.js";
import { guardCiLog } from "./log-commands.js";

export interface GuardedProcess {
  /** Aborts on SIGINT, SIGTERM and SIGHUP. */
  signal: AbortSignal;
  /** Ends the process once its output is written. Any other end counts as a failure. */
  exit(code: number): Promise<never>;
}

const tidyUpMs = 30_000;

function guardCrashes(): void {
  // Node's own exit code for a crash is 1, which here means "blocked".
  process.on("uncaughtException", (error) => process.exit(printFailure(error)));
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // A reader that stops early (`| head`) must not change the verdict.
      if (codeOf(error) !== "EPIPE") process.exit(exitCodes.failed);
    });
  }
}

function listenForInterrupts(): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());
  // A user's module that hangs while it loads takes no notice of the signal.
  interrupt.signal.addEventListener("abort", () => {
    setTimeout(() => process.exit(), tidyUpMs).unref();
  });
  return interrupt.signal;
}

/** A user's module that calls process.exit(0), or never settles, must not look like a pass. */
function failEarlyExit(code: number, signal: AbortSignal): void {
  if (signal.aborted) {
    process.exitCode = exitCodes.interrupted;
  } else if (code !== exitCodes.failed) {
    process.exitCode = exitCodes.failed;
    process.stderr.write(
      "gatespike: a configuration or corruptor module ended the program early. Mend that module.\n",
    );
  }
}

async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((flushed) => stream.write("", flushed));
  }
}

export function guardProcess(): GuardedProcess {
  guardCrashes();
  guardCiLog();
  const signal = listenForInterrupts();
  let intendedCode: number | undefined;
  process.on("exit", (code) => {
    if (code !== intendedCode) failEarlyExit(code, signal);
  });
  return {
    signal,
    async exit(code) {
      intendedCode = code;
      await flushOutput();
      // Not left to the event loop, which a timer in a user's module would keep alive.
      process.exit(code);
    },
  };
}
