// Checks settings against a schema, and puts the first fault in plain words.
import * as z from "zod";
import { SettingError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { shortened } from "../base/text.js";

type Issue = z.core.$ZodIssue;

const typeNames: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
};

/** Checks settings against a schema. The first fault is thrown as a SettingError, in plain words. */
export function parseSettings<T extends z.ZodType>(schema: T, value: unknown): z.output<T> {
  // Compiling a parser for each schema takes longer than reading a configuration without one.
  const result = schema.safeParse(value, {
    reportInput: true,
    error: unknownKeyMessage,
    jitless: true,
  });
  if (result.success) return result.data;
  throw errorFor(result.error.issues, []);
}

// Only while it parses does zod say which schema met the key, and so which keys were valid.
function unknownKeyMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  const [key = ""] = issue.keys;
  const valid = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).filter(
    (name) => name !== "$schema",
  );
  return `unknown key "${key}". ${valid.length > 0 ? suggestion(key, valid) : "Remove it."}`;
}

function errorFor(issues: readonly Issue[], above: PropertyKey[]): SettingError {
  // A misspelt key also shows as a missing one, and the misspelling is the better lead.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as Issue);
  const path = [...above, ...issue.path];
  if (issue.code === "unrecognized_keys")
    return new SettingError([...path, ...issue.keys.slice(0, 1)], issue.message);
  if (issue.code === "invalid_union") {
    const fitting = issue.errors.filter((branch) => !branch.some(isWrongKind));
    if (fitting[0]) return errorFor(fitting[0], path);
  }
  return new SettingError(path, inWords(issue));
}

function isWrongKind(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_union")
    return issue.errors.every((branch) => branch.some(isWrongKind));
  return issue.code === "invalid_type" || issue.code === "invalid_value";
}

function expected(issue: Issue): string[] {
  if (issue.code === "invalid_type") return [typeNames[issue.expected] ?? issue.expected];
  if (issue.code === "invalid_value") return issue.values.map((value) => JSON.stringify(value));
  if (issue.code === "invalid_union") return [...new Set(issue.errors.flat().flatMap(expected))];
  return [];
}

function valueText(value: unknown): string {
  // JSON would spell NaN and Infinity as null.
  if (typeof value === "number") return String(value);
  return JSON.stringify(value) ?? String(value);
}

function inWords(issue: Issue): string {
  const found = shortened(valueText(issue.input), 60);
  const wanted = expected(issue).join(" or ");
  if (wanted && issue.input === undefined) return `is missing. Add it: ${wanted}.`;
  if (
    issue.code === "invalid_value" &&
    typeof issue.input === "string" &&
    issue.values.length > 1
  ) {
    return `unknown value ${found}. ${suggestion(issue.input, issue.values.map(String))}`;
  }
  if (wanted) return `must be ${wanted}, not ${found}.`;
  if (issue.code === "too_small" && issue.origin === "number") {
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}, not ${found}.`;
  }
  if (issue.code === "too_big" && issue.origin === "number") {
    return `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}, not ${found}.`;
  }
  if (issue.code === "too_small" && issue.minimum === 1 && issue.message.startsWith("Too"))
    return "must not be empty.";
  if (issue.code === "invalid_format" && issue.format === "date")
    return `must be a date as YYYY-MM-DD, not ${found}.`;
  return /[.?)]$/.test(issue.message) ? issue.message : `${issue.message}.`;
}

/** A union whose faults are told by the one member that was meant, since zod cannot know which that is. */
export function chosen<T extends z.ZodType>(union: T, choose: (value: unknown) => z.ZodType) {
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
