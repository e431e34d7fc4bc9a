import { counted, percent, thousands } from "../base/text.js";
import { doseJob, replayJob } from "../plan/jobs.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { corpusNotRead, hiddenState } from "./apparatus.js";
import { isHit } from "./outcome.js";
import { type Figures, lacksDoses, shortfall } from "./policy.js";
import type { Finding } from "./schema.js";

const blocks = (code: Finding["code"], message: string): Finding => ({ code, blocking: true, message });
const notes = (code: Finding["code"], message: string): Finding => ({ code, blocking: false, message });

const caught = ({ hits, replayed }: Figures): string => `${thousands(hits)} of ${counted(replayed, "defect")}`;
const errorCount = ({ errors }: Figures): number => Object.values(errors).reduce((sum, count) => sum + count);

function blindOrLeaking(gate: Figures): Finding | undefined {
  const reason = shortfall(gate);
  if (reason) return blocks("gate-blind", `${reason}: the gate is blind here. It caught ${caught(gate)}.`);
  if (gate.hits === gate.replayed) return undefined;
  if (gate.policy === "dosed") return notes("gate-leaks", `It caught ${caught(gate)} alone, as its tolerance allows.`);
  const low = gate.arms.filter(({ status }) => status === "not-sensitive").map(({ id }) => id);
  const parts = [`It caught ${caught(gate)}, and the rest got through.`];
  if (low.length > 0) parts.push(`Below the floor: ${low.join(", ")}.`);
  if (!gate.exhaustive && gate.interval[0] < gate.floor && gate.floor <= gate.interval[1]) {
    parts.push(`The interval still holds the floor of ${percent(gate.floor)}: more instances would settle it.`);
  }
  return notes("gate-leaks", parts.join(" "));
}

function validatorErrors(gate: Figures): Finding | undefined {
  const reasons = Object.entries(gate.errors).flatMap(([reason, count]) => (count > 0 ? `${count} ${reason}` : []));
  if (reasons.length === 0) return undefined;
  const share = `${thousands(errorCount(gate))} of ${counted(gate.replayed, "replay")}`;
  return notes(
    "validator-errors",
    `${share} ended in an error (${reasons.join(", ")}). An error is never a detection.`,
  );
}

function doseFindings(plan: GatePlan, gate: Figures, answers: Answers): (Finding | false)[] {
  const doses = plan.arms.flatMap((arm) =>
    arm.instances.flatMap((instance) => {
      const entry = answers.entry(doseJob(plan, arm, instance));
      const alone = instance.defects.map((id) => answers.judgement(replayJob(plan, id)));
      return "judgement" in entry ? [{ arm, together: entry.judgement, alone }] : [];
    }),
  );
  // Under replayLimit a dose holds defects that were not replayed, and one of those may be what was caught.
  const tolerated = doses.find(
    ({ arm, together, alone }) =>
      isHit(together) &&
      alone.every(({ outcome }) => outcome === "miss") &&
      (alone.length === arm.count || gate.hits === 0),
  );
  const accepted = doses.find(({ together, alone }) => together.accepted && alone.some(isHit));
  const advice = gate.policy === "dosed" ? "" : " If that is meant, set `policy: dosed`.";
  return [
    !!tolerated &&
      notes(
        "tolerance",
        `Single defects pass, but ${thousands(tolerated.arm.count)} together were caught: the check has a tolerance.${advice}`,
      ),
    !!accepted &&
      notes(
        "dose-accepted",
        `${thousands(accepted.arm.count)} defects together were accepted in ${accepted.arm.id}, although one of them was caught alone.`,
      ),
  ];
}

export const unattributed = notes(
  "unattributed",
  "The validator is read by its exit code alone, so a crash would count too.",
);

/** What a measured gate's figures and answers show, with the likeliest cause first. */
export function findingsOf(plan: GatePlan, gate: Figures, answers: Answers): Finding[] {
  const errors = validatorErrors(gate);
  const errorsAreWhy = gate.recall < gate.floor && (gate.hits + errorCount(gate)) / gate.replayed >= gate.floor;
  return [
    corpusNotRead(plan, answers),
    errorsAreWhy && errors,
    hiddenState(plan, answers),
    lacksDoses(gate) &&
      blocks(
        "policy-unmet",
        `No dose above the tolerance of ${percent(gate.tolerance ?? 0)} could be run. Add a density above it.`,
      ),
    blindOrLeaking(gate),
    !errorsAreWhy && errors,
    ...doseFindings(plan, gate, answers),
    !plan.attributed && unattributed,
  ].filter((finding) => !!finding);
}
