// The command line's side of `check`.
import { defaultOutputFolder } from "../../base/output-names.js";
import { visible } from "../../base/text.js";
import { type CheckRequest, check } from "../../workflows/check.js";
import type { Action } from "../action.js";
import { printResults } from "../print.js";

const action: Action<Omit<CheckRequest, "path" | "signal">> = async ({ args, options, signal }) => {
  const [path = defaultOutputFolder] = args;
  const { results, notes } = await check({ ...options, path, signal });
  for (const note of notes) process.stderr.write(`${visible(note)}\n`);
  return printResults(results, { config: options.config, out: path });
};

export default action;
