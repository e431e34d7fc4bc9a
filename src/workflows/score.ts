// `gatespike score`: holds recorded runs, or a configured validator, against a pinned fixture.
import { GatespikeError } from "../base/errors.js";
import { loadConfig } from "../config/load.js";
import { openPinned, type Pinned } from "../scoring/load.js";
import { checkOutside, removePage, writePage } from "../scoring/page-file.js";
import { replayRail } from "../scoring/rail-replay.js";
import { type RecordedRun, readRuns } from "../scoring/recorded-run.js";
import { type Score, scoreOf } from "../scoring/score.js";
import { renderPage } from "../scoring/views/page.js";

export interface ScoreRequest {
  fixture: string;
  run?: string[];
  validator?: string;
  config?: string;
  rail?: string;
  out: string;
  signal: AbortSignal;
}

/** `page` is the path of score.html. */
export async function score(request: ScoreRequest): Promise<{ score: Score; page: string }> {
  const { out, rail, signal } = request;
  removePage(out);
  checkFlags(request);
  const pinned = openPinned(request.fixture);
  checkOutside(out, pinned.corpus);
  const runs = await runsOf(request, pinned);
  const today =
    rail === undefined ? undefined : await replayRail(rail, runs, pinned.fixture.scope, { signal });
  const result = scoreOf(pinned, runs, today);
  return { score: result, page: writePage(out, renderPage(result)) };
}

function checkFlags({ run, validator, rail }: ScoreRequest): void {
  const wrong = (message: string): GatespikeError =>
    new GatespikeError("invalid-argument", message);
  if (!run && validator === undefined) {
    throw wrong("there is nothing to score. Give --run FILE..., or --validator ID.");
  }
  if (run && validator !== undefined) throw wrong("give --run or --validator, not both.");
  if (!run && rail !== undefined) {
    throw wrong("--rail needs recorded proposals, and a validator makes none. Give --run.");
  }
}

async function runsOf(request: ScoreRequest, pinned: Pinned): Promise<RecordedRun[]> {
  const { run = [], validator, config, signal } = request;
  if (validator === undefined) return readRuns(run, pinned.hash);
  const { validatorRun } = await import("../scoring/validator-run.js");
  return [await validatorRun(await loadConfig(config), validator, pinned, signal)];
}
