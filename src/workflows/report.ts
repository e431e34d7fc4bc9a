// `gatespike report`: a stored run's views, written again.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { outputNames } from "../base/output-names.js";
import type { Results } from "../results/schema.js";
import { OutputFolder } from "../store/folder.js";
import { Stored } from "../store/read.js";
import { renderViews, viewNames } from "./steps/store-run.js";

type View = [name: string, text: string];

/** Writes a stored run's page, Markdown and JUnit again, into its own folder or another. */
export function rewriteReports(from: string, to: string): Results {
  const stored = Stored.run(from, { mayLack: viewNames });
  const results = stored.results();
  const isInPlace = realPath(from) === realPath(to);
  const views = isInPlace ? coveredViews(stored, renderViews(results)) : renderViews(results);
  const folder = new OutputFolder(to, { keep: true });
  try {
    if (!isInPlace && folder.has(outputNames.manifest)) {
      throw new GatespikeError(
        "invalid-argument",
        `${to} holds another run. Choose another --out.`,
      );
    }
    folder.refuseForeign(viewNames);
    try {
      for (const [name, text] of views) folder.write(name, [text]);
    } finally {
      if (!isInPlace) folder.markWritten();
    }
  } finally {
    folder.release();
  }
  return results;
}

/** The manifest covers a run's views, so those that another version worded otherwise stay as they are. */
function coveredViews({ path, manifest }: Stored, views: readonly View[]): View[] {
  const isCovered = ([name, text]: View): boolean => digestOf(text) === manifest.outputs[name];
  const lost = views.find((view) => !isCovered(view) && !existsSync(join(path, view[0])));
  if (!lost) return views.filter(isCovered);
  const reason = `gatespike ${manifest.version} wrote another ${lost[0]}, and its manifest covers that one`;
  throw new GatespikeError(
    "invalid-argument",
    `${reason}. Name a new folder: gatespike report ${path} --out DIR`,
  );
}
