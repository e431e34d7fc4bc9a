import type { KeyObject } from "node:crypto";
import { digestOf, digestOfValue } from "../base/digest.js";
import { CustodyError } from "../base/errors.js";
import { shown } from "../config/document.js";
import type { Results } from "../results/schema.js";
import { Stored } from "./read.js";
import { type RunRecord, resultsAt } from "./record.js";

// Wording may improve between releases; figures may not.
const wording = new Set(["message", "description", "doesNotMeasure", "contaminationCaveat"]);

function figuresOf({ report, replays }: Results): string[] {
  const figures = JSON.parse(JSON.stringify(report, (key, value) => (wording.has(key) ? undefined : value))) as unknown;
  return [digestOfValue(figures), ...replays.map((replay) => digestOf(JSON.stringify(replay)))];
}

/** Checks a stored run's digests and signature, and derives its figures again from the recorded answers. */
export function verifyRun(path: string, key?: KeyObject): { stored: Stored; record: RunRecord; results: Results } {
  const stored = Stored.run(path, { key });
  const [record, results] = [stored.record(), stored.results()];
  const derived = resultsAt(record, new Date(stored.manifest.finished));
  if (figuresOf(derived).join() !== figuresOf(results).join()) {
    throw new CustodyError(`the figures in ${shown(path)} do not follow from its recorded answers.`);
  }
  return { stored, record, results };
}
