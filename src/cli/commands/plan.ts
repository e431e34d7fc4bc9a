// The command line's side of `plan`.
import { renderOutline } from "../../report/terminal/outline.js";
import { plan } from "../../workflows/plan.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printJson } from "../print.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; seed?: string; gate?: string[]; json?: boolean };

const action: Action<Options> = async ({ options, signal }) => {
  const outline = await plan(options.config, { seed: options.seed, gates: options.gate, signal });
  if (options.json) printJson(outline);
  else process.stdout.write(renderOutline(outline, terminalStyle()));
  return exitCodes.pass;
};

export default action;
