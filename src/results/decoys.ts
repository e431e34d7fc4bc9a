// What a gate's harmless edits drew.
import { counted, thousands } from "../base/text.js";
import { decoyCall } from "../plan/calls.js";
import type { GatePlan } from "../plan/schema.js";
import { valuesOf } from "../plan/shown-types.js";
import type { Answers } from "./answers.js";
import { isPrevented } from "./prevented.js";
import type { Finding, MeasuredGate } from "./schema.js";

const shownDecoys = 10;
const rejectsAnyChange =
  " It may reject any change, as a checksum does, so its hits show nothing. Expect its complaint by code or message, or list edits that it accepts under `decoys`.";

/** A decoy fired if the validator did not accept it: a crash on harmless data stops a pipeline as a rejection does. */
export function decoyResults(
  gate: GatePlan,
  answers: Answers,
): Pick<MeasuredGate, "decoys" | "firedDecoys"> & { finding?: Finding } {
  const edits = (gate.decoys ?? gate.harmless)?.filter(
    ({ id }) => !isPrevented(answers.judgement(decoyCall(gate, id))),
  );
  if (!edits || (!gate.decoys && edits.length === 0)) return {};
  const fired = edits.flatMap((edit) => {
    const { id, use, file, row, record, field } = edit;
    const judgement = answers.judgement(decoyCall(gate, id));
    const error = judgement.outcome === "error" ? judgement.reason : undefined;
    return judgement.accepted
      ? []
      : {
          use,
          decoy: id,
          file,
          row,
          record,
          field,
          ...valuesOf(edit),
          error,
          blockers: judgement.blockers,
        };
  });
  const decoys = { replayed: edits.length, fired: fired.length };
  // Nobody claimed that each of our own edits is harmless to this check, so one that passes clears it.
  if (!gate.decoys && fired.length < edits.length) return {};
  if (fired.length === 0) return { decoys };
  const kinds = [...new Set(fired.map(({ use }) => use))].join(", ");
  const message = `The validator did not accept ${thousands(fired.length)} of ${counted(decoys.replayed, "harmless edit")} (${kinds}).${gate.decoys ? "" : rejectsAnyChange}`;
  return {
    decoys,
    firedDecoys: fired.slice(0, shownDecoys),
    finding: { code: "fires-on-decoys", blocking: true, message },
  };
}
