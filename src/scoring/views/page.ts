// Puts score.html together.
import { counted, shortened } from "../../base/text.js";
import { type Content, html, type Markup } from "../../report/html/markup.js";
import { banner, noteList, page, table } from "../../report/html/page.js";
import type { ScoredRun } from "../configurations.js";
import type { Score } from "../score.js";
import { curveChart, strictnessChart } from "./charts.js";
import { curveSection, discoverySection, railsSection, runNotes, runTitle } from "./run.js";
import type { Grid, Section } from "./section.js";
import { basisNotes, configurationsSection, railSection, verdictNote } from "./summary.js";

const mostListed = 200;

const css = `
.names-1 tr > :nth-child(-n+1), .names-2 tr > :nth-child(-n+2) { text-align: left }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(100px, 1fr)); gap: 12px }
.tiles dd { font-size: 22px; font-weight: 600 }
.padded { gap: 16px }
.columns { align-items: start }
`;

function gridTable(title: string, { headings, rows, names }: Grid): Content {
  // A row of counts wraps on a phone, where a table would scroll the escapes out of sight.
  if (names === 0) {
    const tiles = headings.map(
      (name, at) => html`<div><dt class="soft">${name}</dt><dd>${rows[0]?.[at]}</dd></div>`,
    );
    return html`<dl class="tiles">${tiles}</dl>`;
  }
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return rows.length > 0 && table(title, headings, body, `figures names-${names}`);
}

function card({ title, lead = [], grid, notes }: Section, chart: Content = false): Markup {
  const figures = grid && gridTable(title, grid);
  return html`<section class="card padded"><h3>${title}</h3>${noteList(lead)}
    ${chart && grid?.names === 1 ? html`<div class="columns">${chart}${figures}</div>` : [figures, chart]}
    ${noteList(notes)}</section>`;
}

function runCards(run: ScoredRun): Markup {
  const { curve } = run.discovery;
  return html`<h2>${runTitle(run)}</h2>
    ${run.notes.length > 0 && html`<div class="card padded">${noteList(runNotes(run))}</div>`}
    ${card(discoverySection(run.discovery, mostListed))}
    ${card(railsSection(run.rails, mostListed))}
    ${curve && card(curveSection(curve), curveChart(curve))}`;
}

/** score.html: one file that works offline. */
export function renderPage(score: Score): string {
  const { text, tone = "plain", items } = verdictNote(score);
  const headline = score.verdict === "pass" ? "Pass" : "Blocked";
  return page({
    title: `${headline} · ${shortened(score.fixture.id, 80)} · gatespike`,
    byline: `fixture ${score.fixture.id} · ${counted(score.runs.length, "run")}`,
    css,
    body: html`${banner(tone, headline, items ? items.map((item) => html`${item}<br>`) : text)}
      ${score.runs.length > 1 && card(configurationsSection(score), strictnessChart(score.configurations))}
      ${score.rail && card(railSection(score.rail, mostListed))}
      ${score.runs.map(runCards)}
      <h2>What this rests on</h2>
      <div class="card padded">${noteList(basisNotes(score))}</div>`,
  });
}
