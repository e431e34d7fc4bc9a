import { visible } from "../../base/text.js";
import { type RunRequest, storedRun } from "../../store/stored-run.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printResults } from "../print.js";
import { ProgressPrinter } from "../progress.js";

type Options = Omit<RunRequest, "signal" | "onProgress"> & { json?: boolean };

export default async function run({ options, signal }: Invocation<Options>): Promise<number> {
  const progress = new ProgressPrinter();
  const results = await storedRun({ ...options, signal, onProgress: progress.onProgress }).finally(() =>
    progress.finish(),
  );
  const out = visible(options.out);
  if (!results) {
    process.stderr.write(`Shard ${options.shard} is done, in ${out}. It has no figures until \`gatespike merge\`.\n`);
    return exitCodes.pass;
  }
  process.stderr.write(`Reports are in ${out}: open report.html.\n`);
  return printResults(results, options);
}
