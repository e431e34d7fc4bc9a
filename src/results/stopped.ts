// The misses that did not get through, because another check rejected the corpus.
import { thousands } from "../base/text.js";
import type { Judgement } from "./answers.js";
import { offTargetCounts } from "./arm.js";
import type { MeasuredGate } from "./schema.js";

export function stoppedMisses(judgements: readonly Judgement[]): MeasuredGate["stopped"] {
  const stopped = judgements.filter(
    ({ outcome, accepted, offTarget }) => outcome === "miss" && !accepted && offTarget.length > 0,
  );
  if (stopped.length === 0) return undefined;
  const withoutWarnings = stopped.map((judgement) => {
    const errors = judgement.blockers.filter(({ severity }) => severity !== "warning");
    const codes = judgement.offTarget.filter((code) => errors.some((one) => one.code === code));
    // Some tools reject on a warning.
    return codes.length > 0 ? { ...judgement, offTarget: codes } : judgement;
  });
  return { defects: stopped.length, by: offTargetCounts(withoutWarnings) };
}

/** "3 were stopped by another check (SchemaError)". */
export function stoppedWords({ defects, by }: NonNullable<MeasuredGate["stopped"]>): string {
  const codes = Object.entries(by)
    .sort(([, a], [, b]) => b - a)
    .map(([code]) => code);
  const named = [...codes.slice(0, 3), ...(codes.length > 3 ? ["…"] : [])].join(", ");
  return `${thousands(defects)} ${defects === 1 ? "was" : "were"} stopped by another check (${named})`;
}
