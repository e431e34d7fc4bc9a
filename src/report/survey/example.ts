// Prints one example of a survey, for `show` and `replay`, and the control that stopped a survey.
import { visible } from "../../base/text.js";
import type { ExampleReplay } from "../../execute/single-replay.js";
import type { FailedControl } from "../../execute/survey-jobs.js";
import type { SurveyExample } from "../../survey/find-example.js";
import type { Example } from "../../survey/schema.js";
import { answerLines, blockerLines, editLines, keptLines, quoted } from "../terminal/defect.js";
import { paint, type Style, wrap } from "../terminal/text.js";

const meanings = {
  silent: "the data was accepted, with no complaint of its own",
  "off-target": "it was rejected, but only with complaints that harmless edits draw too",
  unenforced: "the check complained, and still accepted the data",
  crash: "the check crashed",
  timeout: "the check gave no answer in time",
  "unreadable-output": "the check's output could not be read",
};

const text = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

function outcomeLine(
  { outcome, reason }: Pick<Example, "outcome" | "reason">,
  style: Style,
): string {
  if (!reason) return `${paint(style, "good", outcome)}: the data was rejected, with a complaint.`;
  return `${paint(style, "bad", `${outcome} (${reason})`)}: ${meanings[reason]}.`;
}

function defectLines({ cell, example }: SurveyExample, style: Style): string[] {
  return [
    ...editLines(`the survey (${cell.defect})`, { ...example, id: example.defect }, style),
    `  breaks  ${visible(cell.rule)}`,
  ];
}

export function renderExample(found: SurveyExample, style: Style): string {
  const { outcome, detail, blockers, moreBlockers = 0 } = found.example;
  return text([
    ...defectLines(found, style),
    "",
    paint(style, "bold", "The check"),
    ...(outcome === "error"
      ? quoted("the fault", detail)
      : blockerLines(blockers, moreBlockers, style)),
    "",
    outcomeLine(found.example, style),
  ]);
}

export function renderExampleReplay(replay: ExampleReplay, style: Style): string {
  const withheld = "withheld: the control did not pass, so this defect has no outcome.";
  return text([
    paint(style, "bold", "Control: the untouched data"),
    ...answerLines(replay.control, style),
    "",
    ...defectLines(replay, style),
    ...answerLines(replay.answer, style),
    "",
    ...keptLines(replay.kept, style),
    replay.refusal ? withheld : outcomeLine(replay.verdict, style),
  ]);
}

export function renderFailedControl(
  { validator, message, answer }: FailedControl,
  style: Style,
): string {
  const remedy =
    "Make the check pass, and survey again. If it passes in your own folder, note that it runs here in a copy of the project, which has no .git.";
  return text([
    ...wrap(`gatespike: ${message}`, style.width, ""),
    "",
    paint(style, "bold", `Control of ${visible(validator)}`),
    ...answerLines(answer, style, { blockers: !answer.printed?.exit }),
    "",
    ...wrap(remedy, style.width, ""),
  ]);
}
