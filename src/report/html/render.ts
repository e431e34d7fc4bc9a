import { counted } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { Report, Results } from "../../results/schema.js";
import { defectsByGate } from "../words/defects.js";
import { toneOf, verdictTones, verdictWords, worstFirst } from "../words/gates.js";
import { corpusNotes, doesNotMeasureNote, goneNotes, runNotes } from "../words/run-notes.js";
import { coverageMap } from "./coverage.js";
import { type Card, gateCard } from "./gate.js";
import { html, type Markup } from "./markup.js";
import { overview } from "./overview.js";
import { banner, noteList, page } from "./page.js";
import { reportStyles } from "./report-styles.js";
import { script } from "./script.js";

/** Shared by all the lists of missed defects, which are the only part that grows with the replays. */
const listBytes = 1_000_000;
const mostOpen = 5;
const headlines = { pass: "Pass", blocked: "Blocked", withheld: "Withheld" };

function grounds(report: Report): Markup {
  const digests = report.corpora.map(({ id, digest }) => html`<p class="soft">${id}: <code>${digest}</code></p>`);
  const notes = [...runNotes(report, 50), ...corpusNotes(report), doesNotMeasureNote(report)];
  return html`<div class="card padded">${noteList(notes)}<div>${digests}</div></div>`;
}

/** report.html: one file that works offline, and opens on the verdict and the worst gates. */
export function renderHtml({ report, replays }: Results): string {
  const defects = defectsByGate(replays);
  const cards = worstFirst(report.gates).map(
    (gate, at): Card => ({
      gate,
      anchor: `gate-${gate.id.replace(/[^a-z0-9-]/gi, (found) => `_${found.charCodeAt(0).toString(16)}_`)}`,
      open: at === 0 || (at < mostOpen && toneOf(gate) !== "good"),
      defects: defects.get(gate.id) ?? [],
    }),
  );
  const lists = report.gates.filter((gate) => isMeasured(gate) && gate.hits < gate.replayed).length;
  const gone = noteList(goneNotes(report));
  return page({
    title: `${headlines[report.verdict]} · gatespike`,
    byline: `${counted(report.gates.length, "gate")} · seed ${report.seed}`,
    css: reportStyles,
    script,
    body: html`${banner(verdictTones[report.verdict], headlines[report.verdict], verdictWords(report))}
      ${gone && html`<div class="card padded">${gone}</div>`}
      ${overview(cards)}
      <h2>Gate by gate</h2>
      ${cards.map((card) => gateCard(card, report, listBytes / Math.max(lists, 1)))}
      <h2>Coverage</h2>
      ${coverageMap(report)}
      <h2>What this rests on</h2>
      ${grounds(report)}`,
  });
}
