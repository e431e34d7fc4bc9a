// What a run keeps for a later one to be compared with.
import * as z from "zod";
import { digestOfValue } from "../../base/digest.js";
import { recheckCall, replayCall } from "../../plan/calls.js";
import { withoutValues } from "../../plan/definition.js";
import type { Fingerprint } from "../../plan/fingerprint.js";
import { type Identity, identitySchema } from "../../plan/rechecks.js";
import { type GatePlan, gatePlanSchema, type Plan } from "../../plan/schema.js";
import type { Answers } from "../answers.js";
import { keepsTolerance } from "../doses.js";
import { triedLapses } from "../lapses.js";
import { sampleOf } from "../sample.js";
import { tallySchema } from "../schema.js";
import { leaksOf, screenedDoses } from "../screening.js";

const defectSchema = z.object({
  id: z.string(),
  file: z.string(),
  row: z.int().optional(),
  record: z.string().optional(),
  outcome: z.string(),
  identity: identitySchema.optional(),
});

/** All that a gate was held to. */
const termsSchema = gatePlanSchema
  .pick({
    digest: true,
    definition: true,
    definitionDigests: true,
    floor: true,
    policy: true,
    tolerance: true,
    blockOn: true,
  })
  .extend({ redact: z.boolean() });

// The keys after `defects` are absent from what 0.1.0 stored.
const outcomesSchema = z.object({
  gate: z.string(),
  /** The digest of the corpus's data. */
  data: z.string(),
  /** By id. None for a gate that has no figure. */
  defects: z.array(defectSchema),
  /** Former hits that the run tried again. They are no part of its figure. */
  rechecks: z.array(defectSchema).optional(),
  /** Suspects and lapses that were missed alone, each with its dose and its place in it. */
  leaks: z.array(defectSchema.extend({ seed: z.string(), position: z.int() })).optional(),
  /** By the seed of each screened dose: the records that its answer did not name. */
  unnamed: z.record(z.string(), z.string()).optional(),
  edition: z.int().optional(),
  /** The digest of the files that the gate edits. */
  target: z.string().optional(),
  /** Those files, where a glob or a folder names them. */
  documents: z.array(z.string()).optional(),
  terms: termsSchema.optional(),
  /** Under `policy: dosed`: whether every dose above the tolerance was caught. */
  keepsTolerance: z.boolean().optional(),
  exhaustive: z.boolean().optional(),
  /** The best figure in the chain of baselines, of so many runs. `flawless`: one of them caught every site. */
  best: tallySchema.extend({ runs: z.int(), flawless: z.boolean() }).optional(),
  /** These are the outcomes of an earlier run in the chain, which the last one did not replace. */
  carried: z.literal(true).optional(),
  /** Defects that this run caught or named in its doses, and a later one let through. They count as its hits, outside its figure. */
  owed: z.array(defectSchema).optional(),
});

export const baselineSchema = z.array(outcomesSchema);

/** All that a comparison needs of a run. */
export type Baseline = z.infer<typeof baselineSchema>;
export type Outcomes = Baseline[number];
export type Terms = z.infer<typeof termsSchema>;
export type DefectOutcome = z.infer<typeof defectSchema>;

function targetOf(gate: GatePlan, files: Record<string, string> = {}): string | undefined {
  const digests = (gate.documents ?? [gate.file]).map((file) => files[file]);
  return digests.includes(undefined) ? undefined : digestOfValue(digests);
}

function screeningOf(gate: GatePlan, answers: Answers): Pick<Outcomes, "leaks" | "unnamed"> {
  const doses = screenedDoses(gate, answers);
  if (doses.length === 0) return {};
  const lapsed = triedLapses(gate, answers).filter(
    ({ call }) => answers.judgement(call).outcome === "miss",
  );
  // Several doses may hold one defect.
  const leaks = new Map([...leaksOf(gate, answers), ...lapsed].map((one) => [one.defect.id, one]));
  return {
    leaks: [...leaks.values()].map(
      ({ defect: { id, file, row, record }, call, seed, position }) => {
        const entry = answers.entry(call);
        const identity = "judgement" in entry ? entry.identity : undefined;
        return { id, file, row, record, outcome: "miss", identity, seed, position };
      },
    ),
    unnamed: Object.fromEntries(doses.map(({ seed, screen }) => [seed, screen.unnamed])),
  };
}

export function outcomesOf(
  plan: Plan,
  answers: Answers,
  corpora: Fingerprint["corpora"],
): Baseline {
  return plan.gates.map((planned) => {
    const gate = sampleOf(planned, answers);
    const isWithheld = answers.refusal(gate) !== undefined;
    const { defects, rechecks = [] } = isWithheld ? { defects: [] } : gate;
    return {
      gate: gate.id,
      data: corpora[gate.corpus]?.data ?? "",
      defects: defects.map(({ id, file, row, record }) => {
        const { outcome } = answers.judgement(replayCall(gate, id));
        return { id, file, row, record, outcome, identity: gate.identities?.[id] };
      }),
      rechecks: rechecks.map(({ id, file, row, record, rows }) => {
        const { outcome } = answers.judgement(recheckCall(gate, rows));
        return { id, file, row, record, outcome, identity: gate.identities?.[id] };
      }),
      ...(!isWithheld && screeningOf(gate, answers)),
      edition: gate.edition,
      target: targetOf(gate, corpora[gate.corpus]?.files),
      documents: gate.documents,
      terms: termsSchema.parse({ ...gate, redact: plan.redact }),
      keepsTolerance: isWithheld ? undefined : keepsTolerance(gate, answers),
      exhaustive: new Set(defects.map(({ site }) => site)).size === gate.sites,
    };
  });
}

/** A baseline as a redacted run may store it. No comparison reads what is left out. */
export function redactedBaseline(baseline: Baseline): Baseline {
  const unkeyed = <T extends DefectOutcome>(defect: T): T => ({ ...defect, record: undefined });
  return baseline.map((old) => ({
    ...old,
    defects: old.defects.map(unkeyed),
    leaks: old.leaks?.map(unkeyed),
    terms: old.terms && {
      ...old.terms,
      definition: old.terms.definition && withoutValues(old.terms.definition),
    },
  }));
}

/** Tells each staged gate what the baseline's doses named, if those doses were of today's data. */
export function planLapses(
  plan: Plan,
  corpora: Fingerprint["corpora"],
  baseline: Baseline = [],
): void {
  const earlier = new Map(baseline.map((old) => [old.gate, old]));
  for (const gate of plan.gates) {
    const old = earlier.get(gate.id);
    if (gate.stages && old?.unnamed && old.data === corpora[gate.corpus]?.data)
      gate.formerlyUnnamed = old.unnamed;
  }
}

/** For each gate, the hits that a run against this baseline tries again. */
export function formerHitsOf(baseline: Baseline = []): Map<string, Identity[]> {
  return new Map(
    baseline.map(({ gate, defects, owed = [] }) => [
      gate,
      [...defects, ...owed].flatMap(({ outcome, identity }) =>
        ["hit", "prevented"].includes(outcome) && identity ? [identity] : [],
      ),
    ]),
  );
}
