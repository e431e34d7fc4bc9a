/** A fault that the user can mend. Its message names the place and the remedy, and is shown without a stack. */
export class GatespikeError extends Error {
  override name = "GatespikeError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** A stored run, a set of shards or a fixture that does not verify. */
export class CustodyError extends GatespikeError {
  override name = "CustodyError";

  constructor(reason: string) {
    super("custody-invalid", `RUN INCOMPLETE / CUSTODY INVALID: ${reason}`);
  }
}

/** A wrong setting. `path` leads to it from the object that was being read, so that a caller can add the line. */
export class SettingError extends GatespikeError {
  constructor(
    readonly path: readonly PropertyKey[],
    message: string,
  ) {
    super("invalid-configuration", message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
