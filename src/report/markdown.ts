// Renders a run as report.md.

import { percentBeside, requested } from "../base/text.js";
import { isMeasured } from "../results/gate.js";
import type { GateReport, Replay, Report, Results } from "../results/schema.js";
import { noteText, text, within } from "./markdown-text.js";
import { defectsByGate } from "./words/defects.js";
import { caught, intervalWords, lowArmWords } from "./words/figures.js";
import { gateNotes, openingNotes } from "./words/gate-notes.js";
import { gist, marks, toneOf, verdictTones, verdictWords, worstFirst } from "./words/gates.js";
import { examplesNotes } from "./words/misses.js";
import { readings } from "./words/note.js";
import { goneNotes, scopeNotes } from "./words/run-notes.js";

/** In characters. GitHub refuses a comment of more than 65,536. */
const room = { table: 20_000, details: 14_000, gone: 4_000, scope: 16_000 };

function tableRow(gate: GateReport): string {
  const figures = isMeasured(gate)
    ? [percentBeside(gate.recall, gate.floor), intervalWords(gate.interval), caught(gate)]
    : ["", "", ""];
  const decoys =
    isMeasured(gate) &&
    gate.decoys &&
    `fired on ${gate.decoys.fired} of ${gate.decoys.replayed} decoys`;
  const remarks = [gist(gate), decoys].filter(Boolean).join("; ");
  return `| ${[`${marks[toneOf(gate)]} ${text(gate.id)}`, gate.status, ...figures, text(remarks)].join(" | ")} |`;
}

function details(gate: GateReport, report: Report, defects?: Replay[]): string[] {
  const low = isMeasured(gate) ? gate.arms.filter(({ status }) => status === "not-sensitive") : [];
  const densities = low.map((arm) => requested(arm.requestedDensity)).join(", ");
  const notes = [
    ...openingNotes(gate, 5, report.gates),
    ...gateNotes(gate, report),
    ...(densities && isMeasured(gate)
      ? [{ label: "Below the floor", text: `at density ${densities}, ${lowArmWords(gate)}` }]
      : []),
    ...examplesNotes(gate, defects),
  ];
  if (notes.length === 0) return [];
  return [`### ${marks[toneOf(gate)]} ${text(gate.id)}\n\n${notes.map(noteText).join("\n")}\n`];
}

/** report.md: short enough for a pull request comment, however many gates there are. */
export function renderMarkdown({ report, replays }: Results): string {
  const gates = worstFirst(report.gates);
  const defects = defectsByGate(replays);
  const head =
    "| Gate | Status | Recall | 95% interval | Caught | Remarks |\n| --- | --- | --: | --: | --: | --- |";
  const sections = gates.flatMap((gate) => details(gate, report, defects.get(gate.id)));
  const blocks = [
    `## ${marks[verdictTones[report.verdict]]} gatespike: ${report.verdict.toUpperCase()}`,
    text(verdictWords(report)),
    gates.some(isMeasured) && `${head}\n${within(room.table, gates.map(tableRow), "gate")}`,
    within(room.gone, goneNotes(report).map(noteText), "note"),
    within(room.details, sections, "section"),
    gates.some(({ status }) => status === "not-sensitive") &&
      `### ${readings.label}\n\n${readings.items?.map((item) => `1. ${item}`).join("\n")}`,
    "### What this rests on",
    within(room.scope, scopeNotes(report).map(noteText), "note"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
