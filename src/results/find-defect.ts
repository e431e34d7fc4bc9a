// Finds one defect of a finished run by its id.
import { GatespikeError } from "../base/errors.js";
import { type Call, recheckCall, replayCall } from "../plan/calls.js";
import type { Defect, GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import { triedLapses } from "./lapses.js";
import type { RunRecord } from "./run-record.js";
import { sampleOf } from "./sample.js";
import { suspectsOf } from "./screening.js";

export interface StoredDefect {
  gate: GatePlan;
  defect: Defect;
  judgement: Judgement;
  /** For a suspect: its dose, and its place in that draw. */
  dose?: { seed: string; position: number };
}

type Tried = Pick<StoredDefect, "defect" | "dose"> & { call: Call };

/** A suspect may be in the sample too, and is then listed once. */
function triedAlone(gate: GatePlan, answers: Answers): Tried[] {
  const tried = [
    ...[...triedLapses(gate, answers), ...suspectsOf(gate, answers)].map(
      ({ defect, call, ...dose }) => ({ defect, call, dose }),
    ),
    ...(gate.rechecks ?? []).map((defect) => ({ defect, call: recheckCall(gate, defect.rows) })),
    ...gate.defects.map((defect) => ({ defect, call: replayCall(gate, defect.id) })),
  ];
  return [...new Map(tried.map((one) => [one.defect.id, one])).values()];
}

export function hasHits(gate: GatePlan, answers: Answers): boolean {
  return triedAlone(sampleOf(gate, answers), answers).some(
    ({ call }) => answers.judgement(call).outcome === "hit",
  );
}

/** The defect with this id, or the only one whose id starts so. A withheld gate has none. */
export function findDefect({ plan, answers }: RunRecord, id: string): StoredDefect {
  const gates = plan.gates.filter((gate) => !answers.refusal(gate));
  const found = gates.flatMap((gate) =>
    triedAlone(sampleOf(gate, answers), answers)
      .filter(({ defect }) => defect.id.startsWith(id))
      .map((one) => ({ gate, ...one })),
  );
  const [only] = found;
  if (only && found.length === 1) {
    const { call, ...stored } = only;
    return { ...stored, judgement: answers.judgement(call) };
  }
  const reason = only
    ? `${found.length} defects have an id that starts with "${id}"`
    : `the stored run has no defect "${id}"`;
  throw new GatespikeError(
    "unknown-defect",
    `${reason}. Copy an id from its report, and check --out.`,
  );
}
