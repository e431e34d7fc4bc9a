// The answers of a run, as answers.jsonl stores them.
import * as z from "zod";
import { blockerSchema } from "../base/blocker.js";
import { CustodyError } from "../base/errors.js";
import { compareText } from "../base/text.js";
import { type Call, callKey, pairKey } from "../plan/calls.js";
import { groupingsSchema } from "../plan/groupings/groupings.js";
import { identitySchema } from "../plan/rechecks.js";
import { defectSchema } from "../plan/schema.js";
import { controlRefusalSchema } from "./schema.js";

const outcomeSchema = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("hit") }),
  z.object({ outcome: z.literal("prevented"), constraint: z.string() }),
  z.object({ outcome: z.literal("miss"), reason: z.enum(["silent", "off-target", "unenforced"]) }),
  z.object({
    outcome: z.literal("error"),
    reason: z.enum(["crash", "timeout", "unreadable-output"]),
  }),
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

export const screenSchema = z.object({
  /** How many of the dose's records the expected blockers named. */
  named: z.int(),
  /** The others, as `packed` writes them. */
  unnamed: z.string(),
  /** A few of those. `passedOver`: a record further down the file was named. */
  suspects: z.array(z.object({ position: z.int(), passedOver: z.boolean(), defect: defectSchema })),
});

/** The groupings of a gate's replays and leaks, followed by so many records that its doses named. */
export const traceSchema = z.object({
  traced: z.string(),
  named: z.int(),
  traits: groupingsSchema,
});

// The stored key `job` holds the key of a call.
export const entrySchema = z.union([
  z.object({
    job: z.string(),
    judgement: judgementSchema,
    screen: screenSchema.optional(),
    /** Of a lapse, which neither the plan nor its dose's answer describes. */
    defect: defectSchema.optional(),
    /** Of a leak, so that a later run can try it again on other data. */
    identity: identitySchema.optional(),
  }),
  z.object({ job: z.string(), unrealisable: z.string() }),
  z.object({ control: z.string(), refusal: controlRefusalSchema.optional() }),
  traceSchema,
]);

export type Outcome = z.infer<typeof outcomeSchema>;
/** A validator's answer, held against a gate's `expect`. It needs neither the corpus nor a message to be counted. */
export type Judgement = z.infer<typeof judgementSchema>;
/** One recorded fact: a call's answer, a dose that could not be made, how a pair's controls ended, or a trace of leaks. */
export type Entry = z.infer<typeof entrySchema>;
export type Screen = z.infer<typeof screenSchema>;
export type Trace = z.infer<typeof traceSchema>;
export type CallEntry = Extract<Entry, { job: string }>;
export type ControlRefusal = z.infer<typeof controlRefusalSchema>;

/** Of several refusals, the one that does not depend on the order in which they came. */
export function firstRefusal(
  refusals: readonly (ControlRefusal | undefined)[],
): ControlRefusal | undefined {
  const found = refusals.filter((refusal) => refusal !== undefined);
  return found.sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)))[0];
}

/** The recorded answers of a run. Asking for one that is not there is a custody fault, never a miss. */
export class Answers {
  readonly #calls = new Map<string, CallEntry>();
  readonly #controls = new Map<string, ControlRefusal | undefined>();
  readonly #traces = new Map<string, Trace>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.add(entry);
  }

  /** A call counts once, and a control that failed anywhere stays failed. */
  add(entry: Entry): void {
    if ("control" in entry)
      this.#controls.set(
        entry.control,
        firstRefusal([this.#controls.get(entry.control), entry.refusal]),
      );
    else if ("traced" in entry) this.#traces.set(entry.traced, entry);
    else if (!this.#calls.has(entry.job)) this.#calls.set(entry.job, entry);
  }

  find(call: Call): CallEntry | undefined {
    return this.#calls.get(callKey(call));
  }

  entry(call: Call): CallEntry {
    const entry = this.find(call);
    if (entry) return entry;
    throw new CustodyError(
      `gate "${call.gate}" has no recorded answer for ${call.kind} ${call.id}.`,
    );
  }

  judgement(call: Call): Judgement {
    const entry = this.entry(call);
    if ("judgement" in entry) return entry.judgement;
    throw new CustodyError(
      `the recorded answer for ${call.kind} ${call.id} of gate "${call.gate}" is of the wrong kind.`,
    );
  }

  trace(gate: string): Trace {
    const trace = this.#traces.get(gate);
    if (trace) return trace;
    throw new CustodyError(`gate "${gate}" has leaks, and no record of their groupings.`);
  }

  /** Why a pair's gates are withheld so far, if they are. */
  refusalSoFar(pair: { validator: string; corpus: string }): ControlRefusal | undefined {
    return this.#controls.get(pairKey(pair));
  }

  /** As `refusalSoFar`, for a finished run: its controls must be on record. */
  refusal(pair: { validator: string; corpus: string }): ControlRefusal | undefined {
    if (this.#controls.has(pairKey(pair))) return this.refusalSoFar(pair);
    throw new CustodyError(
      `no control is on record for validator "${pair.validator}" on corpus "${pair.corpus}".`,
    );
  }

  entries(): Entry[] {
    const controls = [...this.#controls].sort(([a], [b]) => compareText(a, b));
    const calls = [...this.#calls.values()].sort((a, b) => compareText(a.job, b.job));
    const traces = [...this.#traces.values()].sort((a, b) => compareText(a.traced, b.traced));
    return [...controls.map(([control, refusal]) => ({ control, refusal })), ...calls, ...traces];
  }
}
