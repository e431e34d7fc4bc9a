import { GatespikeError } from "../../base/errors.js";
import { openPinned } from "../../fixture/load.js";
import { replayRail } from "../../fixture/rail-replay.js";
import { readRuns } from "../../fixture/recorded-run.js";
import { scoreJson, scoreOf } from "../../fixture/score.js";
import { renderScore } from "../../fixture/views/terminal.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";

interface Options {
  run?: string[];
  validator?: string;
  config?: string;
  rail?: string;
  out: string;
  json?: boolean;
}

const action: Action<Options> = async ({ args: [file = ""], options, signal }) => {
  if (!options.run) throw new GatespikeError("invalid-call", "Give --run FILE.");
  const pinned = openPinned(file);
  const runs = readRuns(options.run, pinned.hash);
  const rail =
    options.rail === undefined ? undefined : await replayRail(options.rail, runs, pinned.fixture.scope, { signal });
  const score = scoreOf(pinned, runs, rail);
  process.stdout.write(options.json ? scoreJson(score) : renderScore(score, { color: false, width: 100 }));
  return exitCodes[score.verdict];
};

export default action;
