// The grids of fields by defects, with their legend and their filter.
import { counted, thousands } from "../../../base/text.js";
import type { Survey, SurveyCell } from "../../../survey/schema.js";
import {
  cellWords,
  type Grid,
  type GridRow,
  gridsOf,
  legendOf,
  tableName,
  wholeTable,
} from "../../words/survey-grid.js";
import { type Content, html, type Markup } from "../markup.js";
import { table } from "../page.js";

/** The id of each cell's panel, by the cell's id. */
export type Anchors = ReadonlyMap<string, string>;

/** Fewer rows are read at a glance, and need no filter. */
const leastFiltered = 15;
/** With more defects, their headings stand upright, or the last columns would be out of sight. */
const mostLevelHeadings = 12;

function cellButton(cell: SurveyCell, anchors: Anchors): Markup {
  const { tone, mark, label } = cellWords(cell);
  const name = `${cell.rule}: ${label}`;
  return html`<button class="tile ${tone}" popovertarget="${anchors.get(cell.id)}" title="${name}" aria-label="${name}">${mark}</button>`;
}

function row({ field, places }: GridRow, anchors: Anchors): Markup {
  const cells = places.map(
    (place) => html`<td>${place.map((cell) => cellButton(cell, anchors))}</td>`,
  );
  return html`<tr><th scope="row">${field ?? html`<i>${wholeTable}</i>`}</th>${cells}</tr>`;
}

function gridCard(survey: Survey, grid: Grid, anchors: Anchors): Markup {
  const name = tableName(survey, grid.table);
  const rows = grid.rows.map((one) => row(one, anchors));
  const layout = grid.table.defects.length > mostLevelHeadings ? "crowded" : "";
  return html`<section class="card grid"><h3>${name} <span class="soft">${counted(grid.table.records, "record")}</span></h3>
    ${table(`Fields by defects in ${name}`, ["Field", ...grid.table.defects], rows, layout)}</section>`;
}

function legend(survey: Survey): Markup {
  const items = legendOf(survey).map(
    ({ tone, mark, label, count }) =>
      html`<li><span class="tile ${tone}" aria-hidden="true">${mark}</span> <b>${thousands(count)}</b> ${label}</li>`,
  );
  return html`<ul class="results">${items}</ul>`;
}

/** The filter stays hidden where scripts do not run. */
export function grids(survey: Survey, anchors: Anchors): Content {
  const all = gridsOf(survey);
  if (all.length === 0) return html`<p class="card padded soft">No rule was tried.</p>`;
  const filter =
    all.flatMap(({ rows }) => rows).length >= leastFiltered &&
    html`<div class="filter" hidden><input type="search" placeholder="Filter by file or field" aria-label="Filter by file or field">
    <label><input type="checkbox"> Only fields with a defect that was not caught</label> <output class="soft"></output></div>`;
  return html`${legend(survey)}
    <p class="soft hint">Each mark is a rule that the data keeps, under the defect that breaks it. Choose one for its examples.</p>
    ${filter}${all.map((grid) => gridCard(survey, grid, anchors))}`;
}
