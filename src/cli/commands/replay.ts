// The command line's side of `replay`.

import { renderExampleReplay } from "../../report/survey/example.js";
import { renderProbe } from "../../report/terminal/defect.js";
import { replay } from "../../workflows/replay.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; out: string; keep?: string };

const action: Action<Options> = async ({ args: [defect = ""], options, signal }) => {
  const result = await replay({ ...options, defect, signal });
  const style = terminalStyle();
  const isExample = "example" in result;
  process.stdout.write(isExample ? renderExampleReplay(result, style) : renderProbe(result, style));
  if (result.refusal) return exitCodes.withheld;
  const judgement = isExample ? result.verdict : result.judgement;
  const isStopped = judgement?.outcome === "hit" || judgement?.outcome === "prevented";
  return isStopped ? exitCodes.pass : exitCodes.blocked;
};

export default action;
