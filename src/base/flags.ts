// Reads the numbers that flags give.
import { availableParallelism } from "node:os";
import { GatespikeError } from "./errors.js";

export function wholeNumber(flag: string, text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new GatespikeError(
    "invalid-argument",
    `${flag} must be a whole number of 1 or more, not "${text}".`,
  );
}

export function jobsFrom(text: string | undefined): number {
  return text === undefined ? availableParallelism() : wholeNumber("--jobs", text);
}
