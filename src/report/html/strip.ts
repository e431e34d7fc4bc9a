// The chart of where in a file defects were caught and missed.
import { tableWords, thousands } from "../../base/text.js";
import type { MeasuredGate, Replay } from "../../results/schema.js";
import { type Content, html } from "./markup.js";

const mostColumns = 160;

function bars(counts: readonly number[], tallest: number, direction: 1 | -1): string {
  const bar = (count: number, column: number) =>
    `M${column}.1 ${direction}h.8v${direction * Math.ceil((count / tallest) * 22)}h-.8z`;
  return counts.map((count, column) => (count > 0 ? bar(count, column) : "")).join("");
}

/** Hits above the line and the rest below it, from the first record to the last. */
export function strip(gate: MeasuredGate, defects: readonly Replay[]): Content {
  const first = defects[0];
  const last = defects.at(-1);
  if (!first || !last || first === last) return false;
  const byRow = defects.every(({ file, row }) => file === first.file && row !== undefined);
  if (!byRow && first.file === last.file) return false;
  const length = byRow ? Math.max(gate.records ?? 0, last.row ?? 0) : defects.length;
  // Whole records to a column, or the heights would ripple.
  const perColumn = Math.ceil(length / mostColumns);
  const columns = Math.ceil(length / perColumn);
  const hits = Array<number>(columns).fill(0);
  const others = Array<number>(columns).fill(0);
  defects.forEach(({ row = 1, outcome }, at) => {
    const column = Math.floor((byRow ? row - 1 : at) / perColumn);
    const counts = outcome === "hit" ? hits : others;
    counts[column] = (counts[column] ?? 0) + 1;
  });
  const tallest = Math.max(...hits, ...others);
  const start = byRow ? "record 1" : first.file;
  const end = byRow ? `record ${thousands(length)}` : last.file;
  return html`<figure><h4>Along ${tableWords(gate.file)}</h4><div class="strip">
    <span class="good">▲ caught</span><span class="bad">▼ not caught</span>
    <svg viewBox="0 -24 ${columns} 48" preserveAspectRatio="none" role="img" aria-label="Defects caught and not caught, from ${start} to ${end}">
    <path class="axis" d="M0 0H${columns}"/><path class="good" d="${bars(hits, tallest, -1)}"/><path class="bad" d="${bars(others, tallest, 1)}"/></svg>
    <p class="soft"><span>${start}</span><span>${end}</span></p></div></figure>`;
}
