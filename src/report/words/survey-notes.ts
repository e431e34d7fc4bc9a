// The headings and remarks that the views of a survey share.
import { posix } from "node:path";
import { grouped } from "../../base/grouped.js";
import { counted } from "../../base/text.js";
import type { Survey, SurveyTable } from "../../survey/schema.js";
import { firstOf } from "./figures.js";
import type { Note } from "./note.js";
import { tableName } from "./survey-grid.js";

const leastOfAFolder = 4;

export const surveyHeadings = {
  faults: "Likely faults in a check",
  unguarded: "Rules that nothing guards",
  grid: "Fields by defects",
  checks: "The tool's own checks",
  limits: "What this rests on",
};

/** For a list with nothing in it. */
export const noneAmongTried = "None among the rules that were tried.";

export function surveyGist({ faults, unguarded, cells }: Survey): string {
  // A count of 0 would read as a clean result.
  if (faults.length + unguarded.length === 0 && cells.every(({ result }) => result === "not-tried"))
    return "No rule was tried far enough to say anything of it.";
  const masked = cells.filter(({ result }) => result === "masked").length;
  const unknown = masked > 0 ? ` Nothing can be said of ${counted(masked, "more rule")}.` : "";
  return `${counted(faults.length, "likely fault")}, and ${counted(unguarded.length, "rule")} that nothing guards.${unknown}`;
}

export function surveyExtent({ cells, calls, seed }: Survey): string {
  return `${counted(cells.length, "rule")} · ${counted(calls, "call")} · seed ${seed}`;
}

function listNote(label: string, text: string, items: readonly string[], most: number): Note[] {
  return items.length > 0 ? [{ label, text, items: firstOf(items, most) }] : [];
}

/** A folder of which nothing is read takes one line, so that it does not crowd out the other tables. */
function unreadNames(survey: Survey): string[] {
  const folderOf = ({ file }: SurveyTable): string => `${posix.dirname(file)}/`;
  const folders = grouped(survey.tables, (table) => `${table.corpus}:${folderOf(table)}`);
  return folders.flatMap((tables) => {
    const unread = tables.filter((table) => table.unread);
    const [first] = unread;
    const isWhole = unread.length === tables.length && unread.length >= leastOfAFolder;
    if (!first || !isWhole || folderOf(first) === "./")
      return unread.map((table) => tableName(survey, table));
    const folder = tableName(survey, { corpus: first.corpus, file: folderOf(first) });
    return `${counted(unread.length, "table")} in ${folder}`;
  });
}

/** What a reader must know before the findings, because it leaves some out. */
export function gapNotes(survey: Survey, most: number): Note[] {
  const cutShort = {
    label: "Not complete",
    text: "The budget ended first. A larger --budget tries the rest.",
  };
  const notes = [
    ...(survey.complete ? [] : [cutShort]),
    ...listNote(
      "Never read",
      "The check is silent even when one of these is garbled.",
      unreadNames(survey),
      most,
    ),
    ...listNote(
      "Not credited",
      "",
      survey.uncredited.map(({ text }) => text),
      most,
    ),
  ];
  return notes.map((note) => ({ ...note, tone: "warn" }));
}

/** Nothing, unless the tool lists its checks. */
export function checkNotes(survey: Survey, most: number): Note[] {
  // A check that no defect has reached yet is not idle.
  const rules = survey.complete ? [] : survey.cells.filter(({ strength }) => strength > 0);
  const untried = rules.filter(({ result }) => result === "not-tried").length;
  if (untried > 0 && survey.neverFired.length + survey.firedTogether.length > 0) {
    const text = `Which never fire is not known, with ${counted(untried, "rule")} left to try.`;
    return [{ label: "Too early", text }];
  }
  const together = survey.firedTogether.map((checks) => firstOf(checks, most).join(", "));
  const notes = [
    ...listNote("Never fired", "No defect that was tried drew these.", survey.neverFired, most),
    ...listNote(
      "Only fired together",
      "The checks on each line never fired apart.",
      together,
      most,
    ),
  ];
  if (notes.length > 0 || survey.validators.every(({ listedChecks }) => listedChecks === 0))
    return notes;
  return [{ label: "All fired", text: "Some defect drew each check that the tool lists." }];
}

export function limitNotes(survey: Survey, most: number): Note[] {
  const skipped = survey.skipped.map(({ file, rule, reason }) =>
    [file !== "." && file, rule, reason].filter(Boolean).join(": "),
  );
  return [
    ...survey.validators.map(({ title, attributed }) => ({
      label: "Check",
      text: attributed ? title : `${title} (read by its exit code, so a crash would count too)`,
    })),
    {
      label: "No verdict",
      text: "The rules come from the data alone, and each was broken only a few times. To measure those that a check answered, write them as gates.",
      command: "gatespike survey --write",
    },
    ...listNote("Skipped", "", skipped, most),
  ];
}
