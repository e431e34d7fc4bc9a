// The keys of a configuration, with their defaults.

import * as z from "zod";
import { withoutDotSlash } from "../base/files.js";
import { corpusSchema, sheetSchema } from "./corpus-schema.js";
import { findingCodeSchema } from "./finding-codes.js";
import { regularExpression, validatorSchema } from "./validator-schema.js";

const text = z.union([z.string().min(1), z.number()]).transform(String);
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const expectation = z
  .strictObject({
    code: text.optional(),
    any: z.literal(true).optional().describe("Takes any complaint. The gate is then unattributed."),
    // Blockers name their files from the corpus's root, without "./".
    file: z.string().overwrite(withoutDotSlash).optional(),
    field: z.string().optional(),
    message: regularExpression
      .optional()
      .describe("A regular expression that the blocker's message must match."),
    sameRow: z
      .boolean()
      .optional()
      .describe("The blocker must name a row that the defect touched or collides with."),
  })
  .check(({ value, issues }) => {
    const parts = Object.values(value).filter((part) => part !== undefined && part !== false);
    const refuse = (message: string) => issues.push({ code: "custom", input: value, message });
    if (parts.length === 0)
      refuse("needs a code, a message, a file or a field, or else `any: true`.");
    if (value.any && parts.length > 1)
      refuse("`any` takes every complaint. Remove it, or the other keys.");
  });

export const expectSchema = z.union([text.transform((code): Expect => ({ code })), expectation]);
export type Expect = z.infer<typeof expectation>;

const where = z
  .record(z.string(), z.union([scalar, z.array(scalar).min(1)]))
  .describe("Only records whose fields have these values are sites.");

// The other keys are the corruptor's options, checked once the corruptor is known.
const decoySchema = z.looseObject({
  use: z.string().min(1).describe("A built-in name, or the path of your own module."),
  file: z
    .string()
    .min(1)
    .optional()
    .describe("The file to edit, from the corpus's root. A glob names documents."),
  // Of any type, since outside a database it may be an option of the user's own corruptor.
  table: z.unknown().optional().describe("The table to edit, in a database: trips, or raw.trips."),
  records: z
    .string()
    .optional()
    .describe("The dotted path of the records in a JSON, YAML or TOML file."),
  sheet: sheetSchema.optional(),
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
  tolerance: z
    .number()
    .min(0)
    .lt(1)
    .describe("With `policy: dosed`: the density that the gate may let through."),
};

const samplingMode = z
  .enum(["staged", "fixed"])
  .describe(
    "`staged` stops a gate early when its answers agree. `fixed` replays all that is drawn.",
  );

const blockOn = z
  .array(findingCodeSchema)
  .describe("Findings that block, which otherwise only warn. A gate's list replaces the run's.");

export const waiverSchema = z.strictObject({ reason: z.string().min(1), until: z.iso.date() });

const gateSchema = z.strictObject({
  id: text,
  corpus: text.optional(),
  validator: text.optional(),
  check: z
    .string()
    .optional()
    .describe("The name of the check that it measures, where its `expect` does not tell."),
  corruptor: decoySchema.extend({ expect: expectSchema.optional() }),
  where: where.optional(),
  decoys: z
    .array(decoySchema)
    .optional()
    .describe("Harmless edits that the validator must accept."),
  waiver: waiverSchema.optional(),
  blockOn: blockOn.optional(),
  sampling: samplingMode.optional(),
  ...z.object(sampling).partial().shape,
});

const named = <T extends z.ZodType>(entry: T, noun: string) =>
  z.record(z.string(), entry).refine((all) => Object.keys(all).length > 0, `needs a ${noun}`);

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal([1, 2]).describe("Version 2 has the same keys, and stricter defaults."),
  seed: z.union([z.string(), z.number()]).transform(String).default("0"),
  densities: sampling.densities.default([0.05, 0.1, 0.25]),
  instances: sampling.instances.default(3),
  floor: sampling.floor.default(0.5),
  replayLimit: sampling.replayLimit.default(100),
  sampling: samplingMode.optional(),
  policy: sampling.policy.default("overall"),
  tolerance: sampling.tolerance.optional(),
  blockOn: blockOn.optional(),
  redact: z
    .boolean()
    .default(false)
    .describe("Keeps cell values and validators' messages out of every file."),
  retired: z
    .array(text)
    .default([])
    .describe("Gates of the baseline that were removed on purpose."),
  accepted: z
    .array(text)
    .optional()
    .describe("New definitions of gates that are meant. The finding `redefined` gives each entry."),
  corpora: named(corpusSchema, "corpus"),
  validators: named(validatorSchema, "validator"),
  gates: z
    .array(gateSchema)
    .default([])
    .describe("May be left out where a validator has `derive`."),
});

/** A configuration as it is written. */
export type ConfigInput = z.input<typeof configSchema>;
/** A configuration with its defaults. Paths are relative to the folder of `source`, the file that it came from. */
export type Config = z.output<typeof configSchema> & { source: string };
export type GateConfig = z.output<typeof gateSchema>;
export type CorruptorConfig = z.output<typeof decoySchema>;
export type Policy = z.output<typeof sampling.policy>;
export const policySchema = sampling.policy;
