// Finds one example of a survey by its id.
import { GatespikeError } from "../base/errors.js";
import type { Example, Survey, SurveyCell } from "./schema.js";

export interface SurveyExample {
  survey: Survey;
  cell: SurveyCell;
  example: Example;
}

/** The example with this id, or the only one whose id starts so. */
export function findExample(survey: Survey, id: string): SurveyExample | undefined {
  const found = survey.cells.flatMap((cell) =>
    cell.examples
      .filter(({ defect }) => defect.startsWith(id))
      .map((example) => ({ survey, cell, example })),
  );
  if (found.length <= 1) return found[0];
  const message = `${found.length} defects of the survey have an id that starts with "${id}". Give more of it.`;
  throw new GatespikeError("unknown-defect", message);
}
