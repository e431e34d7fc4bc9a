// The command line's side of `diff`.
import { renderDiff } from "../../report/terminal/diff.js";
import { diffRuns } from "../../workflows/diff.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printJson } from "../print.js";
import { terminalStyle } from "../style.js";

export default async function diff({
  args: [old = "", now = ""],
  options,
}: Invocation<{ json?: boolean }>): Promise<number> {
  const result = diffRuns(old, now);
  if (options.json) printJson(result);
  else process.stdout.write(renderDiff(result.gates, terminalStyle()));
  return exitCodes[result.verdict];
}
