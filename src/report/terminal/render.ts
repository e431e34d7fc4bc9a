import { shellWord } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, Report, Results } from "../../results/schema.js";
import { defectsByGate } from "../words/defects.js";
import { firstOf } from "../words/figures.js";
import { examplesNotes, gateNotes, openingNotes } from "../words/gate-notes.js";
import { gist, leadingFindings, marks, toneOf, verdictTones, verdictWords, worstFirst } from "../words/gates.js";
import { type Note, readings } from "../words/note.js";
import { goneNotes, scopeNotes } from "../words/run-notes.js";
import { columnWidths, curveLines, gateLines, headingLine } from "./gate.js";
import { noteLines, paint, type Style, wrap } from "./text.js";

function verdictLines(report: Report, style: Style): string[] {
  const blocking = worstFirst(report.gates).filter((gate) => gate.blocking);
  const recap = firstOf(
    blocking.map((gate) => `${marks[toneOf(gate)]} ${gate.id}: ${gist(gate)}`),
    10,
  );
  const verdict = {
    label: report.verdict.toUpperCase(),
    text: verdictWords(report),
    tone: verdictTones[report.verdict],
  };
  return [
    ...(report.gates.length > 1 ? recap : []).flatMap((line) => wrap(line, style.width, "", "    ")),
    ...noteLines(verdict, style),
  ];
}

/** The `-c` and `--out` that the run was given, which the commands that the report suggests need too. */
interface Paths {
  config?: string;
  out?: string;
}

function withPaths(note: Note, { config, out }: Paths): Note {
  if (!note.command) return note;
  const readsOut = out !== undefined && out !== "gatespike-out" && note.command.startsWith("gatespike replay");
  const flags = [...(config ? ["-c", config] : []), ...(readsOut ? ["--out", out] : [])];
  return { ...note, command: [note.command, ...flags.map(shellWord)].join(" ") };
}

/** Gates with nothing to mend come first, as one table, so that the rest are still on the screen with the verdict. */
export function renderTerminal({ report, replays }: Results, requested: Style & Paths): string {
  const style = { ...requested, width: Math.min(Math.max(requested.width, 40), 100) };
  const defects = defectsByGate(replays);
  const widths = columnWidths(report.gates);
  const gates = worstFirst(report.gates);
  const firstBlind = gates.find(({ status }) => status === "not-sensitive");
  const lines = (notes: Note[], indent = "") =>
    notes.flatMap((note) => noteLines(withPaths(note, style), style, indent));
  const block = (gate: GateReport, heading: string[], idWidth = 0) => [
    ...gateLines(gate, style, idWidth),
    ...lines(openingNotes(gate, 10, gates), "  "),
    ...(isMeasured(gate) ? [...heading, ...curveLines(gate, widths, style)] : []),
    ...lines([...gateNotes(gate, report), ...examplesNotes(gate, defects.get(gate.id))], "  "),
    ...(gate === firstBlind ? lines([readings], "  ") : []),
    ...(gate !== firstBlind && gate.status === "not-sensitive"
      ? [paint(style, "dim", "  The three readings above hold here too.")]
      : []),
  ];
  const heading = [headingLine(widths, style)];
  const doubted = gates.filter((gate) => leadingFindings(gate).length > 0);
  const good = gates.filter((gate) => toneOf(gate) === "good");
  const others = gates.filter((gate) => !doubted.includes(gate) && !good.includes(gate));
  const idWidth = Math.max(0, ...good.map(({ id }) => id.length));
  const sections = [
    ...doubted.map((gate) => block(gate, heading)),
    good.flatMap((gate, at) => block(gate, at % 10 === 0 ? heading : [], Math.min(idWidth, 24))),
    ...others.map((gate) => block(gate, heading)),
    lines(goneNotes(report)),
    lines(scopeNotes(report)),
    verdictLines(report, style),
  ];
  return `${sections
    .filter((section) => section.length > 0)
    .map((section) => section.join("\n"))
    .join("\n\n")}\n`;
}
