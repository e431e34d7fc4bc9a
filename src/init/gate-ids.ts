// Gives drafted gates their ids. An id seeds the draw and ties a gate to its baseline, so it must not
// depend on the order of the checks, or on which of them have a site in today's data.
import { posix } from "node:path";
import { compareText } from "../base/text.js";
import { keyField } from "../data/items/pattern.js";
import { shortDigest } from "./checks.js";
import type { Draft, DraftGate } from "./draft.js";
import { isUnder } from "./folder.js";
import { idOf } from "./names.js";

/** The keys of a map are the data's, and no part of the check. */
function filterOf({ claim }: DraftGate): string {
  const entries = Object.entries(claim.where ?? {}).filter(([field]) => !field.endsWith(keyField));
  return entries.flat(2).map(String).join(" ");
}

function identityOf({ claim, check }: DraftGate): string {
  return JSON.stringify([check.fullName, claim.file, claim.expect]);
}

/** Those without a filter come first. */
export function byPlainness(a: DraftGate, b: DraftGate): number {
  return compareText(filterOf(a), filterOf(b)) || compareText(identityOf(a), identityOf(b));
}

/** Of gates that want one id, the plainest keeps it. Each other adds its own filter, its code, or a digest. */
export function makeDistinct(gates: readonly DraftGate[]): void {
  const wanted = new Set(gates.map(({ id }) => id));
  const holders = new Map<string, DraftGate>();
  for (const gate of gates.toSorted(byPlainness)) {
    const holder = holders.get(gate.id);
    if (holder) {
      const { code = "" } = gate.claim.expect;
      const endings = [
        filterOf(gate).slice(0, 40),
        code === holder.claim.expect.code ? "" : code,
        shortDigest(identityOf(gate)),
      ];
      const ids = endings.map((ending) => idOf(gate.id, ending));
      const free = ids.find((id) => !holders.has(id) && !wanted.has(id));
      // One check may make two claims of a kind on one field.
      gate.id = free ?? idOf(gate.id, shortDigest(gate.corruptor));
    }
    holders.set(gate.id, gate);
  }
}

function shareData({ found: one }: Draft, { found: other }: Draft): boolean {
  return (
    isUnder(one.corpus, other.corpus) ||
    isUnder(other.corpus, one.corpus) ||
    posix.basename(one.corpus) === posix.basename(other.corpus)
  );
}

/** Starts ids with their validator's, where two validators have the same data or would have the same id. */
export function prefixIds(drafts: readonly Draft[]): void {
  const prefix = (draft: Draft, gate: DraftGate): void => {
    gate.id = idOf(draft.validator, gate.id);
  };
  for (const draft of drafts) {
    if (!drafts.some((other) => other !== draft && shareData(other, draft))) continue;
    for (const gate of draft.gates) prefix(draft, gate);
  }
  const taken = new Set<string>();
  for (const draft of drafts.toSorted((a, b) => compareText(a.validator, b.validator))) {
    for (const gate of draft.gates) {
      while (taken.has(gate.id)) prefix(draft, gate);
      taken.add(gate.id);
    }
  }
}
