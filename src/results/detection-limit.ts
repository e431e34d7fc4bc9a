// The density from which doses are caught.
import type { Dosed } from "./policy.js";
import type { MeasuredGate } from "./schema.js";

/** The lowest realised density from which every dosed run was caught, and the measured one below it. */
export function detectionLimit(arms: readonly Dosed[]): MeasuredGate["detectionLimit"] {
  const dosed = arms.flatMap(({ realisedDensity: density, dosed }) =>
    "runs" in dosed ? [{ density, allCaught: dosed.caught === dosed.runs }] : [],
  );
  const passedAt = dosed.findLast(({ allCaught }) => !allCaught)?.density;
  const firesAt = dosed.find(({ density }) => density > (passedAt ?? 0))?.density;
  if (firesAt === undefined) return undefined;
  return passedAt === undefined ? { firesAt } : { passedAt, firesAt };
}
