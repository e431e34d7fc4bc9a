// Writes a finished run or shard into its folder, the manifest last.
import type { KeyObject } from "node:crypto";
import { hasCode } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { version } from "../base/package.js";
import type { Shard } from "../plan/calls.js";
import { jsonAround, planJson } from "../plan/json.js";
import type { Plan } from "../plan/schema.js";
import { redactedBaseline } from "../results/baseline/outcomes.js";
import type { RunRecord } from "../results/run-record.js";
import type { Results } from "../results/schema.js";
import { jsonLines } from "./files.js";
import type { OutputFolder } from "./folder.js";
import { type Manifest, sealManifest } from "./manifest.js";

type Files = Record<string, Iterable<string>>;

export interface FinishedRun {
  results: Results;
  views: readonly [name: string, text: string][];
  finished: Date;
  oldestShard?: string;
  key?: KeyObject;
}

function* planFile(plan: Plan, given: RunRecord["baseline"]): Generator<string> {
  const baseline = given && plan.redact ? redactedBaseline(given) : given;
  yield* jsonAround({ tool: "gatespike", format: 1, plan, baseline }, "plan", planJson(plan));
  yield "\n";
}

function store(
  folder: OutputFolder,
  { fingerprint, plan, answers, baseline }: RunRecord,
  reports: Files,
  facts: Pick<Manifest, "finished" | "shard" | "oldestShard">,
  key?: KeyObject,
): void {
  const files: Files = {
    [outputNames.plan]: planFile(plan, baseline),
    [outputNames.answers]: jsonLines(answers.entries()),
    ...reports,
  };
  try {
    const outputs: Record<string, string> = {};
    for (const [name, parts] of Object.entries(files)) outputs[name] = folder.write(name, parts);
    const manifest = sealManifest(
      { tool: "gatespike", format: 1, version: version(), ...facts, subject: fingerprint, outputs },
      key,
    );
    folder.write(outputNames.manifest, [manifest]);
  } catch (error) {
    // Half a run must not pass for a whole one. A folder that another run took over is that run's.
    if (!hasCode(error, "folder-locked")) folder.clear();
    throw error;
  }
}

export function writeRun(folder: OutputFolder, record: RunRecord, run: FinishedRun): void {
  const { results, views, finished, oldestShard, key } = run;
  const reports: Files = {
    [outputNames.replays]: jsonLines(results.replays),
    ...Object.fromEntries(views.map(([name, text]) => [name, [text]])),
    [outputNames.report]: [`${JSON.stringify(results.report, null, 2)}\n`],
  };
  store(folder, record, reports, { finished: finished.toISOString(), oldestShard }, key);
}

export function writeShard(
  folder: OutputFolder,
  record: RunRecord,
  shard: Shard,
  key?: KeyObject,
): void {
  store(folder, record, {}, { finished: new Date().toISOString(), shard }, key);
}
