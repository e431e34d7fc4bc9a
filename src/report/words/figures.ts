// Spells a gate's figures, the same in every report.
import { compareText, percent, percentBeside, requested, thousands } from "../../base/text.js";
import type { MeasuredArm, MeasuredGate, Tally } from "../../results/schema.js";

export const blindHere = "the gate is blind here";

/** What an arm below the floor means. It is no fault in a gate that met its tolerance. */
export function lowArmWords({ policy, status }: MeasuredGate): string {
  const isMeant = policy === "dosed" && status === "sensitive";
  return isMeant ? `${blindHere} to single defects, as allowed` : blindHere;
}

export const outOf = (part: number, whole: number): string =>
  `${thousands(part)} of ${thousands(whole)}`;
export const caught = ({ hits, replayed }: Tally): string => outOf(hits, replayed);

export function intervalWords([low, high]: readonly [number, number]): string {
  return `${percent(low).slice(0, -1)}–${percent(high)}`;
}

/** "recall 30% (95% interval 20.5–41.5%), 21 of 70 caught". */
export function gateFigures(gate: MeasuredGate): string {
  return `recall ${percentBeside(gate.recall, gate.floor)} (95% interval ${intervalWords(gate.interval)}), ${caught(gate)} caught`;
}

/** Codes with their counts, the commonest first. */
export function ranked(counts: Record<string, number>): [code: string, count: number][] {
  return Object.entries(counts).sort(([a, left], [b, right]) => right - left || compareText(a, b));
}

export const armHeadings = [
  "density",
  "actual",
  "caught",
  "recall",
  "95% interval",
  "off-target",
  "errors",
  "together",
] as const;

export const armKey =
  "Density is the share of places that get a defect, and actual is that share in whole defects. Each defect is tried alone. Off-target counts complaints other than the expected one. Together counts the copies caught with all of a draw's defects in at once, and is no part of recall.";

/** An arm that holds all of its gate's defects is the same sample, so it has the gate's interval. */
export function armInterval(arm: MeasuredArm, gate: MeasuredGate): readonly [number, number] {
  return arm.distinct.replayed === gate.replayed ? gate.interval : arm.interval;
}

/** One row of a gate's curve, under `armHeadings`. */
export function armCells(arm: MeasuredArm, gate: MeasuredGate): string[] {
  const offTarget = ranked(arm.offTarget).map(([, count]) => thousands(count));
  return [
    requested(arm.requestedDensity),
    percent(arm.realisedDensity),
    `${arm.hits}/${arm.replayed}`,
    percentBeside(arm.recall, gate.floor),
    intervalWords(armInterval(arm, gate)),
    // A replay may have several codes, so their counts do not add up to a number of replays.
    offTarget.length > 2 ? `${offTarget[0]}, …` : offTarget.join(", ") || "0",
    thousands(arm.errors),
    "refusal" in arm.dosed ? "refused" : `${arm.dosed.caught}/${arm.dosed.runs}`,
  ];
}

/** The first few of a list, and how many were left out. */
export function firstOf(items: readonly string[], most: number): string[] {
  if (items.length <= most + 1) return [...items];
  return [...items.slice(0, most), `and ${thousands(items.length - most)} more`];
}
