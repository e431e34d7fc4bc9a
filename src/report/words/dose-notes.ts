// The notes on how many defects together a check takes to fire.
import { counted, percentBeside, thousands } from "../../base/text.js";
import { detectionLimit } from "../../results/detection-limit.js";
import type { Dosed } from "../../results/policy.js";
import type { MeasuredGate } from "../../results/schema.js";
import type { Note } from "./note.js";

/** From the lowest density up. */
function dosesOf({ toleranceDose, arms }: MeasuredGate): Dosed[] {
  const doses = [toleranceDose ?? [], arms.filter((arm) => arm.status !== "refused")].flat();
  return doses.sort((a, b) => a.realisedDensity - b.realisedDensity);
}

/** The report's limit is of the arms alone. The dose just above a tolerance may narrow it. */
function narrowestLimit(gate: MeasuredGate): MeasuredGate["detectionLimit"] {
  return gate.toleranceDose ? detectionLimit(dosesOf(gate)) : gate.detectionLimit;
}

export function detectionLimitNote(gate: MeasuredGate): Note | undefined {
  const { hits, findings, tolerance = 0 } = gate;
  const limit = narrowestLimit(gate);
  if (!limit) return undefined;
  // Without that finding, the doses may have been caught for another reason than their size.
  if (hits === 0 && !findings.some(({ code }) => code === "tolerance")) return undefined;
  const { passedAt, firesAt } = limit;
  const note = (text: string): Note => ({ label: "Detection limit", text });
  const fired = `fired at ${percentBeside(firesAt, tolerance)}`;
  if (passedAt === undefined) {
    // When single defects are caught and so was every dose, nothing points to a limit.
    if (hits > 0) return undefined;
    return note(
      `lets single defects through; ${fired}, the lowest density tried, so the limit is at or below that`,
    );
  }
  const bracket = `passed ${percentBeside(passedAt, tolerance)}, ${fired}`;
  if (hits > 0)
    return note(
      `${bracket}. Some defects are caught alone, so more of them together may only be likelier to hold one.`,
    );
  const lower = dosesOf(gate).find(
    ({ realisedDensity, dosed }) =>
      realisedDensity < passedAt && "runs" in dosed && dosed.caught > 0,
  );
  if (lower)
    return note(
      `${bracket}. It also caught a dose at ${percentBeside(lower.realisedDensity, tolerance)}, so the share of defects is not all that decides.`,
    );
  return note(`lets single defects through; ${bracket}, so the limit lies between the two`);
}

export function toleranceDoseNote({
  toleranceDose,
  tolerance = 0,
}: MeasuredGate): Note | undefined {
  if (!toleranceDose || "refusal" in toleranceDose.dosed) return undefined;
  const { count, realisedDensity } = toleranceDose;
  const { caught, runs } = toleranceDose.dosed;
  return {
    label: "Just above the tolerance",
    text: `caught ${thousands(caught)} of ${counted(runs, "copy", "copies")} with ${counted(count, "defect")} (${percentBeside(realisedDensity, tolerance)})`,
  };
}
