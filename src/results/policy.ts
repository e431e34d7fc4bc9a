import { percent } from "../base/text.js";
import type { MeasuredArm, MeasuredGate } from "./schema.js";

/** A gate's figures, before anything is concluded from them. */
export type Figures = Pick<
  MeasuredGate,
  "floor" | "policy" | "tolerance" | "exhaustive" | "replayed" | "hits" | "recall" | "interval" | "errors"
> & { arms: MeasuredArm[] };

function belowFloor(gate: Figures, what: string, figure: number): string | undefined {
  if (figure >= gate.floor) return undefined;
  return `${what} is ${percent(figure)}, below the floor of ${percent(gate.floor)}`;
}

function armsAboveTolerance({ arms, tolerance = 0 }: Figures): MeasuredArm[] {
  return arms.filter(({ realisedDensity }) => realisedDensity > tolerance);
}

/** Whether `policy: dosed` has no dosed run above the tolerance to go by. */
export function lacksDoses(gate: Figures): boolean {
  return gate.policy === "dosed" && !armsAboveTolerance(gate).some(({ dosed }) => "runs" in dosed);
}

/** How a gate falls short of its policy, in words. Undefined when it does not. */
export function shortfall(gate: Figures): string | undefined {
  if (gate.policy === "dosed" && !lacksDoses(gate)) {
    const passed = armsAboveTolerance(gate).findLast(({ dosed }) => "runs" in dosed && dosed.caught < dosed.runs);
    const tolerance = percent(gate.tolerance ?? 0);
    return passed && `A dose of ${percent(passed.realisedDensity)} was not caught, above the tolerance of ${tolerance}`;
  }
  if (gate.policy === "every-arm") {
    return gate.arms.map((arm) => belowFloor(gate, `Recall in ${arm.id}`, arm.recall)).find(Boolean);
  }
  if (gate.policy === "lower-bound" && !gate.exhaustive) {
    return belowFloor(gate, "The lower bound of recall", gate.interval[0]);
  }
  return belowFloor(gate, "Recall", gate.recall);
}
