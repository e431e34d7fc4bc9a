// Which of the checks that a tool lists never fired, and which only ever fired together.

import { grouped } from "../base/grouped.js";
import { compareText } from "../base/text.js";
import type { Complaint, Survey } from "./schema.js";

export interface ListedCheck {
  name: string;
  /** Whether a complaint is this check's. */
  raised(complaint: Complaint): boolean;
}

/** Once together may be chance. */
const leastFirings = 2;

/** `calls` has the complaints of each call that held defects. */
export function firingOf(
  checks: readonly ListedCheck[],
  calls: readonly (readonly Complaint[])[],
): Pick<Survey, "neverFired" | "firedTogether"> {
  if (calls.length === 0) return { neverFired: [], firedTogether: [] };
  const firings = grouped(checks, ({ name }) => name)
    .map((parts) => ({
      name: parts[0]?.name ?? "",
      calls: [...calls.keys()].filter((at) => parts.some(({ raised }) => calls[at]?.some(raised))),
    }))
    .sort((a, b) => compareText(a.name, b.name));
  const fired = firings.filter((one) => one.calls.length >= leastFirings);
  return {
    neverFired: firings.filter((one) => one.calls.length === 0).map(({ name }) => name),
    firedTogether: grouped(fired, (one) => one.calls.join())
      .filter((group) => group.length > 1)
      .map((group) => group.map(({ name }) => name)),
  };
}
