// Settles whether an id is that of a survey's example. A run and a survey may share an output folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { GatespikeError } from "../../base/errors.js";
import { outputNames } from "../../base/output-names.js";
import { readSurvey } from "../../store/survey.js";
import { findExample, type SurveyExample } from "../../survey/find-example.js";

/** Undefined where the id is left to the stored run. */
export function surveyedExample(out: string, id: string): SurveyExample | undefined {
  const survey = readSurvey(out);
  const found = survey && findExample(survey, id);
  if (found || !survey || existsSync(join(out, outputNames.manifest))) return found;
  const message = `the survey has no defect "${id}". Copy an id from its report, and check --out.`;
  throw new GatespikeError("unknown-defect", message);
}
