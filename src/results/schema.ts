// The shapes of report.json and replays.jsonl.
import * as z from "zod";
import { blockerSchema } from "../base/blocker.js";
import { validationClassSchema } from "../config/corpus-schema.js";
import { findingCodeSchema } from "../config/finding-codes.js";
import { policySchema, waiverSchema } from "../config/schema.js";
import { definitionSchema } from "../plan/definition.js";
import { setAsideSchema } from "../plan/schema.js";
import { valuesShape } from "../plan/shown-types.js";
import { measuredWithSchema } from "../validators/measured-with.js";

const count = z.int().min(0);
const share = z.number().min(0).max(1);
const interval = z
  .tuple([share, share])
  .describe("95%, over distinct defects: Wilson, widened for a staged gate.");
const placeShape = {
  file: z.string(),
  row: count.optional(),
  record: z.string().optional().describe("The record's key or id, unless that is its `row`."),
};
export const tallySchema = z.object({ replayed: count, hits: count });
const refusal = <const Codes extends readonly string[]>(...codes: Codes) =>
  z.object({ code: z.enum(codes), message: z.string() });

const findingSchema = z.object({
  code: findingCodeSchema,
  blocking: z.boolean(),
  message: z.string(),
});

const dosed = z.union([
  z.object({ runs: count, caught: count }),
  z.object({ refusal: refusal("dose-unrealisable") }),
]);

const armHead = { id: z.string(), requestedDensity: share };

const refusedArm = z.object({
  ...armHead,
  status: z.literal("refused"),
  refusal: refusal("density-unrealisable", "prevented"),
});

const measuredArm = z.object({
  ...armHead,
  status: z.enum(["sensitive", "not-sensitive"]),
  realisedDensity: share,
  count,
  injected: count,
  replayed: count.describe(
    "Less than `injected` when replayLimit left defects out, or some were prevented.",
  ),
  prevented: count.optional().describe("Defects that the database refused. They are in no figure."),
  hits: count,
  misses: count,
  errors: count,
  recall: share,
  distinct: tallySchema,
  interval,
  offTarget: z.record(z.string(), count).describe("Replays in which that code came."),
  dosed,
  instances: z.array(
    z.object({ id: z.string(), seed: z.string(), ...tallySchema.shape, recall: share }),
  ),
});

const regionSchema = z.object({
  kind: z.string(),
  description: z.string(),
  field: z.string().optional(),
  inside: tallySchema.describe("The blind part."),
  outside: tallySchema,
});

const gateHead = {
  id: z.string(),
  corpus: z.string(),
  validator: z.string(),
  corruptor: z.string(),
  file: z.string(),
  definition: definitionSchema.optional().describe("Under `redact`, without its values."),
  blocking: z.boolean(),
};

export const controlRefusalSchema = refusal(
  "control-false-positive-rate-exceeded",
  "control-failed",
).extend({
  blockers: z.array(blockerSchema),
  couldSetAside: z
    .array(setAsideSchema.pick({ code: true, field: true }))
    .optional()
    .describe("The checks that warned, when the corpus was accepted all the same."),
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
  blockOn: z.array(findingCodeSchema).optional().describe("The warnings that block this gate."),
  sites: count,
  findings: z.array(findingSchema),
};

const unmeasuredGate = z.object({
  ...plannedGate,
  status: z.literal("unmeasured"),
  refusal: refusal("density-unrealisable", "no-eligible-sites"),
  arms: z.array(refusedArm).optional(),
});

const decision = z.enum(["accept", "reject"]);

const confirmationSchema = z.object({
  confirmed: z.boolean(),
  replayed: count,
  agreed: count,
  errors: count.describe("Crashes and timeouts, which are no decisions."),
  rejectsAnyChange: z.literal(true).optional(),
  differences: z
    .array(
      z.object({
        defect: z.string(),
        ...placeShape,
        field: z.string().optional(),
        ...valuesShape,
        standIn: decision,
        real: decision,
      }),
    )
    .optional(),
});

const prevented = z
  .object({ defects: count, by: z.record(z.string(), count) })
  .describe(
    "The distinct defects that the database refused, by constraint. They are in no figure.",
  );

const preventedGate = z.object({
  ...plannedGate,
  status: z.literal("prevented"),
  refusal: refusal("prevented"),
  prevented,
  arms: z.array(refusedArm).optional(),
});

const measuredGate = z.object({
  ...plannedGate,
  status: z.enum(["sensitive", "not-sensitive"]),
  expect: z.string().describe("The code of the expected blocker."),
  records: count
    .optional()
    .describe("Records in the file, unless the corruptor has one site by nature."),
  exhaustive: z.boolean(),
  replayLimit: count.optional().describe("Present when it left defects out."),
  stages: z
    .array(count)
    .optional()
    .describe("Under `sampling: staged`: the defects replayed by the end of each stage."),
  stoppedEarly: z.literal(true).optional().describe("Its answers agreed, so it left stages out."),
  ...tallySchema.shape,
  recall: share,
  interval,
  offTarget: z.record(z.string(), count).describe("Distinct defects with which that code came."),
  misses: z.object({ silent: count, "off-target": count, unenforced: count }),
  errors: z.object({ crash: count, timeout: count, "unreadable-output": count }),
  stopped: z
    .object({ defects: count, by: z.record(z.string(), count) })
    .optional()
    .describe("The misses that another check rejected, and its codes."),
  prevented: prevented.optional(),
  toleranceDose: z
    .object({ count, realisedDensity: share, dosed })
    .optional()
    .describe("Under `policy: dosed`: the smallest dose above the tolerance."),
  suspects: tallySchema
    .optional()
    .describe("Records that a dose's answer did not name, replayed alone. No part of recall."),
  leaks: z
    .array(
      z.object({
        defect: z.string(),
        ...placeShape,
        field: z.string().optional(),
        ...valuesShape,
      }),
    )
    .optional()
    .describe("The suspects that were missed."),
  blindRegions: z.array(regionSchema).optional(),
  detectionLimit: z.object({ passedAt: share.optional(), firesAt: share }).optional(),
  decoys: z.object({ replayed: count, fired: count }).optional(),
  firedDecoys: z
    .array(
      z.object({
        use: z.string(),
        decoy: z.string(),
        ...placeShape,
        field: z.string().optional(),
        ...valuesShape,
        error: z.string().optional(),
        blockers: z.array(blockerSchema),
      }),
    )
    .optional()
    .describe("The first few."),
  confirmation: confirmationSchema
    .optional()
    .describe("What the command under `confirmWith` decided."),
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
  change: z.enum([
    "unchanged",
    "improved",
    "regressed",
    "redefined",
    "inconclusive",
    "incomparable",
    "new",
    "removed",
    "retired",
  ]),
  message: z.string(),
  redefined: z
    .object({
      accept: z.string().describe("The entry of `accepted` that admits the new definition."),
      accepted: z.boolean(),
      message: z.string(),
    })
    .optional(),
  defects: z
    .array(
      z.object({
        defect: z.string(),
        ...placeShape,
        was: z.string(),
        now: z.string(),
      }),
    )
    .optional(),
});

const checkNote = z.object({ name: z.string(), reason: z.string() });

const checkCountSchema = z.object({
  total: count,
  measured: count.describe("The checks with a gate that has a figure."),
  unmeasured: z.array(checkNote.extend({ skipped: z.literal(true).optional() })),
  inPart: z
    .array(checkNote)
    .optional()
    .describe("Measured checks that also make a claim with no gate."),
});

const validatorReportSchema = z.object({
  id: z.string(),
  ...measuredWithSchema.partial().shape,
  confirmed: z
    .boolean()
    .optional()
    .describe("Whether a real command bore out each of its measured gates."),
  checks: checkCountSchema.optional().describe("Where the tool lists its checks."),
  unlisted: z.string().optional().describe("Why its checks could not be listed."),
});

const runFindingSchema = findingSchema.extend({
  gate: z.string().optional(),
  validator: z.string().optional(),
  check: z.string().optional(),
});

export const reportSchema = z.object({
  format: z.literal(1),
  seed: z.string(),
  verdict: z.enum(["pass", "blocked", "withheld"]),
  redacted: z.literal(true).optional(),
  skippedGates: z.array(z.string()).optional(),
  unchangedSince: z
    .string()
    .optional()
    .describe("Under `--changed`: when the run finished in which the skipped gates passed."),
  setAside: z.array(setAsideSchema).optional().describe("Checks that were not measured."),
  corpora: z.array(provenanceSchema.extend({ id: z.string() })),
  validators: z.array(validatorReportSchema).optional(),
  doesNotMeasure: z.object({
    custody: z.string(),
    generalization: z.string(),
    absentClasses: z.string(),
    fromScratchDetection: z.string(),
  }),
  gates: z.array(
    z.discriminatedUnion("status", [withheldGate, unmeasuredGate, preventedGate, measuredGate]),
  ),
  coverage: z
    .array(
      z.object({
        corpus: z.string(),
        untouchedFiles: z.array(z.string()).describe("Data files, and tables of a database."),
        untouchedTables: z.array(z.string()).optional().describe("The tables among those."),
        files: z.array(
          z.object({
            file: z.string(),
            touchedFields: z.array(z.string()),
            untouchedFields: z.array(z.string()),
          }),
        ),
      }),
    )
    .describe("What no measured gate of this run touches is unmeasured."),
  baseline: z.array(comparisonSchema).optional(),
  findings: z
    .array(runFindingSchema)
    .optional()
    .describe("About gates that are gone, and checks that have none."),
});

export const replaySchema = z.object({
  gate: z.string(),
  arm: z.string(),
  instance: z.string(),
  defect: z.string(),
  ...placeShape,
  field: z.string().optional(),
  ...valuesShape,
  outcome: z.enum(["hit", "miss", "error", "prevented"]),
  constraint: z.string().optional().describe("What prevented it."),
  reason: z
    .enum(["silent", "off-target", "unenforced", "crash", "timeout", "unreadable-output"])
    .optional(),
  blockers: z.array(blockerSchema),
  moreBlockers: count.optional().describe("How many more came than are kept."),
  detail: z.string().optional().describe("After an error: what the validator said as it failed."),
});

/** report.json. */
export type Report = z.infer<typeof reportSchema>;
/** A line of replays.jsonl. */
export type Replay = z.infer<typeof replaySchema>;
export type GateReport = Report["gates"][number];
export type UnmeasuredGate = z.infer<typeof unmeasuredGate>;
export type PreventedGate = z.infer<typeof preventedGate>;
export type MeasuredGate = z.infer<typeof measuredGate>;
export type MeasuredArm = z.infer<typeof measuredArm>;
export type RefusedArm = z.infer<typeof refusedArm>;
export type Confirmation = z.infer<typeof confirmationSchema>;

export type Finding = z.infer<typeof findingSchema>;
export type RunFinding = z.infer<typeof runFindingSchema>;
export type ValidatorReport = z.infer<typeof validatorReportSchema>;
export type CheckCount = z.infer<typeof checkCountSchema>;
export type BlindRegion = z.infer<typeof regionSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Provenance = z.infer<typeof provenanceSchema>;
export type Tally = z.infer<typeof tallySchema>;

/** What every report is a view of. */
export interface Results {
  report: Report;
  replays: Replay[];
}
