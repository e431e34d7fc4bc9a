// The check that nothing lies past the corpus's horizon.
import type { RuleGate } from "./format.js";

export const horizon: RuleGate = {
  code: "PAST_HORIZON",
  problem: "A rule takes effect after the declared horizon.",
  faults: (corpus) =>
    corpus.rules
      .filter((rule) => rule.effectiveFrom > corpus.horizon)
      .map((rule) => ({
        at: rule,
        field: "effectiveFrom",
        detail: `${rule.id} starts on ${rule.effectiveFrom}.`,
      })),
};
