// The findings of a measured gate.
import { counted, percent, percentBeside, requested, thousands } from "../base/text.js";
import { follows } from "../plan/edition.js";
import { anyComplaint } from "../plan/expectation.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { corpusNotRead, hiddenState } from "./apparatus.js";
import { doseFindings, policyUnmet } from "./doses.js";
import { type Figures, shortfall } from "./policy.js";
import type { Finding } from "./schema.js";
import { stoppedWords } from "./stopped.js";

const blocks = (code: Finding["code"], message: string): Finding => ({
  code,
  blocking: true,
  message,
});
const notes = (code: Finding["code"], message: string): Finding => ({
  code,
  blocking: false,
  message,
});

const caught = ({ hits, replayed }: Figures): string =>
  `${thousands(hits)} of ${counted(replayed, "defect")}`;
const errorCount = ({ errors }: Figures): number =>
  Object.values(errors).reduce((sum, count) => sum + count);

/** What became of the misses, where that is not just "they got through". */
function fates(gate: Figures): string | undefined {
  const errors = errorCount(gate);
  if (!gate.stopped && errors === 0) return undefined;
  const through = gate.replayed - gate.hits - errors - (gate.stopped?.defects ?? 0);
  const parts = [
    gate.stopped && stoppedWords(gate.stopped),
    errors > 0 && `${thousands(errors)} ended in an error`,
    through > 0 && `${thousands(through)} got through`,
  ];
  return parts.filter(Boolean).join(", and ");
}

function leakWords({ leaks = [] }: Figures): string[] {
  if (leaks.length === 0) return [];
  const were = leaks.length === 1 ? "was" : "were";
  return [
    `${counted(leaks.length, "defect")} that the validator did not name among many ${were} then missed alone. Recall does not count those.`,
  ];
}

function blindOrLeaking(gate: Figures): Finding | undefined {
  const reason = shortfall(gate);
  const rest = fates(gate);
  if (reason) {
    const stopped = gate.stopped ? `; ${stoppedWords(gate.stopped)}` : "";
    return blocks(
      "gate-blind",
      `${reason}: the gate is blind here. It caught ${caught(gate)}${stopped}.`,
    );
  }
  if (gate.hits === gate.replayed) {
    const [leaked] = leakWords(gate);
    return leaked ? notes("gate-leaks", `It caught ${caught(gate)}, but ${leaked}`) : undefined;
  }
  if (gate.policy === "dosed") {
    // A tolerance does not explain misses that gather in one place.
    const allowed = gate.blindRegions?.length ? "" : ", as its tolerance allows";
    const how = rest ? `; ${rest}` : allowed;
    return notes("gate-leaks", `It caught ${caught(gate)} alone${how}.`);
  }
  const low = gate.arms
    .filter(({ status }) => status === "not-sensitive")
    .map(({ requestedDensity }) => percent(requestedDensity));
  const parts = [`It caught ${caught(gate)}${rest ? `; ${rest}` : ", and the rest got through"}.`];
  const densities = low.length > 1 ? "densities" : "density";
  if (low.length > 0) parts.push(`It is below the floor at ${densities} ${low.join(", ")}.`);
  if (!gate.exhaustive && gate.interval[0] < gate.floor && gate.floor <= gate.interval[1]) {
    parts.push(
      `The interval still holds the floor of ${requested(gate.floor)}: raise \`instances\` or \`densities\` to draw more defects.`,
    );
  }
  return notes("gate-leaks", [...parts, ...leakWords(gate)].join(" "));
}

function blindRegion({ blindRegions = [] }: Figures): Finding | undefined {
  if (blindRegions.length === 0) return undefined;
  return notes(
    "blind-region",
    `Its misses gather in ${counted(blindRegions.length, "region")} of the data. ` +
      "Mend the check, or narrow the gate with `where` if it is not meant to look there.",
  );
}

function thinEvidence(gate: Figures): Finding | undefined {
  const [low] = gate.interval;
  const passesByRecall = gate.policy !== "dosed" && !shortfall(gate);
  if (!passesByRecall || gate.exhaustive || low >= gate.floor) return undefined;
  const remedy =
    gate.floor === 1
      ? "Only every site can show that: set `densities: [1]` and `replayLimit: all`."
      : "Replay more: raise `replayLimit`, `instances` or `densities`.";
  return notes(
    "thin-evidence",
    `It caught ${caught(gate)}, so its recall may be as low as ${percentBeside(low, gate.floor)}, below the floor of ${requested(gate.floor)}. ${remedy}`,
  );
}

function validatorErrors(gate: Figures): Finding | undefined {
  const reasons = Object.entries(gate.errors).flatMap(([reason, count]) =>
    count > 0 ? `${count} ${reason}` : [],
  );
  if (reasons.length === 0) return undefined;
  const share = `${thousands(errorCount(gate))} of ${counted(gate.replayed, "replay")}`;
  return notes(
    "validator-errors",
    `${share} ended in an error (${reasons.join(", ")}). An error is never a detection.`,
  );
}

export const takesAnyComplaint =
  "The gate takes any complaint, so one about something else would count too.";

export function unattributed({ expect }: Pick<GatePlan, "expect">): Finding {
  const byExitCode = "The validator is read by its exit code alone, so a crash would count too.";
  return notes("unattributed", expect === anyComplaint ? takesAnyComplaint : byExitCode);
}

/** What a measured gate's figures and answers show, with the likeliest cause first. */
export function findingsOf(
  plan: GatePlan,
  gate: Figures,
  answers: Answers,
  gates: readonly GatePlan[],
): Finding[] {
  const errors = validatorErrors(gate);
  const errorsAreWhy =
    gate.recall < gate.floor && (gate.hits + errorCount(gate)) / gate.replayed >= gate.floor;
  return [
    corpusNotRead(plan, answers, gates),
    errorsAreWhy && errors,
    hiddenState(plan, answers),
    policyUnmet(plan, gate, answers),
    blindOrLeaking(gate),
    !errorsAreWhy && errors,
    ...(follows(plan, "evidence-findings") ? [blindRegion(gate), thinEvidence(gate)] : []),
    ...doseFindings(plan, gate, answers),
    !plan.attributed && unattributed(plan),
  ].filter((finding) => !!finding);
}
