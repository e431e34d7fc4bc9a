// The records of a rule corpus, and what a check of them gives.
import * as z from "zod";

const text = z.string({ error: "must be text" }).regex(/\S/, "must not be blank");
const date = z.iso.date({ error: "must be a date, such as 2024-01-31" });
// Rules are compared by these, so "Readers " must not be able to stand beside "readers".
const term = z
  .string({ error: "must be text" })
  .regex(
    /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$/u,
    "must be lower-case words joined by hyphens",
  )
  .normalize();
const record = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object(shape, { error: "must be an object" });
const list = <Item extends z.ZodType>(item: Item) => z.array(item, { error: "must be a list" });

export const manifestSchema = record({ horizon: date });

export const ruleSchema = record({
  id: text,
  text,
  subject: term,
  effect: z.enum(["require", "permit", "forbid"], {
    error: 'must be "require", "permit" or "forbid"',
  }),
  action: term,
  effectiveFrom: date,
  effectiveUntil: date.nullish(),
  // Required though it may be empty: a misspelt key must not pass for "supersedes nothing".
  supersedes: list(text),
  citations: list(record({ document: text, section: text.nullish() })).min(
    1,
    "must hold a citation",
  ),
});

export const assertionSchema = record({ id: text, rule: text, statement: text });
export const attestationSchema = record({ assertion: text, by: text, on: date });

/** A record, with where it stands. Rows count records from 1. */
export type Placed<Value> = Value & { file: string; row: number };
export type Rule = Placed<z.output<typeof ruleSchema>>;

export interface RuleCorpus {
  root: string;
  horizon: string;
  rules: Rule[];
  assertions: Placed<z.output<typeof assertionSchema>>[];
  attestations: Placed<z.output<typeof attestationSchema>>[];
}

/** One instance of a problem. */
export interface Fault {
  at: { file: string; row?: number };
  field?: string;
  detail: string;
}

export interface RuleGate {
  code: string;
  /** The blocker's message. It names the problem, and not the rule. */
  problem: string;
  faults(corpus: RuleCorpus): Fault[];
}
