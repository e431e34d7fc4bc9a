// What the rest of gatespike knows of a validator: calls go in, and answers come out.

import type { Blocker } from "../base/blocker.js";
import type { Expect } from "../config/schema.js";
import type { Move } from "../data/dataset.js";
import type { MeasuredWith } from "./measured-with.js";
import type { Watch } from "./watch.js";

export type ErrorReason = "crash" | "timeout" | "unreadable-output";

/** What a validator printed, cut to a size that can be shown. */
export interface Printed {
  exit?: string;
  stdout?: string;
  stderr?: string;
  result?: string;
}

/** A test that failed by an accident of the runtime. It is a blocker only to an `expect` that names its exception. */
export type Accident = Blocker & { exception: string };

/** What one call came to. The copy's path is out of every text, and the blockers are sorted. */
export type Answer = {
  printed?: Printed;
  accidents?: Accident[];
  /** The tests that a first control listed, under `output: text`. */
  tests?: string[];
} & (
  | { rejected: boolean; blockers: Blocker[] }
  /** `detail` is the validator's own complaint, short, and with no time or absolute path in it. */
  | { error: ErrorReason; detail: string }
);

export interface CallRequest {
  /** The absolute path of the copy: a folder, or the file of a one-file corpus. */
  corpus: string;
  /** The folder that file names start from: the copy, or the folder around a one-file copy. */
  root: string;
  /** An empty folder outside the copy. The sandbox empties it after the call. */
  scratch: string;
  /** The user's folders that the copy stands for, the corpus's own first. */
  moves?: readonly Move[];
  /** Of a copy on a server, without the password. `corpus` is then the same. */
  url?: string;
  /** What this call adds to the environment. Undefined takes a variable out. */
  env?: Record<string, string | undefined>;
  timeoutMs: number;
  /** When it aborts, the call's processes are ended and the call rejects with its reason. */
  signal: AbortSignal;
  /** Keep what was printed, for `probe` and `replay`. */
  keepPrinted?: boolean;
  /** It is a first control, from which a runner may learn what is noise. */
  learns?: boolean;
  /** Told the files that a host has loaded. */
  onLoaded?(paths: readonly string[]): void;
}

/** Makes one call at a time, and may keep a process warm between them. No process of a call outlives it. */
export interface Runner {
  /** Throws a GatespikeError only when the validator cannot be started at all: a missing program or tool. */
  call(call: CallRequest): Promise<Answer>;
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
  /** Whether its blockers are what its controls did not print, so that a runner must hear those first. */
  readonly learnsNoise?: boolean;
  start(): Runner;
  /** A preset's narrower reading of an `expect`, by which answers are judged. */
  exactExpect?(expect: Expect): Expect;
  /** A slower way to run it, for when the control does not pass this way, and the words that tell the user. */
  readonly fallback?: { validator: Validator; notice: string };
  /** The team's own command, which `confirmWith` names. Its calls take a copy of the whole project. */
  readonly real?: Validator;
  /** What a report says of it. */
  measuredWith(): Promise<MeasuredWith>;
  /** The digest of its configuration, the files that it names, its `inputs` and a tool's version; and those files. */
  identity(): Promise<{ digest: string; pinned: boolean; files: string[] }>;
  /** Its files during a run, and the project's files that it has loaded beside them. */
  readonly watch: Watch;
  /** Throws if its files or its tool are no longer what they were when the identity was first taken. */
  requireUnchanged(): Promise<void>;
  /** The shell command that makes this call by hand. */
  byHand(corpus: string, variables?: Readonly<Record<string, string>>): string;
}
