// The command line's side of `score`.
import { visible } from "../../base/text.js";
import { scoreJson } from "../../scoring/score.js";
import { renderScore } from "../../scoring/views/terminal.js";
import { type ScoreRequest, score } from "../../workflows/score.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = Omit<ScoreRequest, "fixture" | "signal"> & { json?: boolean };

const action: Action<Options> = async ({ args: [fixture = ""], options, signal }) => {
  const { score: result, page } = await score({ ...options, fixture, signal });
  process.stdout.write(options.json ? scoreJson(result) : renderScore(result, terminalStyle()));
  process.stderr.write(`Wrote ${visible(page)}\n`);
  return exitCodes[result.verdict];
};

export default action;
