import { digestOf } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { outputNames } from "../base/output-names.js";
import type { Results } from "../results/schema.js";
import { OutputFolder } from "./folder.js";
import { Stored } from "./read.js";
import { views } from "./write.js";

/** Writes a stored run's page, Markdown and JUnit again, into its own folder or another. */
export function rewriteReports(from: string, to: string): Results {
  const stored = Stored.run(from, { mayLack: Object.keys(views) });
  const results = stored.results();
  const rendered = Object.entries(views).map(([name, render]) => [name, render(results)] as const);
  const isInPlace = realPath(from) === realPath(to);
  if (isInPlace && rendered.some(([name, text]) => digestOf(text) !== stored.manifest.outputs[name])) {
    const reason = `gatespike ${stored.manifest.version} wrote other reports, and its manifest covers those`;
    throw new GatespikeError("invalid-argument", `${reason}. Name a new folder: gatespike report ${from} --out DIR`);
  }
  const folder = new OutputFolder(to, { keep: true });
  try {
    if (!isInPlace && folder.has(outputNames.manifest)) {
      throw new GatespikeError("invalid-argument", `${to} holds another run. Choose another --out.`);
    }
    if (!isInPlace) folder.write(outputNames.marker, []);
    for (const [name, text] of rendered) folder.write(name, [text]);
  } finally {
    folder.release();
  }
  return results;
}
