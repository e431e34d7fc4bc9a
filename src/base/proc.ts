// What Linux tells about processes. Elsewhere there is no /proc, and each answer is empty.
import { openSync, readdirSync, readFileSync, readlinkSync, readSync } from "node:fs";

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

export const procText = (path: string): string =>
  orEmpty(() => readFileSync(`/proc/${path}`, "utf8"));

export interface ProcessState {
  parent: number;
  session: number;
  /** Processor time, in clock ticks. */
  ticks: number;
  /** When it started, which tells it from a later process with the same id. */
  birth: string | undefined;
}

/** Undefined for a process that has ended. */
export function stateOf(pid: number): ProcessState | undefined {
  const stat = procText(`${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!stat || fields[0] === "Z") return undefined;
  return {
    parent: Number(fields[1]),
    session: Number(fields[3]),
    ticks: Number(fields[11]) + Number(fields[12]),
    birth: fields[19],
  };
}

/** Names the set of processes among which this one's id has a meaning. */
export function processNamespace(): string {
  return orEmpty(() => readlinkSync("/proc/self/ns/pid"));
}

/** Whether a process inherited this mark, in its environment or in the name of its output. */
export function carries(pid: number, mark: string): boolean {
  const output = (descriptor: number): string =>
    orEmpty(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
  return (
    procText(`${pid}/environ`).includes(mark) ||
    output(1).includes(mark) ||
    output(2).includes(mark)
  );
}

export interface Moment {
  lastPid: number;
  time: number;
}

// Kept open, since it is read twice for each call.
let loadavg: number | undefined;
const line = Buffer.alloc(128);

export function moment(): Moment {
  const text = orEmpty(() => {
    loadavg ??= openSync("/proc/loadavg", "r");
    return line.toString("latin1", 0, readSync(loadavg, line, 0, line.length, 0));
  });
  return { lastPid: Number(text.split(" ")[4] ?? 0), time: performance.now() };
}

/** At least the processes that began after a moment. Looking at all of them on every call would be slow. */
export function processesSince(then: Moment): number[] {
  if (process.platform !== "linux") return [];
  const now = moment();
  // Ids only rise until they start over, and a whole round of them takes more than a second.
  const inOrder = then.lastPid > 0 && now.lastPid >= then.lastPid && now.time - then.time < 1000;
  if (inOrder && now.lastPid === then.lastPid) return [];
  const all = orEmpty(() => readdirSync("/proc").join()).split(",");
  return all.map(Number).filter((pid) => pid > (inOrder ? then.lastPid : 0));
}
