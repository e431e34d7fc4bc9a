// The settings of each kind of validator.
import * as z from "zod";
import { messageOf, SettingError } from "../base/errors.js";
import { isMapping } from "../base/mapping.js";
import { suggestion } from "../base/nearest.js";
import { parseSettings } from "./parse.js";

const name = z.string().min(1);
const word = z.union([z.string(), z.number(), z.boolean()]);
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

/** Python's `(?P<name>` is taken too. */
export function linePattern(pattern: string): RegExp {
  return new RegExp(pattern.replaceAll("(?P<", "(?<"));
}

const pattern = z.string().check(({ value, issues }) => {
  try {
    linePattern(value);
    if (!/\(\?P?<code>/.test(value))
      throw new Error("needs a group named code, such as (?<code>[A-Z_]+)");
  } catch (error) {
    issues.push({ code: "custom", input: value, message: messageOf(error) });
  }
});

const source = {
  from: z
    .enum(["stdout", "stderr", "result"])
    .optional()
    .describe("`result` is the file at {result}."),
  rowOffset: z
    .int()
    .optional()
    .describe("Added to each row: -1 for a tool that counts the header."),
};

const part = name.optional();
const outputs = {
  jsonl: z.strictObject({ format: z.literal("jsonl").optional(), ...source }),
  regex: z.strictObject({ format: z.literal("regex"), pattern, ...source }),
  json: z.strictObject({
    format: z.literal("json"),
    blockers: z
      .string()
      .optional()
      .describe("The dotted path of the list. `*` stands for every item or key."),
    parts: z
      .strictObject({
        code: part,
        message: part,
        file: part,
        row: part,
        field: part,
        severity: part,
        confidence: part,
      })
      .optional()
      .describe("The dotted path of each part in an item. Each leading `^` goes up one level."),
    where: z
      .record(z.string(), word)
      .optional()
      .describe("Only items with these values are blockers."),
    ...source,
  }),
  junit: z.strictObject({ format: z.literal("junit"), ...source }),
  sarif: z.strictObject({ format: z.literal("sarif"), ...source }),
  text: z.strictObject({
    format: z.literal("text"),
    from: source.from.describe("The default is stdout and stderr together."),
  }),
  "exit-code": z.strictObject({ format: z.literal("exit-code"), ...source }),
};

const formatName = z.enum(["jsonl", "regex", "json", "junit", "sarif", "text", "exit-code"]);

/** A union whose faults are told by the one member that was meant, since zod cannot know which that is. */
function chosen<T extends z.ZodType>(union: T, choose: (value: unknown) => z.ZodType) {
  return z.preprocess((value: z.input<T>, context) => {
    try {
      parseSettings(choose(value), value);
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      context.issues.push({
        code: "custom",
        input: value,
        path: [...error.path],
        message: error.message,
      });
    }
    return value;
  }, union);
}

const outputUnion = z.union([formatName.exclude(["regex"]), ...Object.values(outputs)]);

const output = chosen(outputUnion, (value) => {
  if (value === "regex")
    throw new SettingError([], 'needs a pattern. Write { format: regex, pattern: "(?<code>…)" }.');
  if (!isMapping(value)) return formatName;
  const { format } = parseSettings(z.looseObject({ format: formatName.default("jsonl") }), value);
  return outputs[format];
});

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
    output: output.optional(),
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
export type OutputConfig = z.output<(typeof outputs)[keyof typeof outputs]>;
export type JsonOutputConfig = z.output<typeof outputs.json>;

/** Whether a validator's gates are made from its checks at each run. */
export function derives(validator: ValidatorConfig | undefined): boolean {
  return validator !== undefined && "preset" in validator && validator.derive === true;
}

/** The format that a command's `output` names, in its short form or its long one. */
export function outputFormatOf({ output }: Record<string, unknown>): unknown {
  return isMapping(output) ? output.format : output;
}
