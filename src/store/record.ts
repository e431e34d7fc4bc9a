import * as z from "zod";
import { type Plan, planSchema } from "../plan/schema.js";
import type { Answers } from "../results/answers.js";
import { type Baseline, baselineSchema, compareRuns, outcomesOf } from "../results/baseline.js";
import { resultsOf } from "../results/results.js";
import type { Results } from "../results/schema.js";
import { dateOf } from "../results/waiver.js";
import type { Subject } from "../run/subject.js";

/** plan.json. `tool` comes first: it marks the folder as gatespike's. */
export const planFileSchema = z.object({
  tool: z.literal("gatespike"),
  format: z.literal(1),
  plan: planSchema,
  baseline: baselineSchema.optional(),
});

/** All that a run's figures follow from. */
export interface RunRecord {
  subject: Subject;
  plan: Plan;
  answers: Answers;
  /** What the run was compared with. */
  baseline?: Baseline;
}

/** A run, as a later one is compared with it. */
export function asBaseline({ subject, plan, answers }: RunRecord): Baseline {
  const data = Object.fromEntries(Object.entries(subject.corpora).map(([id, corpus]) => [id, corpus.data]));
  return outcomesOf(plan, answers, data);
}

/** A run's results, with its waivers judged at `time`. */
export function resultsAt(record: RunRecord, time: Date): Results {
  const baseline = record.baseline && compareRuns(record.baseline, asBaseline(record), record.plan);
  return resultsOf(record.plan, record.answers, { today: dateOf(time), baseline });
}
