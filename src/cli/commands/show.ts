import { renderStoredDefect } from "../../report/terminal/defect.js";
import { Stored } from "../../store/read.js";
import { findDefect } from "../../store/stored-defect.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

export default async function show({ args: [id = ""], options }: Invocation<{ out: string }>): Promise<number> {
  const { gate, defect, judgement } = findDefect(Stored.run(options.out).record(), id);
  process.stdout.write(renderStoredDefect(gate, defect, judgement, terminalStyle()));
  return exitCodes.pass;
}
