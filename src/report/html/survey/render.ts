// Puts survey.html together.
import { thousands } from "../../../base/text.js";
import type { Survey, SurveyNote } from "../../../survey/schema.js";
import type { Tone } from "../../words/gates.js";
import type { Note } from "../../words/note.js";
import { tableName } from "../../words/survey-grid.js";
import {
  checkNotes,
  gapNotes,
  limitNotes,
  noneAmongTried,
  surveyExtent,
  surveyGist,
  surveyHeadings,
} from "../../words/survey-notes.js";
import { type Content, html, type Markup } from "../markup.js";
import { mark, noteList, page } from "../page.js";
import { cellPanel } from "./cell.js";
import { type Anchors, grids } from "./grid.js";
import { surveyScript } from "./script.js";
import { surveyStyles } from "./styles.js";

/** The rest of a list is folded, so that the grid stays in reach. */
const mostUnfolded = 8;
const mostListed = 200;

function findings(
  survey: Survey,
  part: "faults" | "unguarded",
  tone: Tone,
  anchors: Anchors,
): Markup {
  const item = (note: SurveyNote): Markup => {
    const file =
      survey.tables.length > 1 && html` <span class="soft">${tableName(survey, note)}</span>`;
    const anchor = anchors.get(note.cells[0] ?? "");
    const button = anchor && html`<button popovertarget="${anchor}">Examples</button>`;
    return html`<li>${mark(tone)}<span>${note.text}${file}</span>${button}</li>`;
  };
  const items = survey[part].map(item);
  const heading = html`<h2>${surveyHeadings[part]}</h2>`;
  if (items.length === 0) return html`${heading}<p class="card padded soft">${noneAmongTried}</p>`;
  const rest = items.slice(mostUnfolded);
  const folded =
    rest.length > 0 &&
    html`<details><summary>${thousands(rest.length)} more</summary><ul>${rest}</ul></details>`;
  return html`${heading}<div class="card findings"><ul>${items.slice(0, mostUnfolded)}</ul>${folded}</div>`;
}

function noteSection(heading: string, notes: readonly Note[]): Content {
  return (
    notes.length > 0 && html`<h2>${heading}</h2><div class="card padded">${noteList(notes)}</div>`
  );
}

/** survey.html: one file that works offline. It opens on no verdict, since a survey has none. */
export function renderSurveyHtml(survey: Survey): string {
  const anchors = new Map(survey.cells.map(({ id }, at) => [id, `cell-${at}`]));
  const titles = survey.validators.map(({ title }) => html`<code class="command">${title}</code> `);
  return page({
    title: "Survey · gatespike",
    byline: surveyExtent(survey),
    css: surveyStyles,
    script: surveyScript,
    body: html`<section class="card opening"><h1>What do these checks let through?</h1>
      <p>${titles}</p><p>${surveyGist(survey)}</p>${noteList(gapNotes(survey, 10))}</section>
      ${findings(survey, "faults", "warn", anchors)}
      ${findings(survey, "unguarded", "bad", anchors)}
      <h2>${surveyHeadings.grid}</h2>
      ${grids(survey, anchors)}
      ${noteSection(surveyHeadings.checks, checkNotes(survey, mostListed))}
      ${noteSection(surveyHeadings.limits, limitNotes(survey, mostListed))}
      ${survey.cells.map((cell, at) => cellPanel(cell, `cell-${at}`))}`,
  });
}
