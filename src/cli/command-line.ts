// Runs one command line and gives its exit code. It never ends the process, so tests can call it.
import { type Command, CommanderError } from "commander";
import { closeAll } from "../base/closing.js";
import type { Action } from "./action.js";
import { exitCodes } from "./exit-codes.js";
import { printFailure } from "./failure.js";
import { createProgram } from "./program.js";
import { clearAfterWrongCall } from "./wrong-call.js";

/** Loads the file in commands/ that has this command's name. Doing so only now keeps `--help` quick. */
async function actionOf(command: Command): Promise<Action<unknown>> {
  return (await import(`./commands/${command.name()}.js`)).default;
}

/** `args` are the words after `gatespike`. */
export async function runCommandLine(
  args: string[],
  signal: AbortSignal,
  onLoaded?: () => void,
): Promise<number> {
  let exitCode: number = exitCodes.failed;
  const program = createProgram(async (command) => {
    const action = await actionOf(command);
    onLoaded?.();
    const afterDashes = args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
    exitCode = await action({ args: command.args, afterDashes, options: command.opts(), signal });
  });
  let named: Command | undefined;
  program.hook("preSubcommand", (_program, command) => {
    named = command;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    // Commander has printed the help, the version, or what is wrong with the call.
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return exitCodes.pass;
      if (named) await clearAfterWrongCall(named, args.slice(1)).catch(printFailure);
      return exitCodes.failed;
    }
    if (!signal.aborted) return printFailure(error);
    process.stderr.write("gatespike: interrupted.\n");
    return exitCodes.interrupted;
  } finally {
    await closeAll();
  }
}
