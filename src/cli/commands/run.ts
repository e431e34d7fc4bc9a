// The command line's side of `run`.
import { visible } from "../../base/text.js";
import { run } from "../../workflows/run.js";
import type { RunFlags } from "../../workflows/steps/run-flags.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printResults } from "../print.js";
import { ProgressPrinter } from "../progress.js";

const action: Action<RunFlags & { json?: boolean; verbose?: boolean }> = async ({
  options,
  signal,
}) => {
  const progress = new ProgressPrinter();
  const results = await run({ ...options, signal, onProgress: progress.onProgress }).finally(() =>
    progress.finish(),
  );
  const out = visible(options.out);
  if (!results) {
    process.stderr.write(
      `Shard ${options.shard} is done, in ${out}. It has no figures until \`gatespike merge\`.\n`,
    );
    return exitCodes.pass;
  }
  const more = options.verbose || options.json ? "" : ", or add --verbose";
  process.stderr.write(`Reports are in ${out}: open report.html${more}.\n`);
  return printResults(results, options);
};

export default action;
