import { renderTerminal } from "../report/terminal/render.js";
import type { Results } from "../results/schema.js";
import { exitCodes } from "./exit-codes.js";
import { terminalStyle } from "./style.js";

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints a run's report, and gives the exit code of its verdict. */
export function printResults(results: Results, options: { json?: boolean; config?: string; out?: string }): number {
  const out = options.out === "gatespike-out" ? undefined : options.out;
  if (options.json) printJson(results.report);
  else process.stdout.write(renderTerminal(results, { ...terminalStyle(), config: options.config, out }));
  return exitCodes[results.report.verdict];
}
