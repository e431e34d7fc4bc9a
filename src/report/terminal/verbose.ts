// Prints every figure and note of a run, for `--verbose`.

import { isMeasured } from "../../results/gate.js";
import type { GateReport, Report, Results } from "../../results/schema.js";
import { defectsByGate } from "../words/defects.js";
import { firstOf } from "../words/figures.js";
import { gateNotes, openingNotes } from "../words/gate-notes.js";
import { gist, leadingFindings, marks, toneOf, worstFirst } from "../words/gates.js";
import { examplesNotes } from "../words/misses.js";
import { readings } from "../words/note.js";
import { columnNotes, goneNotes, scopeNotes } from "../words/run-notes.js";
import { columnWidths, curveLines, gateLines, headingLine } from "./gate.js";
import { type Printer, paint, type Style, wrap } from "./text.js";

/** The blocks above are long, so what blocks is named again beside the verdict. */
function recapLines({ gates }: Report, style: Style): string[] {
  if (gates.length <= 1) return [];
  const blocking = worstFirst(gates).filter((gate) => gate.blocking);
  const lines = blocking.map((gate) => `${marks[toneOf(gate)]} ${gate.id}: ${gist(gate)}`);
  return firstOf(lines, 10).flatMap((line) => wrap(line, style.width, "", "    "));
}

/** Gates with nothing to mend come first, as one table, so that the rest are still on the screen with the verdict. */
export function verboseSections({ report, replays }: Results, printer: Printer): string[][] {
  const { style, notes } = printer;
  const defects = defectsByGate(replays);
  const widths = columnWidths(report.gates);
  const gates = worstFirst(report.gates);
  const firstBlind = gates.find(({ status }) => status === "not-sensitive");
  const block = (gate: GateReport, heading: string[], idWidth = 0) => [
    ...gateLines(gate, style, idWidth),
    ...notes(openingNotes(gate, 10, gates), "  "),
    ...(isMeasured(gate) ? [...heading, ...curveLines(gate, widths, style)] : []),
    ...notes([...gateNotes(gate, report), ...examplesNotes(gate, defects.get(gate.id))], "  "),
    ...(gate === firstBlind ? notes([readings], "  ") : []),
    ...(gate !== firstBlind && gate.status === "not-sensitive"
      ? [paint(style, "dim", "  The three readings above hold here too.")]
      : []),
  ];
  const heading = [headingLine(widths, style)];
  const doubted = gates.filter((gate) => leadingFindings(gate).length > 0);
  const good = gates.filter((gate) => toneOf(gate) === "good");
  const others = gates.filter((gate) => !doubted.includes(gate) && !good.includes(gate));
  const idWidth = Math.max(0, ...good.map(({ id }) => id.length));
  return [
    ...doubted.map((gate) => block(gate, heading)),
    good.flatMap((gate, at) => block(gate, at % 10 === 0 ? heading : [], Math.min(idWidth, 24))),
    ...others.map((gate) => block(gate, heading)),
    notes(goneNotes(report)),
    notes([...columnNotes(report), ...scopeNotes(report)]),
    recapLines(report, style),
  ];
}
