// A survey on one screen: the first few of each kind of finding, and where the rest are.

import { shortened, thousands, visible } from "../../base/text.js";
import type { Survey, SurveyNote } from "../../survey/schema.js";
import { noteLines, paint, type Style, wrap } from "../terminal/text.js";
import { type Paths, replayCommand, withPaths } from "../words/commands.js";
import { gridsOf, tableName } from "../words/survey-grid.js";
import {
  checkNotes,
  gapNotes,
  noneAmongTried,
  surveyExtent,
  surveyGist,
  surveyHeadings,
} from "../words/survey-notes.js";
import { gridLines } from "./grid.js";

const mostFaults = 4;
const mostUnguarded = 8;
const mostOfOneDefect = 2;
const mostListed = 3;

/** The strongest, but no more than a few of one kind while other kinds wait. They keep their order. */
function varied({ unguarded, cells }: Survey): SurveyNote[] {
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const fieldsByDefect = new Map<string | undefined, (string | undefined)[]>();
  const turns = unguarded.map((note) => {
    const { defect, field } = byId.get(note.cells[0] ?? "") ?? {};
    const earlier = fieldsByDefect.get(defect) ?? [];
    fieldsByDefect.set(defect, [...earlier, field]);
    const turn = Math.floor(earlier.length / mostOfOneDefect) + Number(earlier.includes(field));
    return { note, turn };
  });
  const chosen = new Set(turns.toSorted((a, b) => a.turn - b.turn).slice(0, mostUnguarded));
  return turns.filter((one) => chosen.has(one)).map(({ note }) => note);
}

function notesLines(
  survey: Survey,
  shown: readonly SurveyNote[],
  all: number,
  style: Style,
): string[] {
  if (all === 0) return [`  ${noneAmongTried}`];
  const namesTables = gridsOf(survey).length > 1;
  const lines = shown.flatMap((note) => {
    const text = namesTables ? `${tableName(survey, note)}: ${note.text}` : note.text;
    const id = (note.example ?? "").slice(0, 8).padEnd(8);
    const [first = "", ...rest] = wrap(text, style.width, " ".repeat(12));
    return [`  ${paint(style, "dim", id)}${first.slice(10)}`, ...rest];
  });
  const more = all - shown.length;
  return more > 0 ? [...lines, `  and ${thousands(more)} more in survey.html`] : lines;
}

export function renderSurveyTerminal(survey: Survey, style: Style & Paths): string {
  const { faults, unguarded, validators } = survey;
  const titles = shortened(validators.map(({ title }) => title).join(", "), 60);
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", paint(style, "bold", heading), ...lines] : [];
  const gaps = gapNotes(survey, mostListed).flatMap((note) => noteLines(note, style));
  // While rules are untried, a check that never fired tells nothing.
  const firings = survey.counts["not-tried"] > 0 ? [] : checkNotes(survey, mostListed);
  const checks = firings.flatMap((note) => noteLines(note, style, "  "));
  const example = [...faults, ...unguarded].find((note) => note.example)?.example?.slice(0, 8);
  const command = example && visible(withPaths(replayCommand(example), style));
  const findings = [
    ...section(
      surveyHeadings.faults,
      notesLines(survey, faults.slice(0, mostFaults), faults.length, style),
    ),
    ...section(
      surveyHeadings.unguarded,
      notesLines(survey, varied(survey), unguarded.length, style),
    ),
    ...section(surveyHeadings.grid, gridLines(survey, style)),
    ...section(surveyHeadings.checks, checks),
  ];
  const readsNone = survey.tables.every(({ unread }) => unread);
  const noneRead =
    "The check accepts garbled data in each file that was found. Either it does not open these files, or it names them by a full path, which leads past the copy that it ran in. If its data is in other files, name them: gatespike survey FILE -- COMMAND";
  const lines = [
    paint(style, "bold", visible(`Survey of ${titles}: ${surveyExtent(survey)}`)),
    ...wrap(readsNone ? noneRead : surveyGist(survey), style.width, ""),
    ...gaps,
    ...(survey.cells.length > 0 ? findings : []),
    "",
    ...(validators.every(({ attributed }) => attributed)
      ? []
      : ["A check is read by its exit code, so a crash would count too."]),
    `A survey gives examples, and no verdict.${command ? ` See one: ${paint(style, "command", command)}` : ""}`,
  ];
  return `${lines.join("\n")}\n`;
}
