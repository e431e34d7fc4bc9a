import type { Blocker } from "../base/blocker.js";

export type ErrorReason = "crash" | "timeout" | "unreadable-output";

/** What a validator printed, cut to a size that can be shown. */
export interface Printed {
  exit?: string;
  stdout?: string;
  stderr?: string;
  result?: string;
}

/** What one call came to. The copy's path is out of every text, and the blockers are sorted. */
export type Answer = { printed?: Printed } & (
  | { rejected: boolean; blockers: Blocker[] }
  /** `detail` is the validator's own complaint, short, and with no time or absolute path in it. */
  | { error: ErrorReason; detail: string }
);

export interface Call {
  /** The absolute path of the copy: a folder, or the file of a one-file corpus. */
  corpus: string;
  /** The folder that file names start from: the copy, or the folder around a one-file copy. */
  root: string;
  /** An empty folder outside the copy. The sandbox empties it after the call. */
  scratch: string;
  timeoutMs: number;
  /** When it aborts, the call's processes are ended and the call rejects with its reason. */
  signal: AbortSignal;
  /** Keep what was printed, for `probe` and `replay`. */
  keepPrinted?: boolean;
}

/** Makes one call at a time, and may keep a process warm between them. No process of a call outlives it. */
export interface Runner {
  /** Throws a GatespikeError only when the validator cannot be started at all: a missing program or tool. */
  call(call: Call): Promise<Answer>;
  close(): Promise<void>;
}

export interface Validator {
  readonly id: string;
  /** False when it is read by `exit-code`, so that a rejection names no cause. */
  readonly attributed: boolean;
  /** The configured limit for one call. */
  readonly timeoutMs?: number;
  /** Whether one call can leave state in a runner for the next. If so, a fresh process takes a new runner. */
  readonly keepsState: boolean;
  start(): Runner;
  /** A slower way to run it, for when the control does not pass this way, and the words that tell the user. */
  readonly fallback?: { validator: Validator; notice: string };
  /** The digest of its configuration, the files that it names, its `inputs` and a tool's version; and those files. */
  identity(): Promise<{ digest: string; pinned: boolean; files: string[] }>;
  /** The shell command that makes this call by hand. */
  byHand(corpus: string): string;
}
