// The card of one gate in report.html.
import { counted } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, MeasuredGate, Replay, Report } from "../../results/schema.js";
import { gateFigures } from "../words/figures.js";
import { gateNotes, openingNotes } from "../words/gate-notes.js";
import { gist, toneOf } from "../words/gates.js";
import { readings } from "../words/note.js";
import { armTable, curve } from "./curve.js";
import { type Content, html, type Markup } from "./markup.js";
import { missedList } from "./missed.js";
import { mark, noteList } from "./page.js";
import { strip } from "./strip.js";

export interface Card {
  gate: GateReport;
  /** Its fragment in the page's address. */
  anchor: string;
  open: boolean;
  /** Whether it has charts and explanations beside its figures. A thousand of those would slow the page. */
  charts: boolean;
  /** No table of all gates stands above it, so its own line says what is wrong. */
  isGrouped: boolean;
  defects: readonly Replay[];
}

function readingList(): Markup {
  const items = readings.items?.map((item) => {
    const [reading, remedy] = item.split(": ");
    return html`<li>${reading}: <b>${remedy}</b></li>`;
  });
  return html`<section><h4>${readings.label}</h4><ol class="readings">${items}</ol></section>`;
}

function setting(gate: GateReport): Markup {
  const sites =
    isMeasured(gate) && html`, which must answer <code>${gate.expect}</code>. ${sampling(gate)}`;
  const table = gate.file === "." ? "the corpus " : html`<code>${gate.file}</code> of `;
  return html`<p class="soft"><code>${gate.corruptor}</code> in ${table}${gate.corpus}, against the validator <code>${gate.validator}</code>${sites || "."}</p>`;
}

function sampling({ exhaustive, sites }: MeasuredGate): string {
  return exhaustive
    ? `Exhaustive: ${counted(sites, "site")}, each replayed.`
    : `Sampled from ${counted(sites, "site")}.`;
}

/** All that is known of one gate. A gate that was refused has its refusal, and no chart. */
export function gateCard(
  { gate, anchor, open, charts, isGrouped, defects }: Card,
  report: Report,
  listBytes: number,
): Markup {
  const tone = toneOf(gate);
  const measured: Content = isMeasured(gate) && [
    charts ? curve(gate) : html`<div class="arms">${armTable(gate)}</div>`,
    charts && strip(gate, defects),
    missedList(gate, defects, listBytes),
    charts && gate.status === "not-sensitive" && readingList(),
  ];
  return html`<details class="card gate ${tone}" id="${anchor}" data-corruptor="${gate.corruptor}"${open && html` open`}>
    <summary><h3>${mark(tone)}${gate.id}</h3><span class="status">${[gate.status, isGrouped && gist(gate)].filter(Boolean).join(": ")}</span>
    <span class="soft">${isMeasured(gate) ? gateFigures(gate) : "no figure"}</span></summary>
    <div class="padded"><div class="said">${setting(gate)}${noteList([...openingNotes(gate, 20, charts ? [] : report.gates), ...gateNotes(gate, report, 20)])}</div>
    ${measured}</div></details>`;
}
