// Holds a survey's calls against its budget, before they are made.
import { GatespikeError } from "../../base/errors.js";
import { counted, duration } from "../../base/text.js";
import { firstControls, type SurveyJobs } from "../../execute/survey-jobs.js";
import type { Budget } from "../../survey/budget.js";
import { likelyTrials } from "../../survey/next.js";
import type { Rules } from "./survey-cells.js";

export interface Limits {
  begun: number;
  budget: Budget;
  width: number;
}

export function requireRoom({ checks }: SurveyJobs, budget: Budget): void {
  const controls = checks.length * (firstControls + 1);
  if (budget.calls >= controls) return;
  const message = `--budget ${budget.calls} is too small: the controls alone take ${counted(controls, "call")}.`;
  throw new GatespikeError("invalid-argument", message);
}

export function meanCallMs(jobs: SurveyJobs): number {
  const { checks } = jobs;
  return checks.reduce((sum, check) => sum + jobs.learnt(check).callMs, 0) / checks.length;
}

/** How often the check will run, and for how long, as far as the control can tell. */
export function forecast(
  { cells }: Rules,
  jobs: SurveyJobs,
  { begun, budget, width }: Limits,
): { calls: number; message: string } {
  const { checks } = jobs;
  const callMs = meanCallMs(jobs);
  const wanted = checks.reduce(
    (sum, { corpus }) =>
      sum + likelyTrials(cells.filter(({ surveyed }) => surveyed.corpus === corpus)),
    jobs.calls,
  );
  const inTime = jobs.calls + ((budget.ms - (performance.now() - begun)) * width) / callMs;
  const calls = Math.max(jobs.calls + 1, Math.floor(Math.min(wanted, budget.calls, inTime)));
  const rules = cells.filter(({ strength }) => strength !== undefined).length;
  const tables = new Set(cells.map(({ surveyed }) => surveyed)).size;
  const found = `Found ${counted(rules, "rule")} in ${counted(tables, "table")}.`;
  const plan = `The check will run about ${counted(calls, "time")}, for about ${duration(((calls - jobs.calls) * callMs) / width)}`;
  const short =
    calls < wanted
      ? `: the strongest rules first, since all would take about ${counted(wanted, "call")}`
      : "";
  return { calls, message: `${found} ${plan}${short}.` };
}
