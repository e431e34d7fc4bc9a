// Puts together survey.json: what was surveyed, and what the answers show.
import { nameFrom } from "../../base/files.js";
import type { SurveyJobs } from "../../execute/survey-jobs.js";
import { matcher } from "../../results/outcome.js";
import type { ListedCheck } from "../../survey/firing.js";
import type { Ledger } from "../../survey/ledger.js";
import { findingsOf } from "../../survey/results.js";
import { type Complaint, type Survey, surveySchema } from "../../survey/schema.js";
import type { Workbench } from "../../survey/workbench.js";
import type { Rules } from "./survey-cells.js";
import type { Scope, ScopedCheck } from "./survey-scope.js";

export interface Surveyed {
  scope: Scope;
  rules: Rules;
  checks: readonly ScopedCheck[];
  jobs: SurveyJobs;
  ledger: Ledger;
  workbench: Workbench;
  seed: string;
  complete: boolean;
}

/** The tests that its control listed, and the checks that its definition does. */
function listedBy(check: ScopedCheck, jobs: SurveyJobs): ListedCheck[] {
  const listed = [
    ...jobs.learnt(check).tests.map((code) => ({ written: code, expect: { code } })),
    ...check.claims,
  ];
  return listed.map(({ written, expect }) => {
    const matches = matcher({ ...expect, sameRow: false }, () => []);
    return {
      name: written,
      raised: (one: Complaint) => one.validator === check.id && matches(one),
    };
  });
}

/** With the exit codes that it was seen to reject by, where a configuration would have to name them. */
function settingsOf(check: ScopedCheck, jobs: SurveyJobs): ScopedCheck["settings"] {
  const reject = [...new Set([1, ...jobs.learnt(check).exitCodes])].sort((a, b) => a - b);
  const needsCodes = check.settings?.command !== undefined && reject.length > 1;
  return needsCodes ? { ...check.settings, exitCodes: { reject } } : check.settings;
}

export async function surveyOf(surveyed: Surveyed): Promise<Survey> {
  const { scope, rules, checks, jobs, ledger, workbench, seed, complete } = surveyed;
  const findings = await findingsOf({
    ...rules,
    ledger,
    checks: checks.flatMap((check) => listedBy(check, jobs)),
    maker: (cell) => workbench.maker(cell),
  });
  const survey: Survey = {
    format: 1,
    kind: "survey",
    seed,
    calls: jobs.calls,
    complete,
    directory: nameFrom(process.cwd(), scope.directory) || ".",
    config: scope.config,
    commandConfig: scope.commandConfig,
    corpora: scope.corpora
      .filter(({ id }) => checks.some(({ corpus }) => corpus === id))
      .map(({ id, dataset }) => ({ id, settings: scope.config ? undefined : dataset.settings })),
    validators: checks.map((check) => ({
      id: check.id,
      corpus: check.corpus,
      title: check.title,
      settings: settingsOf(check, jobs),
      attributed: check.validator.attributed,
      listedChecks: new Set(listedBy(check, jobs).map(({ name }) => name)).size,
    })),
    ...findings,
    skipped: [...rules.skipped, ...findings.skipped],
  };
  // As it would be read back: with its keys in the schema's order, and none without a value.
  return surveySchema.parse(JSON.parse(JSON.stringify(survey)));
}
