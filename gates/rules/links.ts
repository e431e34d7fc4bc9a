// Finds the ids in a rule corpus that are repeated or lead nowhere.
import type { Fault, Placed, RuleCorpus } from "./format.js";

/** What the format asks of records taken together. The five gates rely on it. */
export function brokenLinks({ rules, assertions, attestations }: RuleCorpus): Fault[] {
  const faults: Fault[] = [];
  const fault = (at: Fault["at"], field: string, detail: string) =>
    faults.push({ at, field, detail });

  function byId<Entry extends Placed<{ id: string }>>(entries: Entry[]): Map<string, Entry> {
    const found = new Map<string, Entry>();
    for (const entry of entries) {
      const first = found.get(entry.id);
      if (first)
        fault(entry, "id", `row ${first.row} has the id ${entry.id} too. Give each its own.`);
      else found.set(entry.id, entry);
    }
    return found;
  }

  const ruleOf = byId(rules);
  const assertionOf = byId(assertions);
  if (rules.length === 0)
    faults.push({
      at: { file: "rules.jsonl" },
      detail: "there is no rule. Write one on each line.",
    });
  for (const rule of rules) {
    if (rule.effectiveUntil && rule.effectiveUntil < rule.effectiveFrom) {
      fault(rule, "effectiveUntil", "effectiveUntil must not be before effectiveFrom.");
    }
    // This rules out cycles too, in which a rule would never be in force and so contradict nothing.
    for (const old of rule.supersedes.flatMap((id) => ruleOf.get(id) ?? [])) {
      if (old.effectiveFrom < rule.effectiveFrom) continue;
      fault(
        rule,
        "supersedes",
        `${rule.id} must take effect after ${old.id}, which it supersedes.`,
      );
    }
  }
  for (const entry of assertions) {
    if (!ruleOf.has(entry.rule)) fault(entry, "rule", `rules.jsonl has no rule ${entry.rule}.`);
  }
  for (const entry of attestations) {
    if (assertionOf.has(entry.assertion)) continue;
    fault(entry, "assertion", `assertions.jsonl has no assertion ${entry.assertion}.`);
  }
  return faults;
}
