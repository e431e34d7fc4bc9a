import * as z from "zod";
import { messageOf } from "../base/errors.js";
import { corpusSchema } from "./corpus-schema.js";
import { validatorSchema } from "./validator-schema.js";

const text = z.union([z.string().min(1), z.number()]).transform(String);
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const regularExpression = z.string().check((context) => {
  try {
    new RegExp(context.value);
  } catch (error) {
    context.issues.push({ code: "custom", input: context.value, message: messageOf(error) });
  }
});

const expectation = z.strictObject({
  code: text,
  // Blockers name their files from the corpus's root, without "./".
  file: z
    .string()
    .overwrite((file) => file.replace(/^(\.\/)+/, ""))
    .optional(),
  field: z.string().optional(),
  message: regularExpression.optional().describe("A regular expression that the blocker's message must match."),
  sameRow: z.boolean().optional().describe("The blocker must name a row that the defect touched or collides with."),
});

export const expectSchema = z.union([text.transform((code): Expect => ({ code })), expectation]);
export type Expect = z.infer<typeof expectation>;

const where = z
  .record(z.string(), z.union([scalar, z.array(scalar).min(1)]))
  .describe("Only records whose fields have these values are sites.");

// The other keys are the corruptor's options, checked once the corruptor is known.
const decoySchema = z.looseObject({
  use: z.string().min(1).describe("A built-in name, or the path of your own module."),
  file: z.string().min(1).optional().describe("The file to edit, from the corpus's root. A glob names documents."),
  records: z.string().optional().describe("The dotted path of the records in a JSON or YAML file."),
  where: where.optional(),
});

const sampling = {
  densities: z
    .array(z.number().min(0).max(1))
    .refine((densities) => densities.some((density) => density > 0), "needs a density above 0"),
  instances: z.int().min(1).max(10_000),
  floor: z.number().gt(0).max(1),
  replayLimit: z.union([z.int().min(1), z.literal("all")]),
  policy: z.enum(["overall", "every-arm", "lower-bound", "dosed"]),
  tolerance: z.number().min(0).lt(1).describe("With `policy: dosed`: the density that the gate may let through."),
};

export const waiverSchema = z.strictObject({ reason: z.string().min(1), until: z.iso.date() });

const gateSchema = z.strictObject({
  id: text,
  corpus: text.optional(),
  validator: text.optional(),
  corruptor: decoySchema.extend({ expect: expectSchema.optional() }),
  where: where.optional(),
  decoys: z.array(decoySchema).optional().describe("Harmless edits that the validator must accept."),
  waiver: waiverSchema.optional(),
  ...z.object(sampling).partial().shape,
});

const named = <T extends z.ZodType>(entry: T, noun: string) =>
  z.record(z.string(), entry).refine((all) => Object.keys(all).length > 0, `needs a ${noun}`);

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  seed: z.union([z.string(), z.number()]).transform(String).default("0"),
  densities: sampling.densities.default([0.05, 0.1, 0.25]),
  instances: sampling.instances.default(3),
  floor: sampling.floor.default(0.5),
  replayLimit: sampling.replayLimit.default(100),
  policy: sampling.policy.default("overall"),
  tolerance: sampling.tolerance.optional(),
  redact: z.boolean().default(false).describe("Keeps cell values and validators' messages out of every file."),
  retired: z.array(text).default([]).describe("Gates of the baseline that were removed on purpose."),
  corpora: named(corpusSchema, "corpus"),
  validators: named(validatorSchema, "validator"),
  gates: z.array(gateSchema).min(1, "needs a gate"),
});

/** A configuration as it is written. */
export type ConfigInput = z.input<typeof configSchema>;
/** A configuration with its defaults. Paths are relative to the folder of `source`, the file that it came from. */
export type Config = z.output<typeof configSchema> & { source: string };
export type GateConfig = z.output<typeof gateSchema>;
export type CorruptorConfig = z.output<typeof decoySchema>;
export type Policy = z.output<typeof sampling.policy>;
export const policySchema = sampling.policy;
