// The errors that gatespike throws, and ways to read any error that was caught.
import type { ErrorCode } from "./error-codes.js";

/** Spelled out, since a user's compiler may not know `ErrorOptions`. */
export interface Caused {
  cause?: unknown;
}

/** A fault that the user can mend. Its message names the place and the remedy, and is shown without a stack. */
export class GatespikeError extends Error {
  /** Any text, since users throw these too. Our own code compares it with `hasCode`. */
  readonly code: string;
  override name = "GatespikeError";

  constructor(code: ErrorCode, message: string, options?: Caused) {
    super(message, options);
    this.code = code;
  }
}

declare class AnyCodeError extends GatespikeError {
  constructor(code: string, message: string, options?: Caused);
}

/** The same class as users import it: their codes need not be on our list. */
export const PublicGatespikeError = GatespikeError as typeof AnyCodeError;
export type PublicGatespikeError = GatespikeError;

/** A stored run, a set of shards or a fixture that does not verify. */
export class CustodyError extends GatespikeError {
  override name = "CustodyError";

  constructor(reason: string, options?: Caused) {
    super("custody-invalid", `RUN INCOMPLETE / CUSTODY INVALID: ${reason}`, options);
  }
}

/** A wrong setting. `path` leads to it from the object that was being read, so that a caller can add the line. */
export class SettingError extends GatespikeError {
  constructor(
    readonly path: readonly PropertyKey[],
    message: string,
    options?: Caused,
  ) {
    super("invalid-configuration", message, options);
  }
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof GatespikeError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of an error from Node or the system, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The stack of an error, and then of each error that caused it. */
export function traceOf(error: unknown): string {
  const chain = [error];
  let last = error;
  while (last instanceof Error && last.cause !== undefined && !chain.includes(last.cause)) {
    last = last.cause;
    chain.push(last);
  }
  return chain.map(stackOf).join("\nCaused by: ");
}

function stackOf(error: unknown): string {
  const stack = error instanceof Error ? error.stack : undefined;
  return stack ?? messageOf(error);
}
