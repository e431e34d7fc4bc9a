// What each file in commands/ is given, and what it gives back.

/** What a command is called with. `signal` aborts on Ctrl-C and SIGTERM. */
export interface Invocation<Options> {
  args: string[];
  /** The last of `args`, which came after `--`. */
  afterDashes: string[];
  options: Options;
  signal: AbortSignal;
}

/** The default export of each file in commands/. It gives the exit code. */
export type Action<Options> = (invocation: Invocation<Options>) => Promise<number>;
