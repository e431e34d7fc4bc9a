// The settings of each kind of validator.
import * as z from "zod";
import { messageOf, SettingError } from "../base/errors.js";
import { isMapping } from "../base/mapping.js";
import { suggestion } from "../base/nearest.js";
import { outputSchema, word } from "./output-schema.js";
import { chosen } from "./parse.js";

const name = z.string().min(1);
const codes = z.array(z.int().min(0).max(0xffff_ffff));

export const regularExpression = z.string().check((context) => {
  try {
    new RegExp(context.value);
  } catch (error) {
    context.issues.push({ code: "custom", input: context.value, message: messageOf(error) });
  }
});

const setAside = z.strictObject({
  code: z.union([name, z.number()]).transform(String),
  field: z.string().optional(),
  message: regularExpression
    .optional()
    .describe("A regular expression that the blocker's message must match."),
  reason: name.describe("Every report shows it."),
});

export type SetAside = z.output<typeof setAside>;

const command = z
  .union([name, z.array(word).min(1)])
  .describe("An argument list, or a string for the shell.");
const exitCodes = z.strictObject({ accept: codes.min(1).optional(), reject: codes.optional() });
const timeout = z.number().positive().max(2_000_000).optional().describe("Seconds for one call.");

const confirmMapping = z.strictObject({
  command,
  cwd: name.optional().describe("The default is the configuration's folder."),
  env: z.record(z.string(), word).optional(),
  exitCodes: exitCodes.optional().describe("By default 0 accepts, and 1 to 125 reject."),
  timeout,
  project: name.optional().describe("The folder to copy. The default is the configuration's."),
  exclude: z.array(name).optional().describe("Globs for what the copy of the project leaves out."),
  defects: z
    .int()
    .min(1)
    .optional()
    .describe("How many of a gate's hits, and of its misses, to replay."),
});

const confirmWith = chosen(z.union([command, confirmMapping]), (value) =>
  isMapping(value) ? confirmMapping : command,
);

export type ConfirmConfig = z.output<typeof confirmMapping>;

/** A validator's `confirmWith`, in its long form. */
export function confirmSettings(validator: ValidatorConfig | undefined): ConfirmConfig | undefined {
  const written = validator?.confirmWith;
  return typeof written === "string" || Array.isArray(written) ? { command: written } : written;
}

/** Settings of every kind of validator. */
export const commonSettings = {
  timeout,
  confirmWith: confirmWith
    .optional()
    .describe("The team's own command. It must decide as this validator does."),
  inputs: z
    .array(name)
    .optional()
    .describe("Globs for the files that the validator imports or reads."),
  setAside: z
    .array(setAside)
    .optional()
    .describe("Checks that are taken out of the measurement. Their warnings are dropped."),
};

const skip = z.strictObject({
  check: name.describe("The check's name, as reports give it."),
  reason: name.describe("Every report shows it."),
});

/** Settings of the presets that list their tool's checks. */
export const checkSettings = {
  derive: z.boolean().optional().describe("Makes a gate of each of its checks, at each run."),
  corpus: z
    .union([name, z.number()])
    .transform(String)
    .optional()
    .describe("With `derive`, where there are several corpora: the one that its checks are about."),
  nearMisses: z.boolean().optional().describe("With `derive`: also a gate for each near miss."),
  skip: z.array(skip).optional().describe("Checks that are left unmeasured on purpose."),
};

/** Settings of the `python` validator, and of the presets that run in Python. */
export const pythonSettings = {
  interpreter: name
    .optional()
    .describe("The Python to use. The default is the active or nearest virtual environment."),
  warm: z.boolean().optional().describe("`false` starts a fresh Python for each call."),
};

const kinds = {
  command: z.strictObject({
    command,
    cwd: name.optional().describe("The default is the configuration's folder."),
    env: z.record(z.string(), word).optional(),
    exitCodes: exitCodes.optional(),
    decision: z
      .enum(["exit-code", "blockers"])
      .optional()
      .describe("What says that the corpus was rejected."),
    output: outputSchema.optional(),
    ...commonSettings,
  }),
  module: z.strictObject({
    module: name.describe(
      "A file whose default export takes the corpus's path and returns blockers.",
    ),
    ...commonSettings,
  }),
  python: z.strictObject({
    python: name.describe(
      "A file with a function that takes the corpus's path and returns blockers.",
    ),
    function: name.optional().describe("The default is `check`."),
    ...pythonSettings,
    ...commonSettings,
  }),
  // The other keys are the preset's options, checked once the preset is known.
  preset: z.looseObject({ preset: name, ...commonSettings, ...checkSettings }),
};

const kindNames = Object.keys(kinds) as (keyof typeof kinds)[];
const knownKeys = new Set(Object.values(kinds).flatMap((kind) => Object.keys(kind.shape)));

function kindOf(value: unknown): z.ZodType {
  const remedy = `Give one of: ${kindNames.join(", ")}.`;
  if (!isMapping(value))
    throw new SettingError([], `must be a mapping of keys to values. ${remedy}`);
  const [kind, second] = kindNames.filter((key) => value[key] !== undefined);
  if (second)
    throw new SettingError(
      [second],
      `a validator has one kind, and this has ${kind} too. Remove one.`,
    );
  if (kind) return kinds[kind];
  const stray = Object.keys(value).find((key) => !knownKeys.has(key));
  if (stray === undefined) throw new SettingError([], `does not say what to run. ${remedy}`);
  throw new SettingError(
    [stray],
    `unknown key "${stray}", and nothing to run. ${suggestion(stray, kindNames)}`,
  );
}

export const validatorSchema = chosen(z.union(Object.values(kinds)), kindOf);

export type ValidatorConfig = z.output<typeof validatorSchema>;
export type CommandConfig = z.output<typeof kinds.command>;
export type ModuleConfig = z.output<typeof kinds.module>;
export type PythonConfig = z.output<typeof kinds.python>;
export type PresetConfig = z.output<typeof kinds.preset>;

/** Whether a validator's gates are made from its checks at each run. */
export function derives(validator: ValidatorConfig | undefined): boolean {
  return validator !== undefined && "preset" in validator && validator.derive === true;
}
