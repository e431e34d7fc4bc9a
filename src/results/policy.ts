// Whether a gate's figures meet its policy.
import { percent, percentBeside, requested } from "../base/text.js";
import type { MeasuredArm, MeasuredGate } from "./schema.js";

/** A gate's figures, before anything is concluded from them. */
export type Figures = Pick<
  MeasuredGate,
  | "definition"
  | "floor"
  | "policy"
  | "tolerance"
  | "exhaustive"
  | "replayed"
  | "hits"
  | "recall"
  | "interval"
  | "errors"
  | "blindRegions"
  | "leaks"
  | "stoppedEarly"
  | "stopped"
  | "toleranceDose"
> & { arms: MeasuredArm[] };

function belowFloor(gate: Figures, what: string, figure: number): string | undefined {
  if (figure >= gate.floor) return undefined;
  return `${what} is ${percentBeside(figure, gate.floor)}, below the floor of ${requested(gate.floor)}`;
}

export type Dosed = Pick<MeasuredArm, "realisedDensity" | "dosed">;

function dosesAboveTolerance({ arms, toleranceDose, tolerance = 0 }: Figures): Dosed[] {
  const above = arms.filter(({ realisedDensity }) => realisedDensity > tolerance);
  return toleranceDose ? [toleranceDose, ...above] : above;
}

/** Whether `policy: dosed` has no dosed run to go by. Larger doses cannot stand in for the one at the tolerance. */
export function lacksDoses(gate: Figures): boolean {
  if (gate.toleranceDose) return "refusal" in gate.toleranceDose.dosed;
  return gate.policy === "dosed" && !dosesAboveTolerance(gate).some(({ dosed }) => "runs" in dosed);
}

/** How a gate falls short of its policy, in words. Undefined when it does not. */
export function shortfall(gate: Figures): string | undefined {
  if (gate.policy === "dosed" && !lacksDoses(gate)) {
    const passed = dosesAboveTolerance(gate).findLast(
      ({ dosed }) => "runs" in dosed && dosed.caught < dosed.runs,
    );
    const { tolerance = 0 } = gate;
    const data = gate.definition?.where ? "the data within its `where`" : "the data";
    return (
      passed &&
      `Defects in ${percentBeside(passed.realisedDensity, tolerance)} of ${data} at once were not caught, above the tolerance of ${requested(tolerance)}`
    );
  }
  if (gate.policy === "every-arm") {
    return gate.arms
      .map((arm) =>
        belowFloor(gate, `Recall at density ${percent(arm.requestedDensity)}`, arm.recall),
      )
      .find(Boolean);
  }
  if (gate.policy === "lower-bound" && !gate.exhaustive) {
    return belowFloor(gate, "The lower bound of recall", gate.interval[0]);
  }
  return belowFloor(gate, "Recall", gate.recall);
}
