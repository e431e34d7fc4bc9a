import * as z from "zod";
import { digestOfValue } from "../base/digest.js";
import { compareText, counted, percent, thousands } from "../base/text.js";
import { replayJob } from "../plan/jobs.js";
import type { Plan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { fisherLess } from "./fisher.js";
import type { Comparison, Tally } from "./schema.js";

const outcomesSchema = z.object({
  gate: z.string(),
  /** The digest of the corpus's data. */
  data: z.string(),
  /** By id. None for a withheld or unmeasured gate. */
  defects: z.array(z.object({ id: z.string(), file: z.string(), row: z.int().optional(), outcome: z.string() })),
});

export const baselineSchema = z.array(outcomesSchema);

/** All that a comparison needs of a run. It holds no cell value, so a redacted run can keep one. */
export type Baseline = z.infer<typeof baselineSchema>;
type Outcomes = Baseline[number];

const level = 0.05;

export function outcomesOf(plan: Plan, answers: Answers, dataDigests: Record<string, string>): Baseline {
  return plan.gates.map((gate) => ({
    gate: gate.id,
    data: dataDigests[gate.corpus] ?? "",
    defects: (answers.refusal(gate) ? [] : gate.defects).map(({ id, file, row }) => {
      return { id, file, row, outcome: answers.judgement(replayJob(gate, id)).outcome };
    }),
  }));
}

function tallyOf({ defects }: Outcomes): Tally {
  return { replayed: defects.length, hits: defects.filter(({ outcome }) => outcome === "hit").length };
}

const recallOf = ({ hits, replayed }: Tally): number => hits / replayed;
const inWords = (tally: Tally): string =>
  `${percent(recallOf(tally))} (${thousands(tally.hits)} of ${thousands(tally.replayed)})`;

/** Defects of both runs whose outcome changed. */
function changedDefects(old: Outcomes, now: Outcomes): NonNullable<Comparison["defects"]> {
  const before = new Map(old.defects.map(({ id, outcome }) => [id, outcome]));
  return now.defects.flatMap(({ id, file, row, outcome }) => {
    const was = before.get(id) ?? outcome;
    return was === outcome ? [] : { defect: id, file, row, was, now: outcome };
  });
}

/** `p` is there when the runs can only be compared by their recalls. */
function compareGate(old: Outcomes, now: Outcomes): Comparison & { p?: number } {
  const { gate } = now;
  if (old.defects.length === 0 || now.defects.length === 0) {
    const when = now.defects.length === 0 ? "this run" : "the baseline";
    return { gate, change: "incomparable", message: `It was not measured in ${when}.` };
  }
  const changed = changedDefects(old, now);
  const defects = changed.length > 0 ? changed : undefined;
  const lost = changed.filter(({ was }) => was === "hit").length;
  // On other data the same edit may fare differently under the same check, so there it is shown and proves nothing.
  if (lost > 0 && old.data === now.data) {
    return { gate, change: "regressed", message: `It now misses ${counted(lost, "defect")} that it caught.`, defects };
  }
  const drawOf = (run: Outcomes): string => digestOfValue([run.data, run.defects.map(({ id }) => id)]);
  if (drawOf(old) === drawOf(now)) {
    const gained = changed.filter((defect) => defect.now === "hit").length;
    if (gained === 0) return { gate, change: "unchanged", message: "It catches the same defects.", defects };
    return {
      gate,
      change: "improved",
      message: `It now catches ${counted(gained, "defect")} that it missed.`,
      defects,
    };
  }
  const [then, today] = [tallyOf(old), tallyOf(now)];
  const message = `The ${old.data === now.data ? "draw" : "corpus"} changed. Recall was ${inWords(then)}, and is ${inWords(today)}.`;
  const p = fisherLess(today, then);
  if (recallOf(today) < recallOf(then)) return { gate, change: "inconclusive", message, defects, p };
  return { gate, change: fisherLess(then, today) <= level ? "improved" : "unchanged", message, defects, p };
}

/** The gates whose fall is significant after Holm's correction. */
function significant(tests: readonly { gate: string; p?: number }[]): Set<string> {
  const sorted = tests.flatMap(({ gate, p }) => (p === undefined ? [] : { gate, p })).sort((a, b) => a.p - b.p);
  const stop = sorted.findIndex(({ p }, rank) => p > level / (sorted.length - rank));
  return new Set(sorted.slice(0, stop < 0 ? undefined : stop).map(({ gate }) => gate));
}

/** Gate by gate, what changed since the baseline. A gate that `--gate` skipped is not gone. */
export function compareRuns(old: Baseline, now: Baseline, plan: Pick<Plan, "retired" | "skippedGates">): Comparison[] {
  const earlier = new Map(old.map((outcomes) => [outcomes.gate, outcomes]));
  const tested = now.map((outcomes): Comparison & { p?: number } => {
    const before = earlier.get(outcomes.gate);
    return before ? compareGate(before, outcomes) : { gate: outcomes.gate, change: "new", message: "It is new." };
  });
  const fallen = significant(tested);
  const kept = tested.map(({ p: _p, ...comparison }): Comparison => {
    if (comparison.change !== "inconclusive") return comparison;
    if (!fallen.has(comparison.gate))
      return { ...comparison, message: `${comparison.message} The fall is inconclusive.` };
    return { ...comparison, change: "regressed", message: `${comparison.message} The fall is significant.` };
  });
  const present = new Set([...now.map(({ gate }) => gate), ...plan.skippedGates]);
  const gone = [...earlier.keys()]
    .filter((gate) => !present.has(gate))
    .map((gate): Comparison => {
      if (plan.retired.includes(gate)) return { gate, change: "retired", message: "It is listed under `retired`." };
      return {
        gate,
        change: "removed",
        message: "It is in the baseline, and gone now. If that is meant, list it under `retired`.",
      };
    });
  return [...kept, ...gone].sort((a, b) => compareText(a.gate, b.gate));
}
