// The command line's side of `probe`.
import { renderProbe } from "../../report/terminal/defect.js";
import { probe } from "../../workflows/probe.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; seed?: string };

const action: Action<Options> = async ({ args: [gate = ""], options, signal }) => {
  const result = await probe({ ...options, gate, signal });
  process.stdout.write(renderProbe(result, terminalStyle()));
  return result.refusal ? exitCodes.withheld : exitCodes.pass;
};

export default action;
