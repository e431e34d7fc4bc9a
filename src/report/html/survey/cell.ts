// The panel that a cell of the grid opens: its examples, and what the check said of each.
import { counted, shortened, tableWords, thousands } from "../../../base/text.js";
import type { Complaint, Example, SurveyCell } from "../../../survey/schema.js";
import { blockerWords, placeWords, spread } from "../../words/defects.js";
import { outOf } from "../../words/figures.js";
import type { Tone } from "../../words/gates.js";
import { cellWords } from "../../words/survey-grid.js";
import { editMarkup } from "../edit.js";
import { type Content, html, type Markup } from "../markup.js";

/** Of the caught examples, and as many of the others. */
const mostExamples = 20;

const reasons: Record<NonNullable<Example["reason"]>, [Tone, string]> = {
  silent: ["bad", "got through"],
  unenforced: ["warn", "accepted anyway"],
  "off-target": ["refused", "no complaint of its own"],
  crash: ["refused", "crashed"],
  timeout: ["refused", "timed out"],
  "unreadable-output": ["refused", "unreadable output"],
};

/** A line of plain output is its own code, with the values masked, so it is shown once. */
function complaintWords(complaint: Complaint): string {
  const { code, message } = complaint;
  const isLine = message !== undefined && (message === code || /[#…]/.test(code));
  return isLine ? shortened(message, 300) : blockerWords(complaint);
}

function exampleItem(example: Example): Markup {
  const { reason = "silent", blockers, moreBlockers, detail } = example;
  const [tone, outcome] = example.outcome === "hit" ? ["good", "caught"] : reasons[reason];
  const said = [
    ...blockers.map(complaintWords),
    ...(moreBlockers ? [`and ${thousands(moreBlockers)} more`] : []),
    ...(detail ? [shortened(detail, 500)] : []),
  ];
  return html`<li class="${tone}"><p><b>${outcome}</b> <span>${placeWords(example)}</span> <code>${example.defect}</code></p><p>${editMarkup(example)}</p>${said.map((line) => html`<samp>${line}</samp>`)}</li>`;
}

function exampleList({ examples }: SurveyCell): Content {
  const missed = examples.filter(({ outcome }) => outcome !== "hit");
  const hits = examples.filter(({ outcome }) => outcome === "hit");
  const shown = [...spread(missed, mostExamples), ...spread(hits, mostExamples)];
  if (!shown[0]) return false;
  const cut =
    shown.length < examples.length &&
    ` These are ${outOf(shown.length, examples.length)}. All are in survey.json.`;
  return html`<ol>${shown.map(exampleItem)}</ol><p class="soft">Try one again with <code class="command">gatespike replay ${shown[0].defect}</code>${cut}</p>`;
}

function remarksOn(cell: SurveyCell): string[] {
  const doses = cell.doses.map(
    ({ count, caught }) =>
      `${counted(count, "defect")} at once: ${caught ? "caught" : "not caught"}.`,
  );
  const incidental =
    cell.defect === "dropped-column"
      ? "The column may be renamed without a complaint. Dropping it moved another column, whose check then spoke."
      : "A valid value drew the same complaint, so it is the check of another rule.";
  return [
    ...(cell.where ? [`The check ${cell.where}.`] : []),
    ...(cell.incidental ? [incidental] : []),
    ...doses,
  ];
}

/** A popover, which the browser opens and closes without a script, and lays out only when it is open. */
export function cellPanel(cell: SurveyCell, anchor: string): Markup {
  const { tone, mark, label } = cellWords(cell);
  const tally = cell.tried > 0 && ` · ${outOf(cell.caught, cell.tried)} caught`;
  return html`<div popover id="${anchor}" class="panel ${tone}" role="dialog" aria-labelledby="${anchor}-rule"><header><h3 id="${anchor}-rule">${cell.rule}</h3><button popovertarget="${anchor}" popovertargetaction="hide" aria-label="Close">×</button><p><b>${mark} ${label}</b>${tally} · ${cell.defect} in ${tableWords(cell.file)}</p></header>${remarksOn(cell).map((remark) => html`<p>${remark}</p>`)}${exampleList(cell)}</div>`;
}
