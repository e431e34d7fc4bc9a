// The gates of a large run in report.html: what blocks first, grouped by table, under a filter.
import { counted, thousands } from "../../base/text.js";
import type { GateReport } from "../../results/schema.js";
import { gatesByTable, type Tone, toneOf } from "../words/gates.js";
import { type Content, html, type Markup } from "./markup.js";
import { mark } from "./page.js";

/** Tables of blocking gates are unfolded until so many gates are in sight. */
const mostInSight = 30;

const toneWords: Record<Tone, string> = {
  refused: "with no figure",
  bad: "blocking",
  warn: "with a warning",
  plain: "refused by the database",
  good: "passing",
};

type Draw = (gate: GateReport) => Markup;

function group(table: string, gates: readonly GateReport[], open: boolean, draw: Draw): Markup {
  const tones = gates.map(toneOf);
  const counts = [...new Set(tones)].map((tone) => {
    const count = tones.filter((one) => one === tone).length;
    return html`<span>${mark(tone)}${thousands(count)} ${toneWords[tone]}</span> `;
  });
  return html`<details class="card group"${open && html` open`}><summary><h3>${table}</h3><span class="soft">${counts}</span></summary>${gates.map(draw)}</details>`;
}

function section(heading: string, groups: readonly Markup[]): Content {
  return groups.length > 0 && html`<section class="groups"><h2>${heading}</h2>${groups}</section>`;
}

/** `gates` come worst first, and so do their tables. The filter stays hidden where scripts do not run. */
export function gateGroups(gates: readonly GateReport[], draw: Draw): Markup {
  const blocking: Markup[] = [];
  const passing: Markup[] = [];
  let inSight = 0;
  for (const [table, all] of gatesByTable(gates)) {
    const blockers = all.filter((gate) => gate.blocking);
    const others = all.filter((gate) => !gate.blocking);
    if (blockers.length > 0) blocking.push(group(table, blockers, inSight < mostInSight, draw));
    if (others.length > 0) passing.push(group(table, others, false, draw));
    inSight += blockers.length;
  }
  const passes = counted(gates.length - inSight, "gate does", "gates do");
  return html`<label class="gate-filter" hidden><input type="search" placeholder="Filter by gate, table, corruptor or finding" aria-label="Filter the gates"> <output class="soft"></output></label>
    ${section(`${counted(inSight, "gate blocks", "gates block")} the run`, blocking)}
    ${section(`${passes} not block`, passing)}`;
}
