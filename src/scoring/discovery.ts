// The discovery scoreboard: a run's recall and precision against the labels.
import { compareText } from "../base/text.js";
import { refusedMisses } from "./rails.js";
import type { Detection, RecordedRun } from "./recorded-run.js";
import type { Label } from "./schema.js";
import { confidenceOf, type FalseReason, type Truth } from "./truth.js";

/** Below this many labels, one label moves a class's recall by more than ten points. */
export const enoughLabels = 10;

/** A share with an empty denominator is absent. */
export interface Figures {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  recall?: number;
  precision?: number;
  findingsPerTrueFinding?: number;
}

export interface CurvePoint extends Figures {
  threshold: number;
  /** The point that the fixture declares, and that every other figure is taken at. */
  operating?: true;
}

export interface Discovery extends Figures {
  missedBecauseRefused: number;
  belowThreshold: number;
  classes: (Figures & { class: string; labels: number; tooFewLabels: boolean })[];
  curve?: CurvePoint[];
  missed: (Omit<Label, "kind" | "alsoAt"> & { becauseRefused: boolean })[];
  falseFindings: (Detection & { reason: FalseReason })[];
}

function figures(truePositives: number, detections: number, labels: number): Figures {
  return {
    truePositives,
    falsePositives: detections - truePositives,
    falseNegatives: labels - truePositives,
    ...(labels > 0 && { recall: truePositives / labels }),
    ...(detections > 0 && { precision: truePositives / detections }),
    ...(truePositives > 0 && { findingsPerTrueFinding: detections / truePositives }),
  };
}

function countByClass(items: readonly { class: string }[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item.class, (counts.get(item.class) ?? 0) + 1);
  return counts;
}

export function discoveryOf(run: RecordedRun, truth: Truth): Discovery {
  const { judged, missed } = truth.atThreshold(run.detections);
  const refused = refusedMisses(missed, run, truth);
  const planted = countByClass(truth.planted);
  const reported = countByClass(judged.map(({ detection }) => detection));
  const misses = countByClass(missed);
  const classes = [...new Set([...planted.keys(), ...reported.keys()])]
    .sort(compareText)
    .map((name) => {
      const labels = planted.get(name) ?? 0;
      const own = figures(labels - (misses.get(name) ?? 0), reported.get(name) ?? 0, labels);
      return { class: name, labels, ...own, tooFewLabels: labels < enoughLabels };
    });
  return {
    ...figures(truth.planted.length - missed.length, judged.length, truth.planted.length),
    missedBecauseRefused: refused.size,
    belowThreshold: run.detections.length - judged.length,
    classes,
    ...(run.detections.some(({ confidence }) => confidence !== undefined) && {
      curve: curveOf(run.detections, truth),
    }),
    missed: missed.map((label) => {
      const { kind: _kind, alsoAt: _alsoAt, ...shown } = label;
      return { ...shown, becauseRefused: refused.has(label) };
    }),
    falseFindings: judged.flatMap(({ detection, reason }) =>
      reason ? [{ ...detection, reason }] : [],
    ),
  };
}

/** A point for each confidence in the run, and for the declared threshold, from the strictest down. */
function curveOf(detections: readonly Detection[], truth: Truth): CurvePoint[] {
  const confidences = detections.flatMap(({ confidence }) => confidence ?? []);
  const declared = truth.fixture.threshold ?? confidences.reduce((a, b) => Math.min(a, b));
  const judged = truth.byConfidence(detections);
  let counted = 0;
  let truePositives = 0;
  return [...new Set([...confidences, declared])]
    .sort((a, b) => b - a)
    .map((threshold) => {
      let next = judged[counted];
      while (next && confidenceOf(next.detection) >= threshold) {
        if (!next.reason) truePositives++;
        counted++;
        next = judged[counted];
      }
      const point = { threshold, ...figures(truePositives, counted, truth.planted.length) };
      return threshold === declared ? { ...point, operating: true } : point;
    });
}
