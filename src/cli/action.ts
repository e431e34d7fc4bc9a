import type { Command } from "commander";
import { CustodyError, codeOf, GatespikeError, messageOf } from "../base/errors.js";
import { visibleLines } from "../base/text.js";
import { exitCodes } from "./exit-codes.js";

/** What a command is called with. `signal` aborts on Ctrl-C and SIGTERM. */
export interface Invocation<Options> {
  args: string[];
  options: Options;
  signal: AbortSignal;
}

/** The default export of each file in commands/. It gives the exit code. */
export type Action<Options> = (invocation: Invocation<Options>) => Promise<number>;

const tidyUpMs = 30_000;

const systemRemedies: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space, or move --out or TMPDIR to another disk.",
  EDQUOT: "The disk quota is used up. Free some space, or move --out or TMPDIR to another disk.",
  EFBIG: "A file grew past the size that this system allows. Raise the limit, or move --out or TMPDIR.",
  EACCES: "Check the permissions of that path.",
  EPERM: "Check the permissions of that path.",
  EROFS: "That disk is read-only. Choose another path.",
  ENOENT: "Check that path.",
  ENOTDIR: "A part of that path is a file. Choose another path.",
  EISDIR: "That path is a folder, where a file is needed.",
};

function explain(error: unknown): string {
  if (error instanceof GatespikeError) return error.message;
  const remedy = systemRemedies[codeOf(error) ?? ""];
  if (remedy) return `${messageOf(error)}. ${remedy}`;
  if (process.env.GATESPIKE_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `failed unexpectedly: ${messageOf(error)}. GATESPIKE_DEBUG=1 shows where.`;
}

/** Prints a failure without a stack, and gives its exit code. */
export function fail(error: unknown): number {
  process.stderr.write(`gatespike: ${visibleLines(explain(error))}\n`);
  return error instanceof CustodyError ? exitCodes.custody : exitCodes.failed;
}

/** Runs the file in commands/ that has this command's name. Loading it only now keeps `--help` quick. */
export async function act(command: Command): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());
  // A user's module that hangs while it loads takes no notice of the signal.
  interrupt.signal.addEventListener("abort", () => setTimeout(() => process.exit(), tidyUpMs).unref());
  let exitCode: number | undefined;
  // Nor may one that calls process.exit(0), or never settles, look like a pass.
  process.on("exit", (code) => {
    if (exitCode !== undefined && code === exitCode) return;
    process.exitCode = interrupt.signal.aborted ? exitCodes.interrupted : exitCodes.failed;
    if (code !== process.exitCode && !interrupt.signal.aborted) {
      process.stderr.write(
        "gatespike: a configuration or corruptor module ended the program early. Mend that module.\n",
      );
    }
  });
  try {
    // By default V8 lets the garbage of large doses pile up to four times the live heap.
    (await import("node:v8")).setFlagsFromString("--heap-growing-percent=25");
    const { default: action } = (await import(`./commands/${command.name()}.js`)) as { default: Action<unknown> };
    exitCode = await action({ args: command.args, options: command.opts(), signal: interrupt.signal });
  } catch (error) {
    if (interrupt.signal.aborted) process.stderr.write("gatespike: interrupted.\n");
    exitCode = interrupt.signal.aborted ? exitCodes.interrupted : fail(error);
  }
  // Not left to the event loop, which a timer in a user's module would keep alive.
  for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
  process.exit(exitCode);
}
