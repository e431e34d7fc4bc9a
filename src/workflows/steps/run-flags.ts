// The flags of `run`, from the text that was typed to checked values.
import { resolve } from "node:path";
import { GatespikeError } from "../../base/errors.js";
import { jobsFrom, wholeNumber } from "../../base/flags.js";
import type { Shard } from "../../plan/calls.js";
import type { MeasureRequest } from "./measure-project.js";

/** As they were typed: a wrong one, too, must first clear the last run away. */
export interface RunFlags {
  config?: string;
  out: string;
  seed?: string;
  jobs?: string;
  gate?: string[];
  baseline?: string;
  changed?: string;
  sign?: string;
  resume?: boolean;
  shard?: string;
  cache?: string;
  queue?: string;
  /** Seconds. */
  queueWait?: string;
}

function parseShard(text: string): Shard {
  const [index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new GatespikeError(
    "invalid-argument",
    `--shard ${text} is no shard. Give K/N with K from 1 to N, such as 2/3.`,
  );
}

function checkChanged({ changed, gate, baseline = changed }: RunFlags): void {
  if (changed === undefined) return;
  const fault = (message: string): GatespikeError =>
    new GatespikeError("invalid-argument", message);
  if (gate?.length) throw fault("--changed and --gate each choose the gates. Give one of them.");
  if (resolve(baseline ?? "") !== resolve(changed))
    throw fault("the run under --changed is the baseline too. Leave --baseline out.");
}

export function checkRunFlags(
  flags: RunFlags,
): Pick<MeasureRequest, "jobs" | "seed" | "gates" | "shard" | "queue"> {
  checkChanged(flags);
  const jobs = jobsFrom(flags.jobs);
  const waitMs = 1000 * wholeNumber("--queue-wait", flags.queueWait ?? "600");
  const shard = flags.shard === undefined ? undefined : parseShard(flags.shard);
  const queue = flags.queue === undefined ? undefined : { address: flags.queue, waitMs };
  return { jobs, seed: flags.seed, gates: flags.gate, shard, queue };
}
