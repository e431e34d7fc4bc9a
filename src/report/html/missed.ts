// The list of the defects that a gate did not catch.
import { counted, shortened, thousands } from "../../base/text.js";
import type { MeasuredGate, Replay } from "../../results/schema.js";
import { blockerWords, gotThrough, placeWords, spread } from "../words/defects.js";
import { firstOf } from "../words/figures.js";
import { allGotThrough, missReasons } from "../words/misses.js";
import { editMarkup } from "./edit.js";
import { type Content, html, type Markup } from "./markup.js";

const mostRows = 1000;

function row(replay: Replay): Markup {
  const blockers = firstOf(replay.blockers.map(blockerWords), 1).join("; ");
  const said = shortened(replay.detail ?? blockers, 200);
  return html`<li><code>${replay.defect}</code> <span>${placeWords(replay)}</span> <span>${editMarkup(replay)}</span> <span>${replay.reason}${said && `: ${said}`}</span></li>`;
}

/** Rows from end to end of the file, as many as fit in `bytes`. */
function rowsWithin(missed: readonly Replay[], bytes: number): Markup[] {
  let count = Math.min(missed.length, mostRows, Math.ceil(bytes / 100));
  for (;;) {
    const rows = spread(missed, count).map(row);
    const size = rows.reduce((sum, { source }) => sum + Buffer.byteLength(source), 0);
    if (size <= bytes || count === 1) return rows;
    count = Math.max(1, Math.floor((count * bytes) / size));
  }
}

/** The defects that got through, as before and after. The filter stays hidden where scripts do not run. */
export function missedList(gate: MeasuredGate, defects: readonly Replay[], bytes: number): Content {
  const missed = gotThrough(defects);
  if (missed.length === 0) return false;
  const rows = rowsWithin(missed, bytes);
  const fate = allGotThrough(gate) ? "got through" : "not caught";
  const cut =
    rows.length < missed.length &&
    ` This list and its filter have ${thousands(rows.length)} of the ${thousands(missed.length)}, taken evenly. All are in replays.jsonl.`;
  return html`<section class="missed"><header>
    <h4>${counted(missed.length, "defect")} ${fate} <span class="soft">${missReasons(gate)}</span></h4>
    <label hidden><output class="soft"></output> <input type="search" placeholder="Filter by id, row, value or blocker" aria-label="Filter the defects that ${gate.id} did not catch"></label>
    </header>
    <ol tabindex="0" aria-label="Defects that ${gate.id} did not catch">${rows}</ol>
    <p class="soft">Try one again with <code class="command">gatespike replay ${missed[0]?.defect}</code>, or read it with <code>gatespike show</code>.${cut}</p>
    </section>`;
}
