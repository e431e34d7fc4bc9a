import type { KeyObject } from "node:crypto";
import { codeOf } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { version } from "../base/package.js";
import type { Shard } from "../plan/jobs.js";
import { renderHtml } from "../report/html/render.js";
import { renderJunit } from "../report/junit.js";
import { renderMarkdown } from "../report/markdown.js";
import type { Results } from "../results/schema.js";
import { jsonLines } from "./files.js";
import type { OutputFolder } from "./folder.js";
import { type Manifest, sealManifest } from "./manifest.js";
import { type RunRecord, resultsAt } from "./record.js";

type Files = Record<string, Iterable<string>>;

/** The reports that can be made again from report.json and replays.jsonl. */
export const views = {
  [outputNames.html]: renderHtml,
  [outputNames.markdown]: renderMarkdown,
  [outputNames.junit]: renderJunit,
};

function store(
  folder: OutputFolder,
  { subject, plan, answers, baseline }: RunRecord,
  reports: Files,
  facts: Pick<Manifest, "finished" | "shard" | "oldestShard">,
  key?: KeyObject,
): void {
  const files: Files = {
    [outputNames.plan]: jsonLines([{ tool: "gatespike", format: 1, plan, baseline }]),
    [outputNames.answers]: jsonLines(answers.entries()),
    ...reports,
  };
  try {
    const outputs = Object.fromEntries(Object.entries(files).map(([name, parts]) => [name, folder.write(name, parts)]));
    const manifest = sealManifest(
      { tool: "gatespike", format: 1, version: version(), ...facts, subject, outputs },
      key,
    );
    folder.write(outputNames.manifest, [manifest]);
  } catch (error) {
    // Half a run must not pass for a whole one. A folder that another run took over is that run's.
    if (codeOf(error) !== "folder-locked") folder.clear();
    throw error;
  }
}

/** Writes a finished run, the manifest last. */
export function writeRun(folder: OutputFolder, record: RunRecord, key?: KeyObject, oldestShard?: string): Results {
  const now = new Date();
  const results = resultsAt(record, now);
  const reports: Files = {
    [outputNames.replays]: jsonLines(results.replays),
    ...Object.fromEntries(Object.entries(views).map(([name, render]) => [name, [render(results)]])),
    [outputNames.report]: [`${JSON.stringify(results.report, null, 2)}\n`],
  };
  store(folder, record, reports, { finished: now.toISOString(), oldestShard }, key);
  return results;
}

export function writeShard(folder: OutputFolder, record: RunRecord, shard: Shard, key?: KeyObject): void {
  store(folder, record, {}, { finished: new Date().toISOString(), shard }, key);
}
