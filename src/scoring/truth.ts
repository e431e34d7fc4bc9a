// Judges detections against a fixture's labels.
import { compareText } from "../base/text.js";
import { Matching } from "./matching.js";
import { exclusionOf, type IsExcluded, type Place, placeKey, placesOf } from "./place.js";
import type { Detection } from "./recorded-run.js";
import type { Fixture, Label } from "./schema.js";

/** Why a detection is a false positive. */
export type FalseReason = "excluded" | "decoy" | "repeat" | "unmatched";

export interface Judged {
  detection: Detection;
  /** Absent for a true positive. */
  reason?: FalseReason;
}

/** A detection without a confidence is stated outright, so it counts at every threshold. */
export const confidenceOf = (detection: Detection): number =>
  detection.confidence ?? Number.POSITIVE_INFINITY;

const exactKey = (name: string, place: Place): string => placeKey(place) + name;

/** Only its message can tell a detection without a location from another. */
const identityOf = (detection: Detection): string =>
  JSON.stringify([
    exactKey(detection.class, detection),
    detection.location === undefined ? detection.message : undefined,
  ]);

/** A fixture's labels, ready to judge detections. */
export class Truth {
  readonly isExcluded: IsExcluded;
  /** The planted labels in scope, by id: the denominator of recall. Nothing in a run can change it. */
  readonly planted: readonly Label[];
  readonly #decoys: Set<string>;
  readonly #exact: Map<string, Label>;

  constructor(readonly fixture: Fixture) {
    this.isExcluded = exclusionOf(fixture.scope);
    const labels = fixture.labels.toSorted((a, b) => compareText(a.id, b.id));
    this.planted = labels.filter((label) => label.kind === "planted" && !this.isExcluded(label));
    this.#decoys = new Set(
      labels.flatMap((label) => (label.kind === "decoy" ? placesOf(label).map(placeKey) : [])),
    );
    this.#exact = new Map(this.planted.map((label) => [exactKey(label.class, label), label]));
  }

  /** The detections that count, judged, and the labels that they leave. */
  atThreshold(detections: readonly Detection[]): { judged: Judged[]; missed: Label[] } {
    const counting = detections.filter(
      (detection) => confidenceOf(detection) >= (this.fixture.threshold ?? 0),
    );
    // Those right on a label go first, so that the misses are the labels that nothing pointed at.
    const onLabel = (detection: Detection): boolean =>
      this.#exact.has(exactKey(detection.class, detection));
    const sorted = surestFirst(counting);
    return this.#judge([
      ...sorted.filter(onLabel),
      ...sorted.filter((detection) => !onLabel(detection)),
    ]);
  }

  /** Every detection, surest first. The true positives among the first so many are those of that threshold. */
  byConfidence(detections: readonly Detection[]): Judged[] {
    return this.#judge(surestFirst(detections)).judged;
  }

  #judge(detections: readonly Detection[]): { judged: Judged[]; missed: Label[] } {
    const keyOf = (name: string, place: Place): string =>
      exactKey(name, this.fixture.match === "location" ? place : { target: place.target });
    const matching = new Matching(this.planted, (label) =>
      placesOf(label).map((place) => keyOf(label.class, place)),
    );
    const seen = new Set<string>();
    const reasonOf = (detection: Detection): FalseReason | undefined => {
      if (this.isExcluded(detection)) return "excluded";
      if (this.#decoys.has(placeKey(detection))) return "decoy";
      const identity = identityOf(detection);
      if (seen.has(identity)) return "repeat";
      seen.add(identity);
      const own = this.#exact.get(exactKey(detection.class, detection));
      return matching.add(keyOf(detection.class, detection), own) ? undefined : "unmatched";
    };
    const judged = detections.map((detection) => ({ detection, reason: reasonOf(detection) }));
    return { judged, missed: this.planted.filter((label) => !matching.has(label)) };
  }
}

/** Ties go by content, so that the order of a run's lines changes nothing. */
function surestFirst(detections: readonly Detection[]): Detection[] {
  return detections
    .map((detection) => ({ detection, text: JSON.stringify(detection) }))
    .sort(
      (a, b) =>
        confidenceOf(b.detection) - confidenceOf(a.detection) || compareText(a.text, b.text),
    )
    .map(({ detection }) => detection);
}
