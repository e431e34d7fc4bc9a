// The fault of a copy that a tool could not read.

/** A file, or a record of it, that is not in its format. */
export class Unparseable extends Error {
  constructor(
    message: string,
    readonly row?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
