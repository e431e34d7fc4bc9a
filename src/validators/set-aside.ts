// Drops the warnings of the checks that a validator sets aside.
import type { Blocker } from "../base/blocker.js";
import type { SetAside } from "../config/validator-schema.js";
import type { Answer } from "./validator.js";

/** An error of a check that is set aside is kept, since it explains a rejection, but no gate is credited with it. */
export const isSetAside = (blocker: Blocker): boolean => "isSetAside" in blocker;

function covers({ code, field, message }: SetAside, blocker: Blocker): boolean {
  return (
    blocker.code === code &&
    (field === undefined || blocker.field === field) &&
    (message === undefined || new RegExp(message).test(blocker.message ?? ""))
  );
}

/** The decision stays the validator's own. Whatever it says while it accepts is a warning. */
export function withoutSetAside(answer: Answer, checks: readonly SetAside[]): Answer {
  if ("error" in answer || checks.length === 0) return answer;
  const blockers = answer.blockers.flatMap((blocker) => {
    if (!checks.some((check) => covers(check, blocker))) return [blocker];
    const isWarning = blocker.severity === "warning" || !answer.rejected;
    return isWarning ? [] : [{ ...blocker, isSetAside: true }];
  });
  return { ...answer, blockers };
}
