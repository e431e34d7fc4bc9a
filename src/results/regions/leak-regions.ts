// Searches for what a gate's leaks share.
import { counted } from "../../base/text.js";
import { replayCall } from "../../plan/calls.js";
import type { Defect, GatePlan } from "../../plan/schema.js";
import type { Answers } from "../answers.js";
import { isHit } from "../outcome.js";
import { isPrevented } from "../prevented.js";
import type { BlindRegion } from "../schema.js";
import { leaksOf, suspectsOf } from "../screening.js";
import { blindRegions } from "./regions.js";

/**
 * The defects that were replayed alone, if the leaks can be traced. They cannot once a suspect was caught:
 * the tool then leaves records unnamed for another reason, so those that it names are no fair sample. Nor can they
 * where the database prevented some.
 */
export function tracedReplays(
  gate: GatePlan,
  answers: Answers,
): { defect: Defect; hit: boolean }[] | undefined {
  const leaks = leaksOf(gate, answers);
  if (leaks.length === 0 || leaks.length < suspectsOf(gate, answers).length) return undefined;
  if (gate.defects.some(({ id }) => isPrevented(answers.judgement(replayCall(gate, id)))))
    return undefined;
  const sampled = new Set(gate.defects.map(({ site }) => site));
  return [
    ...gate.defects.map((defect) => ({
      defect,
      hit: isHit(answers.judgement(replayCall(gate, defect.id))),
    })),
    ...leaks.flatMap(({ defect }) => (sampled.has(defect.site) ? [] : { defect, hit: false })),
  ];
}

/** A few leaks beside a dozen hits show no pattern, so records that the doses named stand beside them. */
export function leakRegions(gate: GatePlan, answers: Answers): BlindRegion[] {
  const replays = tracedReplays(gate, answers);
  if (!replays) return [];
  const { named, traits } = answers.trace(gate.id);
  const hits = [...replays.map(({ hit }) => hit), ...Array<boolean>(named).fill(true)];
  const basis = `counting the suspects; found against ${counted(named, "record")} that it named among many defects`;
  return blindRegions(traits, hits, replays.length).map((region) => ({
    ...region,
    description: `${region.description} (${basis})`,
  }));
}
