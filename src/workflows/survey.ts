// `gatespike survey`: finds the rules that the data keeps, breaks each, and stores what the checks said.
import { jobsFrom } from "../base/flags.js";
import { largeCopyNotice } from "../data/backends/files/large-copy.js";
import { Workspace } from "../data/workspace.js";
import { askWithin, explore } from "../execute/explore.js";
import type { Progress } from "../execute/progress.js";
import { type FailedControl, SurveyJobs } from "../execute/survey-jobs.js";
import { loadHash } from "../plan/seed.js";
import { renderSurveyHtml } from "../report/html/survey/render.js";
import { renderSurveyMarkdown } from "../report/survey-markdown.js";
import { OutputFolder } from "../store/folder.js";
import { removeSurvey, writeSurvey } from "../store/survey.js";
import { budgetFrom } from "../survey/budget.js";
import { Ledger } from "../survey/ledger.js";
import type { Survey } from "../survey/schema.js";
import { Workbench } from "../survey/workbench.js";
import { dataIn, type FoundData, proposersOf, rulesIn } from "./steps/survey-cells.js";
import { forecast, type Limits, meanCallMs, requireRoom } from "./steps/survey-forecast.js";
import { surveyOf } from "./steps/survey-record.js";
import { type ScopeRequest, scopeOf } from "./steps/survey-scope.js";
import { configToExtend } from "./steps/write-gates.js";

/** As they were typed. */
export interface SurveyFlags {
  config?: string;
  out: string;
  seed?: string;
  jobs?: string;
  budget: string;
  corruptor?: string[];
  write?: boolean;
}

export interface Surveyed {
  survey: Survey;
  /** How long a call took. It is no part of the survey, whose bytes hold no time. */
  callMs: number;
}

export interface SurveyRequest extends SurveyFlags, ScopeRequest {
  onProgress(progress: Progress): void;
}

export async function survey(request: SurveyRequest): Promise<Surveyed | FailedControl> {
  const workspace = new Workspace();
  const limits = {
    begun: performance.now(),
    budget: budgetFrom(request.budget),
    width: jobsFrom(request.jobs),
  };
  const folder = new OutputFolder(request.out, { workspace: workspace.path, keep: true });
  try {
    removeSurvey(folder);
    const result = await surveyIn(workspace, request, limits);
    if ("survey" in result) {
      const views = {
        html: renderSurveyHtml(result.survey),
        markdown: renderSurveyMarkdown(result.survey),
      };
      writeSurvey(folder, result.survey, views);
    }
    return result;
  } finally {
    workspace.remove();
    folder.release();
  }
}

async function surveyIn(
  workspace: Workspace,
  request: SurveyRequest,
  limits: Limits,
): Promise<Surveyed | FailedControl> {
  const { signal, onProgress } = request;
  const notify = (message: string): void => onProgress({ type: "notice", message });
  const hash = await loadHash();
  const scope = await scopeOf(request);
  if (request.write) await configToExtend(scope.directory, request.config);
  const seed = request.seed ?? scope.seed ?? "0";
  const proposers = await proposersOf(scope, request.corruptor ?? []);
  const data = await dataIn(scope);
  const checks = scope.checks.filter(({ corpus }) =>
    data.corpora.some((one) => one.corpus.id === corpus),
  );
  const jobs = new SurveyJobs(checks, workspace, signal, notify);
  requireRoom(jobs, limits.budget);
  for (const notice of largeCopyNotices(data)) notify(notice);

  const ledger = new Ledger();
  const datasets = new Map(scope.corpora.map(({ id, dataset }) => [id, dataset]));
  const workbench = new Workbench({ seed, hash, directory: scope.directory, datasets }, ledger);
  try {
    const failedFirst = await jobs.controlFirst();
    if (failedFirst) return failedFirst;
    const askOf = (corpus: string) => (edit: unknown) =>
      askWithin({ jobs, ...limits }, corpus, edit);
    const rules = await rulesIn(data, { proposers, hash, ledger, askOf });
    const { calls, message } = forecast(rules, jobs, limits);
    notify(message);
    const onAnswer = (): void =>
      onProgress({ type: "answered", done: jobs.calls, total: Math.max(calls, jobs.calls + 1) });
    const end = await explore({
      cells: rules.cells,
      ledger,
      workbench,
      jobs,
      ...limits,
      signal,
      onAnswer,
    });
    if (!("complete" in end)) return end;
    const failedLast = await jobs.controlLast();
    if (failedLast) return failedLast;
    const survey = await surveyOf({ scope, rules, checks, jobs, ledger, workbench, seed, ...end });
    return { survey, callMs: meanCallMs(jobs) };
  } finally {
    await jobs.close();
  }
}

function largeCopyNotices({ corpora }: FoundData): string[] {
  return corpora.flatMap(({ corpus: { id, dataset }, tables }) => {
    const edited = tables.flatMap(({ table }) => table.files);
    return largeCopyNotice(id, dataset.onDisk, new Set(edited)) ?? [];
  });
}
