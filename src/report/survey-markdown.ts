// Renders a survey as survey.md.
import { counted, thousands } from "../base/text.js";
import type { Survey, SurveyNote } from "../survey/schema.js";
import { lineStart, noteText, text, within } from "./markdown-text.js";
import type { Note } from "./words/note.js";
import {
  cellWords,
  type Grid,
  type GridRow,
  gridsOf,
  legendOf,
  tableName,
  wholeTable,
} from "./words/survey-grid.js";
import {
  checkNotes,
  gapNotes,
  limitNotes,
  noneAmongTried,
  surveyExtent,
  surveyGist,
  surveyHeadings,
} from "./words/survey-notes.js";

/** In characters. GitHub refuses a comment of more than 65,536. */
const room = { findings: 12_000, grids: 20_000, grid: 8_000, notes: 6_000 };
const mostListed = 15;
const page = "survey.html";

function findings(survey: Survey, part: "faults" | "unguarded"): string[] {
  const item = (note: SurveyNote): string => {
    const file = survey.tables.length > 1 ? `${tableName(survey, note)}: ` : "";
    const example = note.example ? ` (${text(note.example)})` : "";
    return `- ${lineStart(file + note.text)}${example}`;
  };
  const list = within(room.findings, survey[part].map(item), "rule", page);
  return [`### ${surveyHeadings[part]}`, list || noneAmongTried];
}

const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

function gridRow({ field, places }: GridRow): string {
  const marks = places.map((place) => place.map((cell) => cellWords(cell).mark).join(" "));
  return tableRow([text(field ?? wholeTable), ...marks]);
}

function gridText(survey: Survey, { table, rows }: Grid): string {
  return [
    `#### ${text(tableName(survey, table))} (${counted(table.records, "record")})\n`,
    tableRow(["Field", ...table.defects.map(text)]),
    tableRow(["---", ...table.defects.map(() => ":-:")]),
    `${within(room.grid, rows.map(gridRow), "field", page)}\n`,
  ].join("\n");
}

const noteList = (notes: readonly Note[]): string =>
  within(room.notes, notes.map(noteText), "note", page);

/** survey.md: short enough for a pull request comment, however many fields there are. */
export function renderSurveyMarkdown(survey: Survey): string {
  const legend = legendOf(survey).map(
    ({ mark, count, label }) => `${mark} ${thousands(count)} ${label}`,
  );
  const grids = gridsOf(survey).map((grid) => gridText(survey, grid));
  const checks = noteList(checkNotes(survey, mostListed));
  const blocks = [
    "## gatespike: survey",
    `${surveyGist(survey)} ${text(surveyExtent(survey))}`,
    noteList(gapNotes(survey, mostListed)),
    ...findings(survey, "faults"),
    ...findings(survey, "unguarded"),
    `### ${surveyHeadings.grid}`,
    legend.join(", "),
    within(room.grids, grids, "table", page),
    checks && `### ${surveyHeadings.checks}\n\n${checks}`,
    `### ${surveyHeadings.limits}`,
    noteList(limitNotes(survey, mostListed)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
