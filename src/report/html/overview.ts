// The table of all gates at the top of report.html.

import { percentBeside } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { MeasuredGate } from "../../results/schema.js";
import { caught, intervalWords } from "../words/figures.js";
import { gist, toneOf } from "../words/gates.js";
import { marker, segment } from "./chart.js";
import type { Card } from "./gate.js";
import { html, type Markup } from "./markup.js";
import { mark } from "./page.js";

function gauge({ recall, interval: [low, high], floor }: MeasuredGate): Markup {
  return html`<svg width="100%" height="20" aria-hidden="true">${[
    segment([0, 0.5], [1, 0.5], "grid"),
    segment([floor, 0], [floor, 1], "threshold"),
    segment([low, 0.5], [high, 0.5], "whisker"),
    marker("dot", [recall, 0.5], ""),
  ]}</svg>`;
}

function row({ gate, anchor }: Card): Markup {
  const tone = toneOf(gate);
  const remark = gist(gate);
  const region = isMeasured(gate) && gate.blindRegions?.[0]?.description;
  const figures = isMeasured(gate)
    ? html`<td class="gauge">${gauge(gate)}</td><td><b>${percentBeside(gate.recall, gate.floor)}</b></td><td>${intervalWords(gate.interval)}</td><td>${caught(gate)}</td>`
    : html`<td colspan="4" class="none">${gate.status}: no figure</td>`;
  return html`<tr class="${tone}"><th scope="row">${mark(tone)}<span><a href="#${anchor}">${gate.id}</a>${remark && html` <span class="remark">${remark}</span>`}${region && html`<span class="soft region">${region}</span>`}</span></th>${figures}</tr>`;
}

/** Every gate on a line, the worst first. */
export function overview(cards: readonly Card[]): Markup {
  const headings = cards.some(({ gate }) => isMeasured(gate))
    ? html`<th scope="col" class="gauge"><span>0%</span><span>floor dashed</span><span>100%</span></th><th scope="col">Recall</th><th scope="col">95% interval</th><th scope="col">Caught</th>`
    : html`<td colspan="4"></td>`;
  return html`<div class="card"><table class="overview" aria-label="Gates, the worst first">
    <thead><tr><th scope="col">Gate</th>${headings}</tr></thead><tbody>${cards.map(row)}</tbody></table></div>`;
}
