// Moves the cells that a command rejected without a word to a validator that is read by its exit code.

import { outputFormatOf } from "../../config/output-schema.js";
import type { Config } from "../../config/schema.js";
import type { Complaint, Survey } from "../../survey/schema.js";
import type { Settings } from "../claim.js";
import type { AnsweredCell } from "./answered.js";

interface Answers {
  validators: { id: string; settings?: Settings }[];
  answered: AnsweredCell[];
}

const isWordless = ({ code, message }: Complaint): boolean =>
  code === "rejected" && message === undefined;

/** A survey takes a silent rejection for a catch, but a run under `output: text` takes it for an error. */
export function withExitCodeValidators(
  survey: Survey,
  cells: readonly AnsweredCell[],
  config: Config | undefined,
): Answers {
  const twins = new Map<string, { id: string; settings: Settings }>();
  for (const { id, settings = config?.validators[id] } of survey.validators) {
    if (settings && outputFormatOf(settings) === "text")
      twins.set(id, { id: `${id} exit code`, settings: { ...settings, output: "exit-code" } });
  }
  const answered = cells.map((one) => {
    const twin = twins.get(one.validator);
    const isSilent = twin && one.complaints.some((drawn) => drawn.every(isWordless));
    return isSilent ? { ...one, validator: twin.id, expect: undefined, isSilent } : one;
  });
  return { validators: [...survey.validators, ...twins.values()], answered };
}
