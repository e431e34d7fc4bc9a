import { rewriteReports } from "../../store/rewrite.js";
import type { Invocation } from "../action.js";
import { printResults } from "../print.js";

export default async function report({ args, options }: Invocation<{ out?: string; json?: boolean }>): Promise<number> {
  const from = args[0] ?? options.out ?? "gatespike-out";
  return printResults(rewriteReports(from, options.out ?? from), { json: options.json, out: from });
}
