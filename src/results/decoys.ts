import { counted, thousands } from "../base/text.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import type { Finding, MeasuredGate } from "./schema.js";

const shownDecoys = 10;

/** A decoy fired if the validator did not accept it: a crash on harmless data stops a pipeline as a rejection does. */
export function decoyResults(
  gate: GatePlan,
  answers: Answers,
): Pick<MeasuredGate, "decoys" | "firedDecoys"> & { finding?: Finding } {
  if (!gate.decoys) return {};
  const fired = gate.decoys.flatMap(({ id, use, file, row, field, before, after }) => {
    const judgement = answers.judgement({ kind: "decoy", gate: gate.id, id });
    const error = judgement.outcome === "error" ? judgement.reason : undefined;
    return judgement.accepted
      ? []
      : { use, decoy: id, file, row, field, before, after, error, blockers: judgement.blockers };
  });
  const decoys = { replayed: gate.decoys.length, fired: fired.length };
  if (fired.length === 0) return { decoys };
  const kinds = [...new Set(fired.map(({ use }) => use))].join(", ");
  const message = `The validator did not accept ${thousands(fired.length)} of ${counted(decoys.replayed, "harmless edit")} (${kinds}).`;
  return {
    decoys,
    firedDecoys: fired.slice(0, shownDecoys),
    finding: { code: "fires-on-decoys", blocking: true, message },
  };
}
