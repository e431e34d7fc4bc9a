// Lapses: the records of a dose that the baseline's answer named, and today's does not.
import { type Call, lapseCall } from "../plan/calls.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import {
  evenly,
  mostSuspects,
  namedTest,
  type Suspect,
  screenedDoses,
  suspectsOf,
} from "./screening.js";

type Lapse = Omit<Suspect, "defect">;

/** Suspects are chosen without the baseline, so a new leak among many old ones would seldom be one of them. */
function lapsesOf(gate: GatePlan, answers: Answers): Lapse[] {
  const { formerlyUnnamed } = gate;
  if (!formerlyUnnamed) return [];
  const suspects = new Set(suspectsOf(gate, answers).map(({ call }) => call.id));
  const lapses = screenedDoses(gate, answers).flatMap(({ seed, count, screen }) => {
    const unnamed = formerlyUnnamed[seed];
    if (unnamed === undefined) return [];
    const wasNamed = namedTest({ unnamed });
    const isNamed = namedTest(screen);
    return Array.from({ length: count }, (_, position) => position)
      .filter((position) => wasNamed(position) && !isNamed(position))
      .map((position) => ({ call: lapseCall(gate, seed, position), seed, position }));
  });
  const untried = lapses.filter(({ call }) => !suspects.has(call.id));
  return evenly(untried, mostSuspects);
}

export function lapseCalls(gate: GatePlan, answers: Answers): Call[] {
  return lapsesOf(gate, answers).map(({ call }) => call);
}

/** The lapses of a finished run, each with the defect that its answer describes. */
export function triedLapses(gate: GatePlan, answers: Answers): Suspect[] {
  return lapsesOf(gate, answers).flatMap((lapse) => {
    const entry = answers.entry(lapse.call);
    return "judgement" in entry && entry.defect ? { ...lapse, defect: entry.defect } : [];
  });
}
