// Makes a blocker from the parts that a validator gave.
import type { Blocker } from "../../base/blocker.js";
import { shortened } from "../../base/text.js";

/** Output that breaks its declared format. */
export class Unreadable extends Error {}

export type Parts = Record<string, unknown>;

export const partNames = [
  "code",
  "message",
  "file",
  "row",
  "field",
  "severity",
  "confidence",
] as const;

export const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || value === "";

const errorWords = /^(e|err|error|fail|failed|failure|fatal|critical)$/i;
const warningWords = /^(w|warn|warning|info|note|notice)$/i;

function textOf(value: unknown): string {
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch (error) {
    throw new Unreadable("A blocker is nested too deeply.", { cause: error });
  }
}

function wrong(part: string, value: unknown, wanted: string): Unreadable {
  return new Unreadable(
    `A blocker's ${part} is "${shortened(textOf(value), 60)}", which is not ${wanted}.`,
  );
}

function numberOf(part: string, value: unknown): number {
  const number =
    typeof value === "string" && /^\s*-?[\d.]+(e[+-]?\d+)?\s*$/i.test(value)
      ? Number(value)
      : value;
  if (typeof number === "number" && Number.isFinite(number)) return number;
  throw wrong(part, value, "a number");
}

function rowOf(value: unknown): number {
  const row = numberOf("row", value);
  if (Number.isSafeInteger(row)) return row;
  throw wrong("row", value, "a whole number");
}

// An unknown word is never guessed to be an error: that could make a hit.
function severityOf(value: unknown): "error" | "warning" {
  if (errorWords.test(textOf(value))) return "error";
  if (warningWords.test(textOf(value))) return "warning";
  throw wrong("severity", value, "error or warning");
}

/** A blocker from what a validator gave. Null and unknown parts are dropped. */
export function blockerOf({
  code,
  message,
  file,
  row,
  field,
  severity,
  confidence,
}: Parts): Blocker {
  if (isAbsent(code)) throw new Unreadable("A blocker has no code.");
  if (typeof code !== "string" && typeof code !== "number") throw wrong("code", code, "text");
  const blocker: Blocker = { code: String(code) };
  if (!isAbsent(message)) blocker.message = textOf(message);
  if (!isAbsent(file)) blocker.file = textOf(file);
  if (!isAbsent(row)) blocker.row = rowOf(row);
  if (!isAbsent(field)) blocker.field = textOf(field);
  if (!isAbsent(severity)) blocker.severity = severityOf(severity);
  if (!isAbsent(confidence)) blocker.confidence = numberOf("confidence", confidence);
  return blocker;
}

export const hasError = (blockers: readonly Blocker[]): boolean =>
  blockers.some(({ severity }) => severity !== "warning");

/** The most text that is held in memory for one call: a document, or all the lines that are blockers. */
export const textLimit = 256 * 2 ** 20;

export const tooMuch = (): Unreadable =>
  new Unreadable("Its blockers are past the limit of 256 MiB.");
