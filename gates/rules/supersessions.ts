// The check that every supersession names a rule that exists.
import type { RuleGate } from "./format.js";

export const supersessions: RuleGate = {
  code: "DANGLING_SUPERSESSION",
  problem: "A rule supersedes one that does not exist.",
  faults({ rules }) {
    const ids = new Set(rules.map((rule) => rule.id));
    return rules.flatMap((rule) =>
      rule.supersedes
        .filter((id) => !ids.has(id))
        .map((id) => ({ at: rule, field: "supersedes", detail: `${rule.id} supersedes ${id}.` })),
    );
  },
};
