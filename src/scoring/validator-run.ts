// Makes a recorded run out of what a configured validator says of a fixture.

import { dirname } from "node:path";
import type { Blocker } from "../base/blocker.js";
import { GatespikeError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { counted } from "../base/text.js";
import { shown, within } from "../config/document.js";
import type { Config } from "../config/schema.js";
import { FileDataset } from "../data/backends/files/dataset.js";
import { hiddenVariables } from "../data/backends/postgres/hidden-variables.js";
import { callOnce } from "../execute/single-replay.js";
import { loadPresets } from "../plan/load-presets.js";
import { openValidator } from "../validators/open.js";
import type { Pinned } from "./load.js";
import { rowLocation } from "./place.js";
import type { Detection, RecordedRun } from "./recorded-run.js";
import type { Fixture } from "./schema.js";

const unscored = (id: string, message: string) =>
  new GatespikeError("validator-unscored", `validator ${id} ${message}`);

/** Calls a configured validator on a private copy of the corpus, and reads its blockers as detections. */
export async function validatorRun(
  config: Config,
  id: string,
  { corpus, fixture }: Pinned,
  signal: AbortSignal,
): Promise<RecordedRun> {
  const settings = Object.hasOwn(config.validators, id) ? config.validators[id] : undefined;
  if (!settings) {
    const remedy = suggestion(id, Object.keys(config.validators));
    throw new GatespikeError(
      "invalid-argument",
      `${shown(config.source)} has no validator "${id}". ${remedy}`,
    );
  }
  const around = {
    directory: dirname(config.source),
    corpora: [corpus],
    presets: loadPresets,
    hidden: hiddenVariables(Object.values(config.corpora)),
  };
  const validator = await within(config.source, ["validators", id], () =>
    openValidator(id, settings, around),
  );
  if (!validator.attributed) {
    throw unscored(
      id,
      "is read by `exit-code`, so it names nothing to match. Give it an `output` that reads its blockers.",
    );
  }

  if (validator.learnsNoise) {
    throw unscored(
      id,
      "is read as `text`, which needs a clean corpus to compare with. Give it an `output` that reads its blockers.",
    );
  }

  const notes: string[] = [];
  const dataset = new FileDataset(corpus);
  let answer = await callOnce(dataset, validator, signal);
  if ("error" in answer && validator.fallback) {
    notes.push(validator.fallback.notice);
    answer = await callOnce(dataset, validator.fallback.validator, signal);
  }
  if ("error" in answer) {
    throw unscored(
      id,
      `gave no answer (${answer.error}), so there is no score. Mend it, and score again.\n${answer.detail}`,
    );
  }

  const { blockers, rejected } = answer;
  const unenforced = blockers.filter(({ severity }) => !rejected || severity === "warning").length;
  if (unenforced > 0) {
    notes.push(
      `${counted(unenforced, "finding")} did not reject the corpus. A sweep counts such a blocker as a miss.`,
    );
  }
  const onlyFile = corpus.files.length === 1 ? corpus.files[0] : undefined;
  checkPlaced(id, blockers, fixture, onlyFile !== undefined);
  const unnamed = onlyFile ? 0 : blockers.filter(({ file }) => !file).length;
  if (unnamed > 0)
    notes.push(`${counted(unnamed, "blocker")} named no file, and so matched no label in one.`);
  const detections = blockers.map((blocker) => detectionOf(id, blocker, onlyFile ?? "."));
  return { source: `validator ${id}`, bound: true, detections, proposals: [], notes };
}

/** A validator that sees the faults but never says where would score 0, which is not what it found. */
function checkPlaced(
  id: string,
  blockers: readonly Blocker[],
  { labels, match }: Fixture,
  hasOneFile: boolean,
): void {
  const planted = labels.filter(({ kind }) => kind === "planted");
  const classes = new Set(planted.map((label) => label.class));
  const relevant = blockers.filter(({ code }) => classes.has(code));
  if (!relevant[0]) return;
  const reports = `reports ${relevant[0].code}, but never says in which`;
  if (!hasOneFile && relevant.every(({ file }) => !file)) {
    throw unscored(
      id,
      `${reports} file, so no label can be matched. Give its blockers a \`file\`.`,
    );
  }
  const needsRows = match === "location" && planted.every(({ location }) => location !== undefined);
  if (needsRows && relevant.every(({ row }) => row === undefined)) {
    const remedy =
      "Give its blockers a `row`, or set `match: target` in the fixture and pin it again.";
    throw unscored(id, `${reports} row, so no label can be matched. ${remedy}`);
  }
}

function detectionOf(
  id: string,
  { code, file, row, message, confidence }: Blocker,
  otherwise: string,
): Detection {
  if (confidence !== undefined && !(confidence >= 0 && confidence <= 1)) {
    throw unscored(id, `gave ${code} the confidence ${confidence}. Give confidences from 0 to 1.`);
  }
  return {
    class: code,
    target: file || otherwise,
    location: row === undefined ? undefined : rowLocation(row),
    confidence,
    message,
  };
}
