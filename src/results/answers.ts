import * as z from "zod";
import { blockerSchema } from "../base/blocker.js";
import { CustodyError } from "../base/errors.js";
import { compareText } from "../base/text.js";
import { type Job, jobKey, pairKey } from "../plan/jobs.js";
import { controlRefusalSchema } from "./schema.js";

const outcomeSchema = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("hit") }),
  z.object({ outcome: z.literal("miss"), reason: z.enum(["silent", "off-target", "unenforced"]) }),
  z.object({ outcome: z.literal("error"), reason: z.enum(["crash", "timeout", "unreadable-output"]) }),
]);

const evidenceSchema = z.object({
  accepted: z.boolean(),
  /** The codes of the blockers that did not match `expect`. */
  offTarget: z.array(z.string()),
  blockers: z.array(blockerSchema),
  /** How many more came than are kept. */
  moreBlockers: z.int().optional(),
  /** The validator's own complaint, after an error. */
  detail: z.string().optional(),
});

const judgementSchema = z.intersection(outcomeSchema, evidenceSchema);

export const entrySchema = z.union([
  z.object({ job: z.string(), judgement: judgementSchema }),
  z.object({ job: z.string(), unrealisable: z.string() }),
  z.object({ control: z.string(), refusal: controlRefusalSchema.optional() }),
]);

export type Outcome = z.infer<typeof outcomeSchema>;
/** A validator's answer, held against a gate's `expect`. It needs neither the corpus nor a message to be counted. */
export type Judgement = z.infer<typeof judgementSchema>;
/** One recorded fact: a job's answer, a dose that could not be made, or how a pair's controls ended. */
export type Entry = z.infer<typeof entrySchema>;
export type JobEntry = Extract<Entry, { job: string }>;
export type ControlRefusal = z.infer<typeof controlRefusalSchema>;

/** Of several refusals, the one that does not depend on the order in which they came. */
export function firstRefusal(refusals: readonly (ControlRefusal | undefined)[]): ControlRefusal | undefined {
  const found = refusals.filter((refusal) => refusal !== undefined);
  return found.sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)))[0];
}

/** The recorded answers of a run. Asking for one that is not there is a custody fault, never a miss. */
export class Answers {
  readonly #jobs = new Map<string, JobEntry>();
  readonly #controls = new Map<string, ControlRefusal | undefined>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.add(entry);
  }

  /** A job counts once, and a control that failed anywhere stays failed. */
  add(entry: Entry): void {
    if ("control" in entry)
      this.#controls.set(entry.control, firstRefusal([this.#controls.get(entry.control), entry.refusal]));
    else if (!this.#jobs.has(entry.job)) this.#jobs.set(entry.job, entry);
  }

  find(job: Job): JobEntry | undefined {
    return this.#jobs.get(jobKey(job));
  }

  entry(job: Job): JobEntry {
    const entry = this.find(job);
    if (entry) return entry;
    throw new CustodyError(`gate "${job.gate}" has no recorded answer for ${job.kind} ${job.id}.`);
  }

  judgement(job: Job): Judgement {
    const entry = this.entry(job);
    if ("judgement" in entry) return entry.judgement;
    throw new CustodyError(`the recorded answer for ${job.kind} ${job.id} of gate "${job.gate}" is of the wrong kind.`);
  }

  /** Why a pair's gates are withheld so far, if they are. */
  refusalSoFar(pair: { validator: string; corpus: string }): ControlRefusal | undefined {
    return this.#controls.get(pairKey(pair));
  }

  /** As `refusalSoFar`, for a finished run: its controls must be on record. */
  refusal(pair: { validator: string; corpus: string }): ControlRefusal | undefined {
    if (this.#controls.has(pairKey(pair))) return this.refusalSoFar(pair);
    throw new CustodyError(`no control is on record for validator "${pair.validator}" on corpus "${pair.corpus}".`);
  }

  entries(): Entry[] {
    const controls = [...this.#controls].sort(([a], [b]) => compareText(a, b));
    const jobs = [...this.#jobs.values()].sort((a, b) => compareText(a.job, b.job));
    return [...controls.map(([control, refusal]) => ({ control, refusal })), ...jobs];
  }
}
