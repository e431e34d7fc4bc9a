// Notices a forked Python that is deadlocked.
import { spawnSync } from "node:child_process";
import { procText, stateOf } from "../../base/proc.js";

const stallMs = 3000;

/** A process's processor time, while it may be waiting for a lock. Undefined when it waits for something else. */
function timeAtLock(pid: number): string | undefined {
  if (process.platform !== "linux")
    return spawnSync("ps", ["-o", "time=", "-p", `${pid}`]).stdout?.toString();
  const waitsIn = procText(`${pid}/wchan`);
  return waitsIn.length > 1 && !waitsIn.includes("futex")
    ? undefined
    : stateOf(pid)?.ticks.toString();
}

/** Tells when a fork has stood still for seconds: it waits for a thread that only its parent has. */
export function stallWatch(pid: number): () => boolean {
  let last: string | undefined;
  let since = performance.now();
  return () => {
    const time = timeAtLock(pid);
    if (time === undefined || time !== last) {
      last = time;
      since = performance.now();
    }
    return performance.now() - since > stallMs;
  };
}
