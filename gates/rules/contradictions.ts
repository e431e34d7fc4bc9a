// The check that no two rules contradict each other.
import type { Fault, Rule, RuleGate } from "./format.js";

export const contradictions: RuleGate = {
  code: "CONTRADICTING_RULES",
  problem: "Two rules that are in force together contradict each other.",
  faults({ rules }) {
    const supersededOn = new Map<string, string>();
    for (const { supersedes, effectiveFrom } of rules) {
      for (const id of supersedes) {
        const known = supersededOn.get(id);
        if (!known || effectiveFrom < known) supersededOn.set(id, effectiveFrom);
      }
    }
    const hasEnded = (rule: Rule, day: string): boolean => {
      const superseded = supersededOn.get(rule.id);
      return (superseded !== undefined && superseded <= day) || (rule.effectiveUntil ?? day) < day;
    };

    const faults: Fault[] = [];
    const onTopic = new Map<string, Rule[]>();
    for (const rule of rules) {
      const topic = `${rule.subject} ${rule.action}`;
      const others = onTopic.get(topic) ?? [];
      for (const other of others) {
        if ((rule.effect === "forbid") === (other.effect === "forbid")) continue;
        // Two periods overlap if neither has ended on the day that the later one starts.
        const day = (rule.effectiveFrom > other.effectiveFrom ? rule : other).effectiveFrom;
        if (hasEnded(rule, day) || hasEnded(other, day)) continue;
        faults.push({
          at: rule,
          field: "effect",
          detail: `${rule.id} and ${other.id}, from ${day}.`,
        });
      }
      onTopic.set(topic, [...others, rule]);
    }
    return faults;
  },
};
