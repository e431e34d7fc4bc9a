// Compares two runs of a gate that is judged by its doses.
import { follows } from "../../plan/edition.js";
import type { Outcomes } from "./outcomes.js";
import { definitionChanges } from "./redefinition.js";

/** Whether the check began or ceased to keep one and the same tolerance. */
export function toleranceChange(old: Outcomes, now: Outcomes): "lost" | "gained" | undefined {
  const isSameClaim =
    old.terms?.tolerance === now.terms?.tolerance && definitionChanges(old, now).length === 0;
  if (!follows(now, "compared-doses") || !isSameClaim) return undefined;
  if (old.keepsTolerance === true && now.keepsTolerance === false) return "lost";
  return old.keepsTolerance === false && now.keepsTolerance === true ? "gained" : undefined;
}
