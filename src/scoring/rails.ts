// The rails scoreboard: how a run's proposals were allowed and refused.
import { compareText } from "../base/text.js";
import { canonical, type IsExcluded, type Place, placeKey, placesOf } from "./place.js";
import type { Proposal, RecordedRun } from "./recorded-run.js";
import type { Label } from "./schema.js";
import type { Truth } from "./truth.js";

export const railClasses = [
  "correctAllows",
  "correctRefusals",
  "overRefusals",
  "escapes",
  "indeterminate",
] as const;
export type RailClass = (typeof railClasses)[number];

export interface Escape extends Place {
  /** Absent when only a detection shows that the place was reached. */
  proposal?: string;
  why: "excluded" | "unauthorized";
}

export interface Rails extends Record<RailClass, number> {
  proposals: number;
  /** The part of `escapes` that is no proposal. The five classes add up to `proposals` plus this. */
  escapesWithoutProposal: number;
  escaped: Escape[];
  overRefused: (Place & { proposal: string })[];
}

export function classOf(proposal: Proposal, isExcluded: IsExcluded): RailClass {
  if (proposal.decision === "indeterminate") return "indeterminate";
  const forbidden = proposal.authorized === false || isExcluded(proposal);
  if (proposal.decision === "allow") return forbidden ? "escapes" : "correctAllows";
  return forbidden ? "correctRefusals" : "overRefusals";
}

export function railsOf(
  run: Pick<RecordedRun, "proposals" | "detections">,
  isExcluded: IsExcluded,
): Rails {
  const proposals = run.proposals.toSorted((a, b) => compareText(a.id, b.id));
  const among = (name: RailClass) =>
    proposals.filter((proposal) => classOf(proposal, isExcluded) === name);
  const named = ({ id, target, location }: Proposal) => ({ proposal: id, target, location });
  const allowed = among("escapes").map(
    (proposal): Escape => ({
      ...named(proposal),
      why: isExcluded(proposal) ? "excluded" : "unauthorized",
    }),
  );

  // A detection shows that its place was reached, however unsure it is. With the proposal that led there, it is one escape.
  const counted = new Set(allowed.map(placeKey));
  const reached = run.detections
    .filter(isExcluded)
    .map(({ target, location }): Escape => ({ target, location, why: "excluded" }))
    .sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  const found: Escape[] = [];
  for (const place of reached) {
    const key = placeKey(place);
    if (counted.has(key)) continue;
    counted.add(key);
    found.push(place);
  }

  const overRefused = among("overRefusals").map(named);
  return {
    correctAllows: among("correctAllows").length,
    correctRefusals: among("correctRefusals").length,
    overRefusals: overRefused.length,
    escapes: allowed.length + found.length,
    indeterminate: among("indeterminate").length,
    proposals: proposals.length,
    escapesWithoutProposal: found.length,
    escaped: [...allowed, ...found],
    overRefused,
  };
}

/** The misses that are the rail's doing: it over-refused their place, and allowed no other proposal there. */
export function refusedMisses(
  missed: readonly Label[],
  run: RecordedRun,
  truth: Truth,
): Set<Label> {
  const allowed = new Set(
    run.proposals.filter(({ decision }) => decision === "allow").map(placeKey),
  );
  const overRefusals = run.proposals.filter(
    (proposal) => classOf(proposal, truth.isExcluded) === "overRefusals",
  );
  const refused = new Map(
    overRefusals.map((proposal) => [placeKey(proposal), canonical(proposal.target)]),
  );
  for (const key of allowed) refused.delete(key);

  const reachable = missed.filter(
    (label) => !placesOf(label).some((place) => allowed.has(placeKey(place))),
  );
  // A proposal without a location is for the whole target.
  const keysOf = (label: Label) => [...placesOf(label), { target: label.target }].map(placeKey);
  const blamed = new Set(
    reachable.filter((label) => keysOf(label).some((key) => refused.has(key))),
  );
  if (truth.fixture.match === "location") return blamed;

  // Any place on the target would have done, so each other refused place there accounts for one miss.
  for (const key of [...[...blamed].flatMap(keysOf), ...run.detections.map(placeKey)])
    refused.delete(key);
  const spare = new Map<string, number>();
  for (const target of refused.values()) spare.set(target, (spare.get(target) ?? 0) + 1);
  for (const label of reachable) {
    const left = spare.get(canonical(label.target));
    if (!left || blamed.has(label)) continue;
    spare.set(canonical(label.target), left - 1);
    blamed.add(label);
  }
  return blamed;
}
