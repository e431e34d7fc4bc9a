// The names of the files in an output folder, and how to recognise such a folder.
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";

export const defaultOutputFolder = "gatespike-out";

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
  survey: "survey.json",
  surveyHtml: "survey.html",
  surveyMarkdown: "survey.md",
} as const;

type Visible = Exclude<keyof typeof outputNames, "marker" | "lock" | "draft">;

const page = /^<!doctype html>[\s\S]*· gatespike<\/title>/;

/** How our files begin. */
const openings: Record<(typeof outputNames)[Visible], RegExp> = {
  [outputNames.journal]: /^\{"tool":"gatespike"/,
  [outputNames.plan]: /^\{"tool":"gatespike"/,
  [outputNames.answers]: /^\{"(control":"\[|job":"[a-z-]+:)/,
  [outputNames.replays]: /^\{"gate":".*","arm":"/,
  [outputNames.html]: page,
  [outputNames.markdown]: /^## \S+ gatespike: /,
  [outputNames.junit]: /^<\?xml .*\s+<testsuites name="gatespike"/,
  [outputNames.report]: /^\{\s*"format": ?\d+,[\s\S]{0,370}"verdict":/,
  [outputNames.manifest]: /^\{\s*"tool": "gatespike"/,
  [outputNames.score]: page,
  [outputNames.survey]: /^\{\s*"format": ?\d+,\s*"kind": ?"survey"/,
  [outputNames.surveyHtml]: page,
  [outputNames.surveyMarkdown]: /^## gatespike: survey/,
};

/** CI artifact stores drop hidden files, so a folder is known by these too. */
const telltales = [
  outputNames.plan,
  outputNames.journal,
  outputNames.manifest,
  outputNames.report,
  outputNames.survey,
];

function openingOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const bytes = Buffer.alloc(4096);
  const file = openSync(path, "r");
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Whether a file begins as the one that gatespike writes under its name. */
export function beginsAsOurs(folder: string, name: string): boolean {
  const opening = (openings as Record<string, RegExp | undefined>)[name];
  return opening?.test(openingOf(join(folder, name))) ?? false;
}

/** Whether gatespike wrote this folder. */
export function isOutputFolder(path: string): boolean {
  if (!existsSync(join(path, "/"))) return false;
  if ([outputNames.marker, outputNames.lock].some((name) => existsSync(join(path, name))))
    return true;
  return telltales.some((name) => beginsAsOurs(path, name));
}
