// Waits with a deadline and an abort signal.

export interface Limits {
  /** On the clock of `performance.now()`. */
  deadline: number;
  signal: AbortSignal;
}

const pollMs = 200;

export function limitsOf(call: { timeoutMs: number; signal: AbortSignal }): Limits {
  return { deadline: performance.now() + call.timeoutMs, signal: call.signal };
}

/** Waits for work, until the deadline, an abort, or until `poll` gives a reason to stop. */
export function within<T, Stop = never>(
  work: Promise<T>,
  { deadline, signal }: Limits,
  poll?: () => Stop | undefined,
): Promise<T | Stop | "timeout"> {
  let timer: NodeJS.Timeout;
  let abort: () => void;
  return new Promise<T | Stop | "timeout">((resolve, reject) => {
    const look = (): void => {
      const stop = poll?.();
      if (stop !== undefined) resolve(stop);
      // An answer that came while gatespike itself was busy is read first.
      else if (performance.now() >= deadline) timer = setTimeout(resolve, 5, "timeout");
      else schedule();
    };
    const schedule = (): void => {
      timer = setTimeout(look, Math.max(1, Math.min(pollMs, deadline - performance.now())));
    };
    abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject);
    if (signal.aborted) abort();
    schedule();
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  });
}
