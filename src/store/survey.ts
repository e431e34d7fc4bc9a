// survey.json and its views in an output folder. They have names of their own, so a stored run there is untouched.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { beginsAsOurs, outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { type Survey, surveySchema } from "../survey/schema.js";
import type { OutputFolder } from "./folder.js";

const names = [outputNames.surveyHtml, outputNames.surveyMarkdown, outputNames.survey];

/** So that a survey which fails leaves no older one to be taken for it. */
export function removeSurvey(folder: OutputFolder): void {
  folder.refuseForeign(names);
  for (const name of names) folder.remove(name);
}

export function writeSurvey(
  folder: OutputFolder,
  survey: Survey,
  views: { html: string; markdown: string },
): void {
  folder.write(outputNames.survey, [JSON.stringify(survey, null, 2), "\n"]);
  folder.write(outputNames.surveyMarkdown, [views.markdown]);
  folder.write(outputNames.surveyHtml, [views.html]);
}

/** Undefined if the folder holds none. */
export function readSurvey(out: string): Survey | undefined {
  if (!beginsAsOurs(out, outputNames.survey)) return undefined;
  const path = join(out, outputNames.survey);
  try {
    return surveySchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    const message = `${shown(resolve(path))} is not a survey that this gatespike reads. Survey again.`;
    throw new GatespikeError("invalid-report", message, { cause: error });
  }
}
