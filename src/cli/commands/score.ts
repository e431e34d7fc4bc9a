import { GatespikeError } from "../../base/errors.js";
import { visible } from "../../base/text.js";
import { loadConfig } from "../../config/load.js";
import { openPinned, type Pinned } from "../../fixture/load.js";
import { checkOutside, removePage, writePage } from "../../fixture/page-file.js";
import { replayRail } from "../../fixture/rail-replay.js";
import { type RecordedRun, readRuns } from "../../fixture/recorded-run.js";
import { scoreJson, scoreOf } from "../../fixture/score.js";
import { renderPage } from "../../fixture/views/page.js";
import { renderScore } from "../../fixture/views/terminal.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

interface Options {
  run?: string[];
  validator?: string;
  config?: string;
  rail?: string;
  out: string;
  json?: boolean;
}

function checkCall({ run, validator, rail }: Options): void {
  const wrong = (message: string) => new GatespikeError("invalid-call", message);
  if (!run && validator === undefined) throw wrong("there is nothing to score. Give --run FILE..., or --validator ID.");
  if (run && validator !== undefined) throw wrong("give --run or --validator, not both.");
  if (!run && rail !== undefined)
    throw wrong("--rail needs recorded proposals, and a validator makes none. Give --run.");
}

async function runsOf(
  { run = [], validator, config }: Options,
  pinned: Pinned,
  signal: AbortSignal,
): Promise<RecordedRun[]> {
  if (validator === undefined) return readRuns(run, pinned.hash);
  const { validatorRun } = await import("../../fixture/validator-run.js");
  return [await validatorRun(await loadConfig(config), validator, pinned, signal)];
}

const action: Action<Options> = async ({ args: [file = ""], options, signal }) => {
  const { out, rail } = options;
  removePage(out);
  checkCall(options);
  const pinned = openPinned(file);
  checkOutside(out, pinned.corpus);
  const runs = await runsOf(options, pinned, signal);
  const today = rail === undefined ? undefined : await replayRail(rail, runs, pinned.fixture.scope, { signal });
  const score = scoreOf(pinned, runs, today);
  const page = writePage(out, renderPage(score));
  process.stdout.write(options.json ? scoreJson(score) : renderScore(score, terminalStyle()));
  process.stderr.write(`Wrote ${visible(page)}\n`);
  return exitCodes[score.verdict];
};

export default action;
