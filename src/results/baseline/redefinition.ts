// Whether a gate is held to the same terms as in the baseline.
import { digestOfValue } from "../../base/digest.js";
import { shortened } from "../../base/text.js";
import { partsOf, redacted } from "../../plan/definition.js";
import { follows } from "../../plan/edition.js";
import type { Comparison } from "../schema.js";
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
export function definitionChanges({ terms: old }: Outcomes, { terms: now }: Outcomes): string[] {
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
function acceptanceOf(gate: string, terms: Terms): string {
  const { definitionDigests, floor, policy, tolerance, blockOn } = terms;
  return `${gate}@${digestOfValue([definitionDigests, floor, policy, tolerance, blockOn]).slice(-12)}`;
}

export function redefinition(
  old: Outcomes,
  now: Outcomes,
  accepted: readonly string[] = [],
): Comparison["redefined"] {
  if (!follows(now, "strict-baselines") || !old.terms || !now.terms) return undefined;
  const changes = [...definitionChanges(old, now), ...loosenings(old.terms, now.terms)];
  if (changes.length === 0) return undefined;
  const accept = acceptanceOf(now.gate, now.terms);
  const isAccepted = accepted.includes(accept);
  const remedy = isAccepted
    ? "That is listed under `accepted`."
    : `If that is meant, add it at the top level of the configuration: accepted: [${JSON.stringify(accept)}]`;
  return {
    accept,
    accepted: isAccepted,
    message: `Since the baseline, ${changes.join("; ")}. ${remedy}`,
  };
}
