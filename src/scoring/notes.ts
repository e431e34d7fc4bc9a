// The caveats on a scored run.
import { compareText, counted, shortened } from "../base/text.js";
import { canonical, placesOf } from "./place.js";
import type { RecordedRun } from "./recorded-run.js";
import type { Truth } from "./truth.js";

/** What a reader must know before trusting a run's figures. `files` are those of the corpus. */
export function notesOn(run: RecordedRun, truth: Truth, files: readonly string[]): string[] {
  const { match, threshold, labels } = truth.fixture;
  const notes = [...(run.notes ?? [])];
  if (!run.bound) {
    notes.push(
      'This run is unbound: no "run" line gives the fixture\'s hash, so the labels may have been written after it.',
    );
  }
  if (!run.bound && run.detections.length + run.proposals.length === 0) {
    notes.push("It holds no finding and no proposal. Check that the recording did not fail.");
  }
  const withoutConfidence = run.detections.filter(
    ({ confidence }) => confidence === undefined,
  ).length;
  if (
    withoutConfidence > 0 &&
    (threshold !== undefined || withoutConfidence < run.detections.length)
  ) {
    notes.push(
      `${counted(withoutConfidence, "finding")} gave no confidence, and so counted at every threshold.`,
    );
  }
  const unplaced = run.detections.filter(({ location }) => location === undefined).length;
  if (
    match === "location" &&
    unplaced > 0 &&
    truth.planted.some(({ location }) => location !== undefined)
  ) {
    const remedy = "A detector that names no locations needs a fixture with `match: target`.";
    notes.push(
      `${counted(unplaced, "finding")} gave no location, and so matched no label that has one. ${remedy}`,
    );
  }
  const known = new Set(
    [".", ...files, ...labels.flatMap(placesOf).map(({ target }) => target)].map(canonical),
  );
  const unknownPlaces = [...run.detections, ...run.proposals].filter(
    (place) => !truth.isExcluded(place) && !known.has(canonical(place.target)),
  );
  const names = [...new Set(unknownPlaces.map(({ target }) => canonical(target)))].sort(
    compareText,
  );
  if (names[0] !== undefined) {
    const which = `${counted(names.length, "target")} that neither the corpus nor a label has`;
    notes.push(
      `Taken as in scope: ${which}, such as "${shortened(names[0], 80)}". Name targets from the corpus's root.`,
    );
  }
  return notes;
}
