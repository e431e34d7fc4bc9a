// A finished run, and what follows from it.
import type { Fingerprint } from "../plan/fingerprint.js";
import type { Plan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { chained } from "./baseline/chain.js";
import { compareRuns } from "./baseline/compare.js";
import { type Baseline, outcomesOf } from "./baseline/outcomes.js";
import { resultsOf } from "./results.js";
import type { Results } from "./schema.js";
import { dateOf } from "./waiver.js";

/** All that a run's figures follow from. */
export interface RunRecord {
  fingerprint: Fingerprint;
  plan: Plan;
  answers: Answers;
  /** What the run was compared with. */
  baseline?: Baseline;
}

/** A run, as a later one is compared with it. */
export function asBaseline({ fingerprint, plan, answers, baseline }: RunRecord): Baseline {
  return chained(outcomesOf(plan, answers, fingerprint.corpora), plan, baseline);
}

/** A run's results, with its waivers judged at `time`. */
export function resultsAt(
  { fingerprint, plan, answers, baseline }: RunRecord,
  time: Date,
): Results {
  const comparisons =
    baseline && compareRuns(baseline, outcomesOf(plan, answers, fingerprint.corpora), plan);
  return resultsOf(plan, answers, {
    today: dateOf(time),
    baseline: comparisons,
    validators: fingerprint.validators,
  });
}
