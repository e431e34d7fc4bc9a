import { counted, visible } from "../base/text.js";
import { isMeasured } from "../results/gate.js";
import type { GateReport, Replay, Report, Results } from "../results/schema.js";
import { defectsByGate } from "./words/defects.js";
import { blindHere, caught, intervalWords, recallWords, requested } from "./words/figures.js";
import { examplesNotes, gateNotes, openingNotes } from "./words/gate-notes.js";
import { gist, marks, toneOf, verdictTones, verdictWords, worstFirst } from "./words/gates.js";
import { type Note, readings } from "./words/note.js";
import { goneNotes, scopeNotes } from "./words/run-notes.js";

/** In characters. GitHub refuses a comment of more than 65,536. */
const room = { table: 20_000, details: 14_000, gone: 4_000, scope: 16_000 };
const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Text that stays text. A zero-width space keeps a value from mentioning someone or becoming a link. */
function text(raw: string): string {
  return visible(raw)
    .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/[&<>]/g, (found) => entities[found] ?? found)
    .replace(/@(?=\w)|:(?=\/\/)|www(?=\.)/gi, "$&&#8203;");
}

/** As `text`, where a block could begin. */
function lineStart(raw: string): string {
  return text(raw.trimStart())
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

function noteText(note: Note): string {
  const command = note.command && (/^[\w .:/-]+$/.test(note.command) ? `\`${note.command}\`` : text(note.command));
  const items = [...(note.items ?? []).map(lineStart), ...(command ? [command] : [])];
  return [`- **${text(note.label.trim())}:** ${text(note.text)}`.trimEnd(), ...items.map((item) => `  - ${item}`)].join(
    "\n",
  );
}

function tableRow(gate: GateReport): string {
  const figures = isMeasured(gate)
    ? [recallWords(gate.recall, gate.floor), intervalWords(gate.interval), caught(gate)]
    : ["", "", ""];
  const decoys = isMeasured(gate) && gate.decoys && `fired on ${gate.decoys.fired} of ${gate.decoys.replayed} decoys`;
  const remarks = [gist(gate), decoys].filter(Boolean).join("; ");
  return `| ${[`${marks[toneOf(gate)]} ${text(gate.id)}`, gate.status, ...figures, text(remarks)].join(" | ")} |`;
}

function details(gate: GateReport, report: Report, defects?: Replay[]): string[] {
  const low = isMeasured(gate) ? gate.arms.filter(({ status }) => status === "not-sensitive") : [];
  const densities = low.map((arm) => requested(arm.requestedDensity)).join(", ");
  const notes = [
    ...openingNotes(gate, 5, report.gates),
    ...gateNotes(gate, report),
    ...(densities ? [{ label: "Below the floor", text: `at density ${densities}, ${blindHere}` }] : []),
    ...examplesNotes(gate, defects),
  ];
  if (notes.length === 0) return [];
  return [`### ${marks[toneOf(gate)]} ${text(gate.id)}\n\n${notes.map(noteText).join("\n")}\n`];
}

/** As many parts as there is room for, and a line about the rest. */
function within(characters: number, parts: readonly string[], noun: string): string {
  let used = 0;
  const kept = parts.filter((part) => {
    used += part.length + 1;
    return used <= characters;
  });
  const cut = parts.length - kept.length;
  return [...kept, ...(cut > 0 ? [`\n${counted(cut, `more ${noun}`)}: see report.html.`] : [])].join("\n").trimEnd();
}

/** report.md: short enough for a pull request comment, however many gates there are. */
export function renderMarkdown({ report, replays }: Results): string {
  const gates = worstFirst(report.gates);
  const defects = defectsByGate(replays);
  const head = "| Gate | Status | Recall | 95% interval | Caught | Remarks |\n| --- | --- | --: | --: | --: | --- |";
  const sections = gates.flatMap((gate) => details(gate, report, defects.get(gate.id)));
  const blocks = [
    `## ${marks[verdictTones[report.verdict]]} gatespike: ${report.verdict.toUpperCase()}`,
    verdictWords(report),
    gates.some(isMeasured) && `${head}\n${within(room.table, gates.map(tableRow), "gate")}`,
    within(room.gone, goneNotes(report).map(noteText), "gate"),
    within(room.details, sections, "section"),
    gates.some(({ status }) => status === "not-sensitive") &&
      `### ${readings.label}\n\n${readings.items?.map((item) => `1. ${item}`).join("\n")}`,
    "### What this rests on",
    within(room.scope, scopeNotes(report).map(noteText), "note"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
