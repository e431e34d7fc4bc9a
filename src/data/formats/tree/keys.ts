// Finds a repeated key in an object, up to the limit on keys.
import { pastLimit } from "../faults.js";
import type { TextFile } from "../text-file.js";

/** A Set holds little more. */
const keyLimit = 16_000_000;

/** Adds the key that stands at `at`. False if it was there already. */
export function addKey(keys: Set<string>, key: string, file: TextFile, at: number): boolean {
  if (keys.size === keyLimit) {
    throw pastLimit(
      file.place(at),
      "one object's keys are past the limit of 16 million. Make the records a list.",
    );
  }
  if (keys.has(key)) return false;
  keys.add(key);
  return true;
}
