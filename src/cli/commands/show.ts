// The command line's side of `show`.

import { renderExample } from "../../report/survey/example.js";
import { renderStoredDefect } from "../../report/terminal/defect.js";
import { show } from "../../workflows/show.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

const action: Action<{ out: string }> = async ({ args: [id = ""], options }) => {
  const found = show(options.out, id);
  const style = terminalStyle();
  process.stdout.write(
    "example" in found
      ? renderExample(found, style)
      : renderStoredDefect(found.gate, found.defect, found.judgement, style),
  );
  return exitCodes.pass;
};

export default action;
