import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";

/** Every file that gatespike writes into an output folder. */
export const outputNames = {
  marker: ".gatespike",
  lock: ".gatespike-lock",
  draft: ".gatespike-draft",
  journal: "journal.jsonl",
  plan: "plan.json",
  answers: "answers.jsonl",
  replays: "replays.jsonl",
  html: "report.html",
  markdown: "report.md",
  junit: "junit.xml",
  report: "report.json",
  manifest: "manifest.json",
  score: "score.html",
} as const;

/** How our files begin. CI artifact stores drop hidden files, so a folder is known by these too. */
const openings = [
  [outputNames.plan, /^\{"tool":"gatespike"/],
  [outputNames.journal, /^\{"tool":"gatespike"/],
  [outputNames.manifest, /^\{\s*"tool": "gatespike"/],
  [outputNames.report, /^\{\s*"format": ?\d+,[\s\S]*"verdict":/],
] as const;

function openingOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(400)];
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Whether gatespike wrote this folder. */
export function isOutputFolder(path: string): boolean {
  if ([outputNames.marker, outputNames.lock].some((name) => existsSync(join(path, name)))) return true;
  return openings.some(([name, opening]) => opening.test(openingOf(join(path, name))));
}
