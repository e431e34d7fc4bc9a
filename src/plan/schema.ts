import * as z from "zod";
import { validationClassSchema } from "../config/corpus-schema.js";
import { policySchema, waiverSchema } from "../config/schema.js";
import { traitsSchema } from "./traits.js";

const defectSchema = z.object({
  id: z.string(),
  site: z.int(),
  file: z.string(),
  row: z.int().optional(),
  field: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
});

const instanceSchema = z.object({
  id: z.string(),
  seed: z.string(),
  /** The ids of the defects to replay, in the order that they were drawn. */
  defects: z.array(z.string()),
});

/** An arm whose count is zero has no instances. */
const armSchema = z.object({ id: z.string(), density: z.number(), count: z.int(), instances: z.array(instanceSchema) });

const gateSchema = z.object({
  id: z.string(),
  corpus: z.string(),
  validator: z.string(),
  corruptor: z.string(),
  /** Of all that decides which edits are made and how they are judged. */
  digest: z.string(),
  file: z.string(),
  /** The documents that `file` names, when it is a glob. */
  documents: z.array(z.string()).optional(),
  fields: z.array(z.string()),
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
  traits: traitsSchema,
  decoys: z.array(defectSchema.extend({ use: z.string() })).optional(),
});

export const planSchema = z.object({
  seed: z.string(),
  redact: z.boolean(),
  skippedGates: z.array(z.string()),
  retired: z.array(z.string()),
  corpora: z.array(
    z.object({
      id: z.string(),
      digest: z.string(),
      class: validationClassSchema.optional(),
      sourceUrl: z.string().optional(),
      files: z.array(z.string()),
    }),
  ),
  gates: z.array(gateSchema),
});

/** Every arm, draw and defect of a run, as plain data. Corpora and gates are sorted by id. */
export type Plan = z.infer<typeof planSchema>;
export type GatePlan = z.infer<typeof gateSchema>;
export type ArmPlan = z.infer<typeof armSchema>;
export type InstancePlan = z.infer<typeof instanceSchema>;
export type Defect = z.infer<typeof defectSchema>;
