// Turns a finished run into its figures and reports, and has them written.
import type { KeyObject } from "node:crypto";
import { outputNames } from "../../base/output-names.js";
import { renderHtml } from "../../report/html/render.js";
import { renderJunit } from "../../report/junit.js";
import { renderMarkdown } from "../../report/markdown.js";
import { type RunRecord, resultsAt } from "../../results/run-record.js";
import type { Results } from "../../results/schema.js";
import type { OutputFolder } from "../../store/folder.js";
import { writeRun } from "../../store/write.js";

const renderers = {
  [outputNames.html]: renderHtml,
  [outputNames.markdown]: renderMarkdown,
  [outputNames.junit]: renderJunit,
};

/** The reports that can be made again from report.json and replays.jsonl. */
export const viewNames = Object.keys(renderers);

export function renderViews(results: Results): [name: string, text: string][] {
  return Object.entries(renderers).map(([name, render]) => [name, render(results)]);
}

export function storeRun(
  folder: OutputFolder,
  record: RunRecord,
  { key, oldestShard }: { key?: KeyObject; oldestShard?: string },
): Results {
  const finished = new Date();
  const results = resultsAt(record, finished);
  writeRun(folder, record, { results, views: renderViews(results), finished, oldestShard, key });
  return results;
}
