// `gatespike verify`: does a stored run hold together?

import { digestOf, digestOfValue } from "../base/digest.js";
import { CustodyError } from "../base/errors.js";
import { shown } from "../config/document.js";
import { type RunRecord, resultsAt } from "../results/run-record.js";
import type { Results } from "../results/schema.js";
import { readKey } from "../store/keys.js";
import { Stored } from "../store/read.js";

// Wording may improve between releases; figures may not.
const wording = new Set(["message", "description", "doesNotMeasure", "contaminationCaveat"]);

function figuresOf({ report, replays }: Results): string[] {
  const figures = JSON.parse(
    JSON.stringify(report, (key, value) => (wording.has(key) ? undefined : value)),
  ) as unknown;
  // The first release kept `detail` among the answers alone.
  const lines = replays.map(({ detail: _detail, ...replay }) => digestOf(JSON.stringify(replay)));
  return [digestOfValue(figures), ...lines];
}

/** Checks a stored run's digests and signature, and derives its figures again from the recorded answers. */
export function verify(
  path: string,
  keyPath?: string,
): { stored: Stored; record: RunRecord; results: Results } {
  const key = keyPath === undefined ? undefined : readKey(keyPath, "public");
  const stored = Stored.run(path, { key });
  const record = stored.record();
  const results = stored.results();
  const derived = resultsAt(record, new Date(stored.manifest.finished));
  if (figuresOf(derived).join() !== figuresOf(results).join()) {
    throw new CustodyError(
      `the figures in ${shown(path)} do not follow from its recorded answers.`,
    );
  }
  return { stored, record, results };
}
