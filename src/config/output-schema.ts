// The settings of a command's `output`, for each format that gatespike reads.
import * as z from "zod";
import { messageOf, SettingError } from "../base/errors.js";
import { isMapping } from "../base/mapping.js";
import { chosen, parseSettings } from "./parse.js";

/** A value that YAML may have read as a number or a boolean. */
export const word = z.union([z.string(), z.number(), z.boolean()]);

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

const part = z.string().min(1).optional();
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

const outputUnion = z.union([formatName.exclude(["regex"]), ...Object.values(outputs)]);

export const outputSchema = chosen(outputUnion, (value) => {
  if (value === "regex")
    throw new SettingError([], 'needs a pattern. Write { format: regex, pattern: "(?<code>…)" }.');
  if (!isMapping(value)) return formatName;
  const { format } = parseSettings(z.looseObject({ format: formatName.default("jsonl") }), value);
  return outputs[format];
});

export type OutputConfig = z.output<(typeof outputs)[keyof typeof outputs]>;
export type JsonOutputConfig = z.output<typeof outputs.json>;

/** The format that a command's `output` names, in its short form or its long one. */
export function outputFormatOf({ output }: Record<string, unknown>): unknown {
  return isMapping(output) ? output.format : output;
}
