// Keeps stored runs valid while the rules grow.
//
// `verify` derives a stored run's findings again, so a run is judged for good by the rules that it
// was planned under. Each gate's plan names that edition. To add or change a rule, list it in
// `firstEditionOf` and ask `follows`; raise `currentEdition` if the present one has been released.
// To add a key to a gate's plan, list it in `outsideDigest`, or leave it out wherever it is unused.
import { digestOfPieces } from "../base/digest.js";
import { jsonAround, planJson } from "./json.js";
import type { GatePlan, Plan } from "./schema.js";

/** A plan that names no edition is of the first, that of 0.1.0. */
export const currentEdition = 3;

const firstEditionOf = {
  /** The findings `blind-region` and `thin-evidence`. */
  "evidence-findings": 2,
  /** `corpus-not-read` and `tolerance` yield to evidence against them, and stopped defects are counted. */
  "careful-diagnoses": 2,
  /** `policy: dosed` doses just above the tolerance, and passes no error. */
  "strict-doses": 2,
  /** A baseline holds a gate to its definition, its former hits and its best figure. */
  "strict-baselines": 2,
  /** Only data is listed as unmeasured, and a defect in an item touches the items of its list. */
  "data-coverage": 2,
  /** A gate's definition has the settings by which its corpus chooses records. */
  "corpus-in-definition": 3,
  /** Under `policy: dosed`, a gate stops early only if its doses show the tolerance. */
  "shown-tolerance": 3,
  /** A baseline holds a gate to its tolerance, and tells of leaks that were mended. */
  "compared-doses": 3,
};

export function follows(
  gate: Pick<GatePlan, "edition">,
  rule: keyof typeof firstEditionOf,
): boolean {
  return (gate.edition ?? 1) >= firstEditionOf[rule];
}

/** Keys that change no call's answer. They may ask for more calls, which a journal then simply lacks. */
const outsideDigest: ReadonlySet<string> = new Set<keyof GatePlan>([
  "edition",
  "blockOn",
  "definition",
  "definitionDigests",
  "toleranceDose",
  "repeatsValue",
  "rechecks",
  "formerHits",
  "formerlyUnnamed",
  "identities",
  "harmless",
]);

/** Keys at any depth that only name a place or a type. */
const namesOnly = new Set(["record", "nestedFields", "tables", "beforeType", "afterType"]);

function withoutNames(value: unknown): string {
  return JSON.stringify(value, (key, part) => (namesOnly.has(key) ? undefined : part));
}

function digestedJson(gate: GatePlan): string {
  const called = Object.entries(gate).filter(
    ([key]) => !outsideDigest.has(key) && !namesOnly.has(key),
  );
  // The groupings are most of a plan and have no such key, so they are spared the search.
  const pieces = jsonAround(
    Object.fromEntries(called),
    "traits",
    [JSON.stringify(gate.traits)],
    withoutNames,
  );
  return [...pieces].join("");
}

/** The digest by which journals and workers know a plan. It is the same in every edition. */
export function planDigest(plan: Plan): string {
  // The list of checks changes no call, and neither does the reason why gates were skipped.
  const called = { ...plan, listed: undefined, unchangedSince: undefined };
  return digestOfPieces(planJson(called, digestedJson, withoutNames));
}
