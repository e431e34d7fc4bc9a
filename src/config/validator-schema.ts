import * as z from "zod";
import { messageOf, SettingError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { parseSettings } from "./parse.js";

const name = z.string().min(1);
const word = z.union([z.string(), z.number(), z.boolean()]);
const codes = z.array(z.int().min(0).max(0xffff_ffff));

/** Settings of every kind of validator. */
export const commonSettings = {
  timeout: z.number().positive().max(2_000_000).optional().describe("Seconds for one call."),
  inputs: z.array(name).optional().describe("Globs for the files that the validator imports or reads."),
};

/** Settings of the `python` validator, and of the presets that run in Python. */
export const pythonSettings = {
  interpreter: name.optional().describe("The Python to use. The default is the active or nearest virtual environment."),
  warm: z.boolean().optional().describe("`false` starts a fresh Python for each call."),
};

/** Python's `(?P<name>` is taken too. */
export function linePattern(pattern: string): RegExp {
  return new RegExp(pattern.replaceAll("(?P<", "(?<"));
}

const pattern = z.string().check(({ value, issues }) => {
  try {
    linePattern(value);
    if (!/\(\?P?<code>/.test(value)) throw new Error("needs a group named code, such as (?<code>[A-Z_]+)");
  } catch (error) {
    issues.push({ code: "custom", input: value, message: messageOf(error) });
  }
});

const source = {
  from: z.enum(["stdout", "stderr", "result"]).optional().describe("`result` is the file at {result}."),
  rowOffset: z.int().optional().describe("Added to each row: -1 for a tool that counts the header."),
};

const part = name.optional();
const outputs = {
  jsonl: z.strictObject({ format: z.literal("jsonl").optional(), ...source }),
  regex: z.strictObject({ format: z.literal("regex"), pattern, ...source }),
  json: z.strictObject({
    format: z.literal("json"),
    blockers: z.string().optional().describe("The dotted path of the list. `*` stands for every item or key."),
    parts: z
      .strictObject({ code: part, message: part, file: part, row: part, field: part, severity: part, confidence: part })
      .optional()
      .describe("The dotted path of each part in an item. Each leading `^` goes up one level."),
    where: z.record(z.string(), word).optional().describe("Only items with these values are blockers."),
    ...source,
  }),
  junit: z.strictObject({ format: z.literal("junit"), ...source }),
  sarif: z.strictObject({ format: z.literal("sarif"), ...source }),
  "exit-code": z.strictObject({ format: z.literal("exit-code"), ...source }),
};

const formatName = z.enum(["jsonl", "regex", "json", "junit", "sarif", "exit-code"]);

type Written = Record<string, unknown>;

const isMapping = (value: unknown): value is Written => typeof value === "object" && !!value && !Array.isArray(value);

/** A union whose faults are told by the one member that was meant, since zod cannot know which that is. */
function chosen<T extends z.ZodType>(union: T, choose: (value: unknown) => z.ZodType) {
  return z.preprocess((value: z.input<T>, context) => {
    try {
      parseSettings(choose(value), value);
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      context.issues.push({ code: "custom", input: value, path: [...error.path], message: error.message });
    }
    return value;
  }, union);
}

const outputUnion = z.union([formatName.exclude(["regex"]), ...Object.values(outputs)]);

const output = chosen(outputUnion, (value) => {
  if (value === "regex") throw new SettingError([], 'needs a pattern. Write { format: regex, pattern: "(?<code>…)" }.');
  if (!isMapping(value)) return formatName;
  return outputs[parseSettings(z.looseObject({ format: formatName.default("jsonl") }), value).format];
});

const kinds = {
  command: z.strictObject({
    command: z.union([name, z.array(word).min(1)]).describe("An argument list, or a string for the shell."),
    cwd: name.optional().describe("The default is the configuration's folder."),
    env: z.record(z.string(), word).optional(),
    exitCodes: z.strictObject({ accept: codes.min(1).optional(), reject: codes.optional() }).optional(),
    decision: z.enum(["exit-code", "blockers"]).optional().describe("What says that the corpus was rejected."),
    output: output.optional(),
    ...commonSettings,
  }),
  module: z.strictObject({
    module: name.describe("A file whose default export takes the corpus's path and returns blockers."),
    ...commonSettings,
  }),
  python: z.strictObject({
    python: name.describe("A file with a function that takes the corpus's path and returns blockers."),
    function: name.optional().describe("The default is `check`."),
    ...pythonSettings,
    ...commonSettings,
  }),
  // The other keys are the preset's options, checked once the preset is known.
  preset: z.looseObject({ preset: name, ...commonSettings }),
};

const kindNames = Object.keys(kinds) as (keyof typeof kinds)[];
const knownKeys = new Set(Object.values(kinds).flatMap((kind) => Object.keys(kind.shape)));

function kindOf(value: unknown): z.ZodType {
  const remedy = `Give one of: ${kindNames.join(", ")}.`;
  if (!isMapping(value)) throw new SettingError([], `must be a mapping of keys to values. ${remedy}`);
  const [kind, second] = kindNames.filter((key) => value[key] !== undefined);
  if (second) throw new SettingError([second], `a validator has one kind, and this has ${kind} too. Remove one.`);
  if (kind) return kinds[kind];
  const stray = Object.keys(value).find((key) => !knownKeys.has(key));
  if (stray === undefined) throw new SettingError([], `does not say what to run. ${remedy}`);
  throw new SettingError([stray], `unknown key "${stray}", and nothing to run. ${suggestion(stray, kindNames)}`);
}

export const validatorSchema = chosen(z.union(Object.values(kinds)), kindOf);

export type ValidatorConfig = z.output<typeof validatorSchema>;
export type CommandConfig = z.output<typeof kinds.command>;
export type ModuleConfig = z.output<typeof kinds.module>;
export type PythonConfig = z.output<typeof kinds.python>;
export type PresetConfig = z.output<typeof kinds.preset>;
export type OutputConfig = z.output<(typeof outputs)[keyof typeof outputs]>;
export type JsonOutputConfig = z.output<typeof outputs.json>;
