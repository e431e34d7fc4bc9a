// `gatespike replay` of a survey's example: makes the defect again, and puts it to today's checks.
import { resolve } from "node:path";
import { GatespikeError, SettingError } from "../base/errors.js";
import { shortened, tableWords } from "../base/text.js";
import type { CorpusConfig } from "../config/corpus-schema.js";
import { loadUngated } from "../config/load.js";
import type { CorruptorConfig } from "../config/schema.js";
import { openDataset } from "../data/backends/open.js";
import { hiddenVariables } from "../data/backends/postgres/hidden-variables.js";
import { Prevented } from "../data/change.js";
import type { Dataset } from "../data/dataset.js";
import { type ExampleReplay, replaySingly } from "../execute/single-replay.js";
import { withSilentRejection } from "../execute/survey-jobs.js";
import { DefectMaker } from "../plan/defect-maker.js";
import { loadHash } from "../plan/seed.js";
import type { SurveyExample } from "../survey/find-example.js";
import { verdictOn } from "../survey/judge.js";
import { longestValue } from "../survey/results.js";
import type { Survey } from "../survey/schema.js";
import { defectAt } from "../survey/workbench.js";
import type { Validator } from "../validators/validator.js";
import { openProject } from "./steps/inputs.js";
import { openCheck } from "./steps/open-check.js";
import { folderToKeep } from "./steps/placement.js";

/** The variables that the survey kept from its command. `named` is what -c says now. */
async function hiddenFromCommand(
  { directory, commandConfig }: Survey,
  named: string | undefined,
): Promise<string[]> {
  if (commandConfig === undefined) return [];
  const { corpora } = await loadUngated(named ?? resolve(directory, commandConfig));
  return hiddenVariables(Object.values(corpora));
}

async function reopen(
  { survey, cell }: SurveyExample,
  { config, signal }: { config?: string; signal: AbortSignal },
): Promise<{ directory: string; dataset: Dataset; validators: Validator[] }> {
  const directory = resolve(survey.directory);
  const checks = survey.validators.filter(({ corpus }) => corpus === cell.corpus);
  if (survey.config === undefined) {
    const settings = survey.corpora.find(({ id }) => id === cell.corpus)?.settings;
    const dataset = await openDataset(settings as CorpusConfig, directory);
    const hidden = await hiddenFromCommand(survey, config);
    const opening = checks.map(({ id, settings = {} }) =>
      openCheck(id, settings, dataset, directory, hidden),
    );
    return { directory, dataset, validators: await Promise.all(opening) };
  }
  const project = await openProject(config ?? resolve(directory, survey.config), signal);
  const { corpora, validators } = project.config;
  if (!corpora[cell.corpus] || checks.some(({ id }) => !validators[id])) {
    const message =
      "the configuration has lost a corpus or a validator of that survey. Survey again.";
    throw new GatespikeError("gate-changed", message);
  }
  return {
    directory: project.directory,
    dataset: await project.dataset(cell.corpus),
    validators: await Promise.all(checks.map(({ id }) => project.validator(id))),
  };
}

async function editOf(
  { survey, cell, example }: SurveyExample,
  dataset: Dataset,
  directory: string,
): Promise<unknown> {
  const changed = (cause?: unknown): GatespikeError =>
    new GatespikeError(
      "corpus-changed",
      `${tableWords(cell.file)} no longer gives that defect. Replay from the folder where the survey ran, or survey again.`,
      { cause },
    );
  try {
    const maker = await DefectMaker.open(
      cell.id,
      cell.corruptor as CorruptorConfig,
      dataset,
      directory,
    );
    if (!maker.sites.includes(example.site)) throw changed();
    const drawn = defectAt(maker, await loadHash(), survey.seed, example.site);
    const before = drawn.defect.before && shortened(drawn.defect.before, longestValue);
    if (drawn.defect.id !== example.defect || before !== example.before) throw changed();
    return maker.alone(drawn).edit;
  } catch (error) {
    throw error instanceof SettingError ? changed(error) : error;
  }
}

/** Of several validators, it gives the answer of the first that catches the defect, or else of the last. */
export async function replayExample(
  found: SurveyExample,
  request: { config?: string; keep?: string; signal: AbortSignal },
): Promise<ExampleReplay> {
  const { survey, cell } = found;
  const { directory, dataset, validators } = await reopen(found, request);
  const edit = await editOf(found, dataset, directory);
  const keep = folderToKeep(request.keep, dataset);
  const uncredited = survey.uncredited
    .filter(({ corpus, file }) => corpus === cell.corpus && file === cell.file)
    .flatMap(({ complaints }) => complaints);
  let result: ExampleReplay | undefined;
  for (const validator of validators) {
    const options = { signal: request.signal, keep: result ? undefined : keep };
    const replay = await replaySingly(dataset, validator, edit, options);
    if (replay.prevented !== undefined) throw new Prevented(replay.prevented);
    const answer = withSilentRejection(replay.answer, validator);
    const verdict = verdictOn([{ validator: validator.id, answer }], uncredited);
    result = { ...found, ...replay, kept: result?.kept ?? replay.kept, answer, verdict };
    if (replay.refusal || verdict.outcome === "hit") break;
  }
  return result as ExampleReplay;
}
