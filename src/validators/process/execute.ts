// Runs a program once, within limits of time and output.
import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { GatespikeError } from "../../base/errors.js";
import type { Capture } from "./capture.js";
import { type Exit, type Launch, Tree } from "./tree.js";
import { type Limits, within } from "./wait.js";

/** What a command may print on each stream in one call. */
const printLimit = 2 * 2 ** 30;

export interface Execution {
  ending: Exit | "timeout" | "flood";
  stdout: Capture;
  stderr: Capture;
}

/** Runs a program to its end, ends what it left behind, and lends what it printed to `read`. */
export async function execute<T>(
  launch: Launch,
  limits: Limits,
  read: (done: Execution) => T | Promise<T>,
): Promise<T> {
  limits.signal.throwIfAborted();
  const tree = new Tree(launch);
  const { stdout, stderr } = tree;
  const flood = (): "flood" | undefined =>
    Math.max(stdout.size, stderr.size) > printLimit ? "flood" : undefined;
  try {
    const ending = await within(tree.exited, limits, flood).finally(() => tree.end());
    refuseFullDisk();
    return await read({ ending: flood() ?? ending, stdout, stderr });
  } finally {
    tree.close();
  }
}

// On a full disk the output may have been cut short without a sign.
function refuseFullDisk(): void {
  const { blocks, bavail } = statfsSync(tmpdir());
  if (blocks === 0 || bavail > 0) return;
  throw new GatespikeError(
    "disk-full",
    `The disk of ${tmpdir()} is full. Free some space, or set TMPDIR to another.`,
  );
}

/** The error of a call that did not come to an exit. */
export function cutShort(ending: "timeout" | "flood"): {
  error: "timeout" | "unreadable-output";
  detail: string;
} {
  if (ending === "timeout") return { error: "timeout", detail: "It gave no answer in time." };
  return { error: "unreadable-output", detail: "It printed more than the limit of 2 GiB." };
}
