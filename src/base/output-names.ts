import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Every file that gatespike writes into an output folder. */
export const outputNames = {
  marker: ".gatespike",
  lock: ".gatespike-lock",
  draft: ".gatespike-draft",
  journal: "journal.jsonl",
  shard: "shard.json",
  plan: "plan.json",
  answers: "answers.jsonl",
  baseline: "baseline.json",
  timings: "timings.json",
  replays: "replays.jsonl",
  html: "report.html",
  markdown: "report.md",
  junit: "junit.xml",
  report: "report.json",
  signature: "manifest.sig",
  manifest: "manifest.json",
} as const;

/** Whether gatespike wrote this folder. CI artifact stores drop the hidden marker, so the plan counts too. */
export function isOutputFolder(path: string): boolean {
  if (existsSync(join(path, outputNames.marker))) return true;
  try {
    return readFileSync(join(path, outputNames.plan)).subarray(0, 40).includes('"tool":"gatespike"');
  } catch {
    return false;
  }
}
