// Whether a gate is held to the same terms as in the baseline.
import { digestOfValue } from "../../base/digest.js";
import { shortened } from "../../base/text.js";
import { partsOf, redacted } from "../../plan/definition.js";
import { follows } from "../../plan/edition.js";
import type { Comparison } from "../schema.js";
import { corpusChanges } from "./narrowing.js";
import type { Outcomes, Terms } from "./outcomes.js";

function partChange(name: string, old: Terms, now: Terms): string {
  const values = [old, now].map(({ definition }) => definition && partsOf(definition)[name]);
  const [before, after] = values.map((value) => shortened(JSON.stringify(value) ?? "", 80));
  // This run's `redact` covers what the baseline shows too.
  const isHidden = name === "use.module" || values.includes(redacted) || now.redact;
  if (!old.definitionDigests?.[name]) return `${name} was added${isHidden ? "" : ` (${after})`}`;
  if (!now.definitionDigests?.[name]) return `${name} was removed${isHidden ? "" : ` (${before})`}`;
  return isHidden ? `${name} changed` : `${name} was ${before}, and is ${after}`;
}

/** How the defects, or what counts as catching them, differ. In words. */
export function definitionChanges(old: Outcomes, now: Outcomes): string[] {
  return [...gateChanges(old, now), ...corpusChanges(old, now)];
}

function gateChanges({ terms: old }: Outcomes, { terms: now }: Outcomes): string[] {
  if (!old || !now) return [];
  const before = old.definitionDigests;
  const after = now.definitionDigests;
  if (before && after) {
    return Object.keys({ ...before, ...after })
      .filter((name) => before[name] !== after[name])
      .map((name) => partChange(name, old, now));
  }
  if (old.digest === now.digest) return [];
  return [
    "its corruptor, `where`, `expect` or corpus's settings changed (the baseline is too old to say which)",
  ];
}

function loosenings(old: Terms, now: Terms): string[] {
  const changes: string[] = [];
  if (now.floor < old.floor) changes.push(`floor was ${old.floor}, and is ${now.floor}`);
  if (now.policy !== old.policy) {
    changes.push(`policy was ${old.policy}, and is ${now.policy}`);
  } else if ((now.tolerance ?? 0) > (old.tolerance ?? 0)) {
    changes.push(`tolerance was ${old.tolerance}, and is ${now.tolerance}`);
  }
  const dropped = (old.blockOn ?? []).filter((code) => !now.blockOn?.includes(code));
  if (dropped.length > 0) changes.push(`blockOn no longer has ${dropped.join(", ")}`);
  return changes;
}

/** The entry of `accepted` that admits these terms, and no others. */
function acceptanceOf(gate: string, terms: Terms, withCorpus: boolean): string {
  const { definitionDigests, floor, policy, tolerance, blockOn } = terms;
  const parts: unknown[] = [definitionDigests, floor, policy, tolerance, blockOn];
  if (withCorpus) parts.push(terms.definition?.corpus ?? {});
  return `${gate}@${digestOfValue(parts).slice(-12)}`;
}

function remedyFor(gate: string, accept: string, accepted: readonly string[]): string {
  if (accepted.includes(accept)) return "That is listed under `accepted`.";
  const hasOther = accepted.some((entry) => entry === gate || entry.startsWith(`${gate}@`));
  const other = hasOther ? "The entry that is listed for it does not admit this. " : "";
  return `${other}If that is meant, add this line at the top level of the configuration, or its entry to the list that is there: accepted: [${JSON.stringify(accept)}]`;
}

export function redefinition(
  old: Outcomes,
  now: Outcomes,
  accepted: readonly string[] = [],
): Comparison["redefined"] {
  if (!follows(now, "strict-baselines") || !old.terms || !now.terms) return undefined;
  const changes = [...definitionChanges(old, now), ...loosenings(old.terms, now.terms)];
  if (changes.length === 0) return undefined;
  const accept = acceptanceOf(now.gate, now.terms, corpusChanges(old, now).length > 0);
  const remedy = remedyFor(now.gate, accept, accepted);
  return {
    accept,
    accepted: accepted.includes(accept),
    message: `Since the baseline, ${changes.join("; ")}. ${remedy}`,
  };
}
