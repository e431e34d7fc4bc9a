// Sorts what a reader found into the tool's own checks, and gives each a name that `skip` can use.
import { digestOfValue } from "../base/digest.js";
import { compareText } from "../base/text.js";
import type { Claim, LeftOut } from "../validators/presets/claims.js";

/** One test or expectation. It may make several claims, as a range does. */
export interface Check {
  name: string;
  /** Its name with its `detail`, which it is called by when another is written alike. */
  fullName: string;
  claims: Claim[];
  leftOut: LeftOut[];
}

const longestDetail = 80;

export const shortDigest = (value: unknown): string => digestOfValue(value).slice(-6);

function fullNameOf({ written, detail }: Claim | LeftOut): string {
  if (!detail) return written;
  return `${written} (${detail.length > longestDetail ? shortDigest(detail) : detail})`;
}

/** In the order of the definition. */
export function checksOf(claims: readonly Claim[], leftOut: readonly LeftOut[]): Check[] {
  const checks = new Map<string, Check>();
  const counts = new Map<string, number>();
  for (const part of [...claims, ...leftOut]) {
    const fullName = fullNameOf(part);
    let check = checks.get(fullName);
    if (!check) {
      check = { name: part.written, fullName, claims: [], leftOut: [] };
      checks.set(fullName, check);
      counts.set(part.written, (counts.get(part.written) ?? 0) + 1);
    }
    if ("kind" in part) check.claims.push(part);
    else check.leftOut.push(part);
  }
  return [...checks.values()].map((check) =>
    counts.get(check.name) === 1 ? check : { ...check, name: check.fullName },
  );
}

export const isCalled = (check: Check, name: string): boolean =>
  name === check.name || name === check.fullName;

export function digestOfCheck({ claims, leftOut }: Check): string | undefined {
  const digests = (claims.length > 0 ? claims : leftOut).map(({ digest }) => digest);
  if (digests.length === 0 || digests.includes(undefined)) return undefined;
  return digestOfValue(digests).slice(-32);
}

export const checksNothing = ({ leftOut }: Check): boolean =>
  leftOut.some((part) => part.checksNothing);

/** Why a check, or a part of it, has no gate. */
export function reasonsOf(check: Check): string {
  if (checksNothing(check)) return "its filter matches no record, so it checks nothing";
  return [...new Set(check.leftOut.map(({ reason }) => reason))].sort(compareText).join("; ");
}
