// The errors that readers and editors of every format throw.
import { type Caused, GatespikeError, SettingError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { tableWords, visible } from "../../base/text.js";

/** How deep lists and objects may lie within each other. */
export const depthLimit = 256;

export function invalid(place: string, problem: string, options?: Caused): GatespikeError {
  return new GatespikeError("invalid-corpus", visible(`${place}: ${problem}`), options);
}

export function pastLimit(place: string, problem: string): GatespikeError {
  return new GatespikeError("limit-exceeded", visible(`${place}: ${problem}`));
}

export function tooDeep(place: string): GatespikeError {
  return pastLimit(
    place,
    `values are nested past the limit of ${depthLimit} levels. Flatten them.`,
  );
}

export function unsupported(file: string, reason: string, options?: Caused): GatespikeError {
  return new GatespikeError(
    "unsupported-defect",
    visible(`${tableWords(file)} cannot hold this defect: ${reason}.`),
    options,
  );
}

export class UnknownField extends SettingError {
  constructor(
    readonly table: string,
    readonly field: string,
    valid: readonly string[],
  ) {
    const message = `${tableWords(table)} has no field "${field}". ${suggestion(field, valid)}`;
    super(["field"], visible(message));
  }
}

/** A corruptor's own mistake must not become an edit somewhere else. */
export function checkRow(table: { name: string; rows: number }, row: number): void {
  if (Number.isInteger(row) && row >= 1 && row <= table.rows) return;
  throw unsupported(table.name, `it has no record ${row}; records count from 1 to ${table.rows}`);
}
