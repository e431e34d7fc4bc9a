import { counted } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, MeasuredGate, Replay, Report } from "../../results/schema.js";
import { gateFigures } from "../words/figures.js";
import { gateNotes, openingNotes } from "../words/gate-notes.js";
import { toneOf } from "../words/gates.js";
import { readings } from "../words/note.js";
import { curve } from "./curve.js";
import { type Content, html, type Markup } from "./markup.js";
import { missedList } from "./missed.js";
import { mark, noteList } from "./page.js";
import { strip } from "./strip.js";

export interface Card {
  gate: GateReport;
  /** Its fragment in the page's address. */
  anchor: string;
  open: boolean;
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
  const sites = isMeasured(gate) && html`, which must answer <code>${gate.expect}</code>. ${sampling(gate)}`;
  return html`<p class="soft"><code>${gate.corruptor}</code> in <code>${gate.file}</code> of ${gate.corpus}, against the validator <code>${gate.validator}</code>${sites || "."}</p>`;
}

function sampling({ exhaustive, sites }: MeasuredGate): string {
  return exhaustive
    ? `Exhaustive: ${counted(sites, "site")}, each replayed.`
    : `Sampled from ${counted(sites, "site")}.`;
}

/** All that is known of one gate. A gate that was refused has its refusal, and no chart. */
export function gateCard({ gate, anchor, open, defects }: Card, report: Report, listBytes: number): Markup {
  const tone = toneOf(gate);
  const measured: Content = isMeasured(gate) && [
    curve(gate),
    strip(gate, defects),
    missedList(gate, defects, listBytes),
    gate.status === "not-sensitive" && readingList(),
  ];
  return html`<details class="card gate ${tone}" id="${anchor}"${open && html` open`}>
    <summary><h3>${mark(tone)}${gate.id}</h3><span class="status">${gate.status}</span>
    <span class="soft">${isMeasured(gate) ? gateFigures(gate) : "no figure"}</span></summary>
    <div class="padded"><div class="said">${setting(gate)}${noteList([...openingNotes(gate, 20), ...gateNotes(gate, report, 20)])}</div>
    ${measured}</div></details>`;
}
