// Prints results on standard output, for a reader or as JSON.
import { renderTerminal } from "../report/terminal/render.js";
import type { Results } from "../results/schema.js";
import { exitCodes } from "./exit-codes.js";
import { terminalStyle } from "./style.js";

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints a run's report, and gives the exit code of its verdict. */
export function printResults(
  results: Results,
  options: { json?: boolean; verbose?: boolean; config?: string; out?: string },
): number {
  if (options.json) {
    printJson(results.report);
  } else {
    const { config, out, verbose } = options;
    const text = renderTerminal(results, { ...terminalStyle(), config, out, verbose });
    process.stdout.write(text);
  }
  return exitCodes[results.report.verdict];
}
