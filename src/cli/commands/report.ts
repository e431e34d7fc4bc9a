// The command line's side of `report`.
import { defaultOutputFolder } from "../../base/output-names.js";
import { rewriteReports } from "../../workflows/report.js";
import type { Invocation } from "../action.js";
import { printResults } from "../print.js";

export default async function report({
  args,
  options,
}: Invocation<{ out?: string; json?: boolean; verbose?: boolean }>): Promise<number> {
  const from = args[0] ?? options.out ?? defaultOutputFolder;
  return printResults(rewriteReports(from, options.out ?? from), { ...options, out: from });
}
