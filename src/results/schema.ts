import * as z from "zod";
import { blockerSchema } from "../base/blocker.js";
import { validationClassSchema } from "../config/corpus-schema.js";
import { policySchema, waiverSchema } from "../config/schema.js";

const count = z.int().min(0);
const share = z.number().min(0).max(1);
const interval = z.tuple([share, share]).describe("95% Wilson, over distinct defects.");
const tally = z.object({ replayed: count, hits: count });
const refusal = <const Codes extends readonly string[]>(...codes: Codes) =>
  z.object({ code: z.enum(codes), message: z.string() });

const findingSchema = z.object({
  code: z.enum([
    "corpus-not-read",
    "hidden-state",
    "gate-blind",
    "policy-unmet",
    "regressed",
    "gate-removed",
    "fires-on-decoys",
    "gate-leaks",
    "validator-errors",
    "tolerance",
    "dose-accepted",
    "unattributed",
    "waiver-expired",
  ]),
  blocking: z.boolean(),
  message: z.string(),
});

const armHead = { id: z.string(), requestedDensity: share };

const refusedArm = z.object({ ...armHead, status: z.literal("refused"), refusal: refusal("density-unrealisable") });

const measuredArm = z.object({
  ...armHead,
  status: z.enum(["sensitive", "not-sensitive"]),
  realisedDensity: share,
  count,
  injected: count,
  replayed: count.describe("Less than `injected` when replayLimit left defects out."),
  hits: count,
  misses: count,
  errors: count,
  recall: share,
  distinct: tally,
  interval,
  offTarget: z.record(z.string(), count).describe("Replays in which that code came."),
  dosed: z.union([z.object({ runs: count, caught: count }), z.object({ refusal: refusal("dose-unrealisable") })]),
  instances: z.array(z.object({ id: z.string(), seed: z.string(), ...tally.shape, recall: share })),
});

const regionSchema = z.object({
  kind: z.string(),
  description: z.string(),
  field: z.string().optional(),
  inside: tally.describe("The blind part."),
  outside: tally,
});

const gateHead = {
  id: z.string(),
  corpus: z.string(),
  validator: z.string(),
  corruptor: z.string(),
  file: z.string(),
  blocking: z.boolean(),
};

export const controlRefusalSchema = refusal("control-false-positive-rate-exceeded", "control-failed").extend({
  blockers: z.array(blockerSchema),
});

const withheldGate = z.object({
  ...gateHead,
  status: z.literal("withheld"),
  refusal: controlRefusalSchema,
});

const plannedGate = {
  ...gateHead,
  attributed: z.boolean(),
  floor: share,
  policy: policySchema,
  tolerance: share.optional(),
  sites: count,
  findings: z.array(findingSchema),
};

const unmeasuredGate = z.object({
  ...plannedGate,
  status: z.literal("unmeasured"),
  refusal: refusal("density-unrealisable", "no-eligible-sites"),
  arms: z.array(refusedArm).optional(),
});

const measuredGate = z.object({
  ...plannedGate,
  status: z.enum(["sensitive", "not-sensitive"]),
  expect: z.string().describe("The code of the expected blocker."),
  records: count.optional().describe("Records in the file, unless the corruptor has one site by nature."),
  exhaustive: z.boolean(),
  replayLimit: count.optional().describe("Present when it left defects out."),
  ...tally.shape,
  recall: share,
  interval,
  offTarget: z.record(z.string(), count).describe("Distinct defects with which that code came."),
  misses: z.object({ silent: count, "off-target": count, unenforced: count }),
  errors: z.object({ crash: count, timeout: count, "unreadable-output": count }),
  blindRegions: z.array(regionSchema).optional(),
  detectionLimit: z.object({ passedAt: share.optional(), firesAt: share }).optional(),
  decoys: z.object({ replayed: count, fired: count }).optional(),
  firedDecoys: z
    .array(
      z.object({
        use: z.string(),
        decoy: z.string(),
        file: z.string(),
        row: count.optional(),
        field: z.string().optional(),
        before: z.string().optional(),
        after: z.string().optional(),
        error: z.string().optional(),
        blockers: z.array(blockerSchema),
      }),
    )
    .optional()
    .describe("The first few."),
  waiver: waiverSchema.extend({ active: z.boolean() }).optional(),
  arms: z.array(z.discriminatedUnion("status", [refusedArm, measuredArm])),
});

export const provenanceSchema = z.object({
  digest: z.string(),
  sourceUrl: z.string().optional(),
  validationClass: validationClassSchema,
  classAssumed: z.literal(true).optional(),
  corpusIdentity: z.enum(["public", "synthetic", "held-out"]),
  contaminationCaveat: z.string().optional(),
});

const comparisonSchema = z.object({
  gate: z.string(),
  change: z.enum(["unchanged", "improved", "regressed", "inconclusive", "incomparable", "new", "removed", "retired"]),
  message: z.string(),
  defects: z
    .array(z.object({ defect: z.string(), file: z.string(), row: count.optional(), was: z.string(), now: z.string() }))
    .optional(),
});

export const reportSchema = z.object({
  format: z.literal(1),
  seed: z.string(),
  verdict: z.enum(["pass", "blocked", "withheld"]),
  redacted: z.literal(true).optional(),
  skippedGates: z.array(z.string()).optional(),
  corpora: z.array(provenanceSchema.extend({ id: z.string() })),
  doesNotMeasure: z.object({
    custody: z.string(),
    generalization: z.string(),
    absentClasses: z.string(),
    fromScratchDetection: z.string(),
  }),
  gates: z.array(z.discriminatedUnion("status", [withheldGate, unmeasuredGate, measuredGate])),
  coverage: z
    .array(
      z.object({
        corpus: z.string(),
        untouchedFiles: z.array(z.string()),
        files: z.array(
          z.object({ file: z.string(), touchedFields: z.array(z.string()), untouchedFields: z.array(z.string()) }),
        ),
      }),
    )
    .describe("What no measured gate of this run touches is unmeasured."),
  baseline: z.array(comparisonSchema).optional(),
  findings: z
    .array(findingSchema.extend({ gate: z.string() }))
    .optional()
    .describe("About gates that are gone."),
});

export const replaySchema = z.object({
  gate: z.string(),
  arm: z.string(),
  instance: z.string(),
  defect: z.string(),
  file: z.string(),
  row: count.optional(),
  field: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
  outcome: z.enum(["hit", "miss", "error"]),
  reason: z.enum(["silent", "off-target", "unenforced", "crash", "timeout", "unreadable-output"]).optional(),
  blockers: z.array(blockerSchema),
  moreBlockers: count.optional().describe("How many more came than are kept."),
});

/** report.json. */
export type Report = z.infer<typeof reportSchema>;
/** A line of replays.jsonl. */
export type Replay = z.infer<typeof replaySchema>;
export type GateReport = Report["gates"][number];
export type UnmeasuredGate = z.infer<typeof unmeasuredGate>;
export type MeasuredGate = z.infer<typeof measuredGate>;
export type MeasuredArm = z.infer<typeof measuredArm>;
export type RefusedArm = z.infer<typeof refusedArm>;
export type Finding = z.infer<typeof findingSchema>;
export type BlindRegion = z.infer<typeof regionSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Provenance = z.infer<typeof provenanceSchema>;
export type Tally = z.infer<typeof tally>;

/** What every report is a view of. */
export interface Results {
  report: Report;
  replays: Replay[];
}
