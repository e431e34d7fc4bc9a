// The plan, as plan.json stores it.
import * as z from "zod";
import { validationClassSchema } from "../config/corpus-schema.js";
import { findingCodeSchema } from "../config/finding-codes.js";
import { policySchema, waiverSchema } from "../config/schema.js";
import { listedValidatorSchema } from "./checks.js";
import { definitionSchema } from "./definition.js";
import { groupingsSchema } from "./groupings/groupings.js";
import { identitySchema } from "./rechecks.js";
import { valuesShape } from "./shown-types.js";

export const defectSchema = z.object({
  id: z.string(),
  site: z.int(),
  file: z.string(),
  row: z.int().optional(),
  /** The record's key or id. */
  record: z.string().optional(),
  field: z.string().optional(),
  ...valuesShape,
});

const instanceSchema = z.object({
  id: z.string(),
  seed: z.string(),
  /** The ids of the defects to replay, in the order that they were drawn. */
  defects: z.array(z.string()),
});

/** An arm whose count is zero has no instances. */
const armSchema = z.object({
  id: z.string(),
  density: z.number(),
  count: z.int(),
  instances: z.array(instanceSchema),
});

export const gatePlanSchema = z.object({
  id: z.string(),
  corpus: z.string(),
  validator: z.string(),
  corruptor: z.string(),
  /** Of all that decides which edits are made and how they are judged. */
  digest: z.string(),
  file: z.string(),
  /** The documents or parts that `file` names, when it is a glob or a folder. */
  documents: z.array(z.string()).optional(),
  fields: z.array(z.string()),
  /** The fields with a `*`. */
  nestedFields: z.array(z.string()).optional(),
  touchedFields: z.array(z.string()),
  expect: z.string(),
  attributed: z.boolean(),
  floor: z.number(),
  policy: policySchema,
  tolerance: z.number().optional(),
  waiver: waiverSchema.optional(),
  records: z.int().optional(),
  sites: z.int(),
  arms: z.array(armSchema),
  /** Each distinct defect once, by id. `traits` follows this order. */
  defects: z.array(defectSchema),
  traits: groupingsSchema,
  decoys: z.array(defectSchema.extend({ use: z.string() })).optional(),
  /** The decoys that gatespike itself tries on an unattributed gate. */
  harmless: z.array(defectSchema.extend({ use: z.string() })).optional(),
  /** Under `confirmWith`: how many hits and misses the real command gets, and the ids of harmless edits for it. */
  confirm: z.object({ defects: z.int(), harmless: z.array(z.string()).optional() }).optional(),
  /** The rules by which it is judged. Read edition.ts before adding a key. */
  edition: z.int().optional(),
  blockOn: z.array(findingCodeSchema).optional(),
  /** Within what `redact` allows. The digests are of the real values. */
  definition: definitionSchema.optional(),
  definitionDigests: z.record(z.string(), z.string()).optional(),
  /** Under `policy: dosed`: the smallest dose above the tolerance, and a seed for each run of it. */
  toleranceDose: z.object({ count: z.int(), seeds: z.array(z.string()) }).optional(),
  /** Its defects write one value over different ones, so any two of them make a duplicate. */
  repeatsValue: z.literal(true).optional(),
  /** The baseline's hits that the draw lacks. They are replayed, and never enter recall. */
  rechecks: z.array(defectSchema.extend({ rows: z.string() })).optional(),
  /** Under `sampling: staged`: the distinct defects replayed by the end of each stage. */
  stages: z.array(z.int()).optional(),
  /** The drawn defects that the baseline caught. A gate that stops short of them rechecks them. */
  formerHits: z.array(z.string()).optional(),
  /** By seed, from a baseline of the same data: the records that the answer to each dose did not name. */
  formerlyUnnamed: z.record(z.string(), z.string()).optional(),
  /** Of each defect and recheck, by id. */
  identities: z.record(z.string(), identitySchema).optional(),
});

export const setAsideSchema = z.object({
  validator: z.string(),
  code: z.string(),
  field: z.string().optional(),
  message: z.string().optional(),
  reason: z.string(),
});

export const planSchema = z.object({
  seed: z.string(),
  redact: z.boolean(),
  skippedGates: z.array(z.string()),
  /** Under `--changed`: when the run finished in which the skipped gates passed. They have not changed since. */
  unchangedSince: z.string().optional(),
  retired: z.array(z.string()),
  corpora: z.array(
    z.object({
      id: z.string(),
      digest: z.string(),
      class: validationClassSchema.optional(),
      sourceUrl: z.string().optional(),
      files: z.array(z.string()),
      /** Those of `files` that are tables of a database. */
      tables: z.array(z.string()).optional(),
    }),
  ),
  gates: z.array(gatePlanSchema),
  accepted: z.array(z.string()).optional(),
  /** The validators whose presets list their checks, by id. */
  listed: z.array(listedValidatorSchema).optional(),
  setAside: z.array(setAsideSchema).optional(),
});

/** Every arm, draw and defect of a run, as plain data. Corpora and gates are sorted by id. */
export type Plan = z.infer<typeof planSchema>;
export type GatePlan = z.infer<typeof gatePlanSchema> & {
  /** How many defects are repeated, if fewer than the most. A staged gate's answers decide it, so it is not stored. */
  repeats?: number;
};
export type ArmPlan = z.infer<typeof armSchema>;
export type InstancePlan = z.infer<typeof instanceSchema>;
export type Defect = z.infer<typeof defectSchema>;
