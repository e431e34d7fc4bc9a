// Puts report.html together.
import { counted, thousands } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, Report, Results } from "../../results/schema.js";
import { defectsByGate } from "../words/defects.js";
import { toneOf, verdictTones, verdictWords, worstFirst } from "../words/gates.js";
import type { Note } from "../words/note.js";
import {
  columnNotes,
  corpusNotes,
  doesNotMeasureNote,
  goneNotes,
  runNotes,
} from "../words/run-notes.js";
import { coverageMap } from "./coverage.js";
import { type Card, gateCard } from "./gate.js";
import { gateGroups } from "./gate-groups.js";
import { type Content, html, type Markup } from "./markup.js";
import { overview } from "./overview.js";
import { banner, noteList, page } from "./page.js";
import { reportStyles } from "./report-styles.js";
import { script } from "./script.js";

/** Shared by all the lists of missed defects, which are the only part that grows with the replays. */
const listBytes = 1_000_000;
const mostOpen = 5;
const mostUngrouped = 20;
const mostCharted = 50;
const introduction =
  "Each gate puts one kind of defect into copies of the data, one defect at a time. Its recall is the share that the check caught, and its floor is the least recall that passes.";
const headlines = { pass: "Pass", blocked: "Blocked", withheld: "Withheld" };

function anchorOf(gateId: string): string {
  const spelled = (character: string): string => `_${character.charCodeAt(0).toString(16)}_`;
  return `gate-${gateId.replace(/[^a-z0-9-]/gi, spelled)}`;
}

function basisCard(report: Report): Markup {
  const digests = report.corpora.map(
    ({ id, digest }) => html`<p class="soft">${id}: <code>${digest}</code></p>`,
  );
  const notes = [
    ...columnNotes(report),
    ...runNotes(report, 50),
    ...corpusNotes(report),
    doesNotMeasureNote(report),
  ];
  return html`<div class="card padded">${noteList(notes)}<div>${digests}</div></div>`;
}

/** Findings about no gate of this run. Most are folded, so that the gates stay in reach. */
function goneCard(report: Report): Content {
  const blocks = ({ tone }: Note): number => Number(tone === "bad");
  const notes = goneNotes(report).toSorted((a, b) => blocks(b) - blocks(a));
  if (notes.length === 0) return false;
  const rest = notes.splice(mostOpen);
  const folded =
    rest.length > 0 &&
    html`<details><summary>${thousands(rest.length)} more</summary>${noteList(rest)}</details>`;
  return html`<div class="card padded">${noteList(notes)}${folded}</div>`;
}

/** A few gates are a table and a card each. Many are grouped, and only the worst of them get charts. */
function gateList({ report, replays }: Results): Content {
  const defects = defectsByGate(replays);
  const gates = worstFirst(report.gates);
  if (gates.length === 0) return false;
  const lists = gates.filter((gate) => isMeasured(gate) && gate.hits < gate.replayed).length;
  const draw = (card: Card): Markup => gateCard(card, report, listBytes / Math.max(lists, 1));
  const isGrouped = gates.length > mostUngrouped;
  const cardOf = (gate: GateReport, open: boolean, charts: boolean): Card => ({
    gate,
    anchor: anchorOf(gate.id),
    open,
    charts,
    isGrouped,
    defects: defects.get(gate.id) ?? [],
  });
  const worst = gates.filter((gate) => toneOf(gate) !== "good").slice(0, mostCharted);
  if (isGrouped) {
    return gateGroups(gates, (gate) => draw(cardOf(gate, false, worst.includes(gate))));
  }
  const opened = [gates[0], ...worst.slice(0, mostOpen)];
  const cards = gates.map((gate) => cardOf(gate, opened.includes(gate), true));
  return html`${overview(cards)}<h2>Gate by gate</h2>${cards.map(draw)}`;
}

/** report.html: one file that works offline, and opens on the verdict and the worst gates. */
export function renderHtml(results: Results): string {
  const { report } = results;
  return page({
    title: `${headlines[report.verdict]} · gatespike`,
    byline: `${counted(report.gates.length, "gate")} · seed ${report.seed}`,
    css: reportStyles,
    script,
    body: html`${banner(verdictTones[report.verdict], headlines[report.verdict], verdictWords(report))}
      ${goneCard(report)}
      ${report.gates.some(isMeasured) && html`<p class="soft lead">${introduction}</p>`}
      ${gateList(results)}
      <h2>Coverage</h2>
      ${coverageMap(report)}
      <h2>What this rests on</h2>
      ${basisCard(report)}`,
  });
}
