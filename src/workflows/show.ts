// `gatespike show`: one defect of a stored run or survey, with what the validator said.
import { findDefect, type StoredDefect } from "../results/find-defect.js";
import { Stored } from "../store/read.js";
import type { SurveyExample } from "../survey/find-example.js";
import { surveyedExample } from "./steps/surveyed-example.js";

export function show(out: string, id: string): StoredDefect | SurveyExample {
  return surveyedExample(out, id) ?? findDefect(Stored.run(out).record(), id);
}
