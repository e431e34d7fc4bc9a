// Prints a run in brief: a line for a gate that passes, and a short block for one that does not.

import { groupsBy } from "../../base/grouped.js";
import { counted, percentBeside, thousands, visible } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, MeasuredGate, Results } from "../../results/schema.js";
import { briefNotes } from "../words/brief-gate.js";
import { briefMethodNotes, briefRunNotes, scopeNote, undeclaredNotes } from "../words/brief-run.js";
import { probeCommand } from "../words/commands.js";
import { defectsByGate } from "../words/defects.js";
import { caught, intervalWords } from "../words/figures.js";
import { openingNotes } from "../words/gate-notes.js";
import {
  gatesByTable,
  gist,
  leadingFindings,
  marks,
  type Tone,
  toneOf,
  worstFirst,
} from "../words/gates.js";
import { listed } from "../words/run-notes.js";
import { type Printer, paint, type Style, wideLines, wrap } from "./text.js";

/** With more gates than this that do not block, those are folded. */
const mostUnfolded = 20;
const mostTables = 6;
const mostKinds = 3;
/** Further gates that block get a line each. */
const mostBlocks = 8;

function figureWords(gate: MeasuredGate): string {
  const count = `caught ${thousands(gate.hits)} of ${counted(gate.replayed, "defect")}`;
  const recall = gate.hits < gate.replayed ? `, ${percentBeside(gate.recall, gate.floor)}` : "";
  const extent = gate.exhaustive
    ? "every place tried"
    : `95% interval ${intervalWords(gate.interval)}`;
  const refused = gate.prevented
    ? `; the database refused ${thousands(gate.prevented.defects)} more`
    : "";
  return `${count}${recall} (${extent})${refused}`;
}

function line(tone: Tone, name: string, text: string, style: Style, nameWidth = 0): string {
  const shown = visible(name);
  const gap = " ".repeat(2 + Math.max(0, nameWidth - shown.length));
  return `${paint(style, tone, marks[tone])} ${paint(style, "bold", shown)}${gap}${visible(text)}`;
}

/** Lines whose texts start in one column, as far as that keeps them within the width. */
function aligned(tone: Tone, rows: readonly [string, string][], style: Style): string[] {
  const room = style.width - 4 - Math.max(0, ...rows.map(([, text]) => text.length));
  const nameWidth = Math.min(room, Math.max(0, ...rows.map(([name]) => name.length)));
  return rows.map(([name, text]) => line(tone, name, text, style, nameWidth));
}

function headline(gate: GateReport, style: Style): string {
  const text = isMeasured(gate) ? figureWords(gate) : `no figure: ${gist(gate)}`;
  return line(toneOf(gate), gate.id, text, style);
}

function foldedGood(gates: readonly GateReport[], style: Style): string[] {
  const tables = [...gatesByTable(gates)];
  const shown = tables.length > mostTables ? tables.slice(0, mostTables - 1) : tables;
  const rest = tables.slice(shown.length).flatMap(([, group]) => group);
  if (rest.length > 0) shown.push([`${thousands(tables.length - shown.length)} more tables`, rest]);
  const rows = shown.map(([table, { length }]): [string, string] => [
    table,
    `${counted(length, "gate")} caught every defect tried`,
  ]);
  return aligned("good", rows, style);
}

/** Gates that do not block, but of which there is something to say: two lines for each thing said. */
function foldedRemarks(gates: readonly GateReport[], style: Style): string[] {
  const kinds = [...groupsBy(gates, gist)].sort(([, a], [, b]) => b.length - a.length);
  const rest = kinds.splice(mostKinds).flatMap(([, group]) => group);
  if (rest.length > 0) kinds.push(["other remarks", rest]);
  return kinds.flatMap(([remark, group]) => {
    const tone = group.some(isMeasured) ? "warn" : "plain";
    const ids = group.map(({ id }) => id);
    return [line(tone, counted(ids.length, "gate"), remark, style), `  ${visible(listed(ids, 2))}`];
  });
}

/** One failed control withholds all the gates of a validator on a corpus, so it is told once. */
function withheldBlock(gates: readonly GateReport[], { style, notes }: Printer): string[] {
  const [first] = gates;
  if (!first) return [];
  const ids = gates.map(({ id }) => id);
  const name = ids.length > 1 ? counted(ids.length, "gate") : first.id;
  const next = {
    label: "Next",
    text: `make ${first.validator} pass on ${first.corpus} as it is. To see all that it says:`,
    command: probeCommand(first.id),
  };
  return [
    line("refused", name, `no figure: ${gist(first)}`, style),
    ...(ids.length > 1 ? wrap(listed(ids, 8), style.width, "  ") : []),
    ...notes([...openingNotes(first, 3), next], "  "),
  ];
}

function passingSections(
  gates: readonly GateReport[],
  block: (gate: GateReport) => string[],
  style: Style,
): string[][] {
  const good = gates.filter(isMeasured).filter((gate) => toneOf(gate) === "good");
  const others = gates.filter((gate) => toneOf(gate) !== "good");
  if (gates.length <= mostUnfolded) {
    const rows = good.map((gate): [string, string] => [gate.id, figureWords(gate)]);
    return [aligned("good", rows, style), ...others.map(block)];
  }
  if (others.length <= 2) return [foldedGood(good, style), ...others.map(block)];
  return [[...foldedGood(good, style), ...foldedRemarks(others, style)]];
}

/** What passes comes first, so that what blocks is still on the screen with the verdict. */
export function briefSections({ report, replays }: Results, printer: Printer): string[][] {
  const { style, notes } = printer;
  const defects = defectsByGate(replays);
  const block = (gate: GateReport): string[] => [
    headline(gate, style),
    ...notes(briefNotes(gate, report, defects.get(gate.id) ?? []), "  "),
  ];
  const oneLine = (gate: GateReport): string => {
    const figures = isMeasured(gate) ? `caught ${caught(gate)}` : "no figure";
    return line(toneOf(gate), gate.id, `${figures}: ${gist(gate)}`, style);
  };
  const gates = worstFirst(report.gates);
  const withheld = gates.filter(({ status }) => status === "withheld");
  const blocking = gates.filter((gate) => gate.blocking && gate.status !== "withheld");
  const told = blocking.slice(0, mostBlocks);
  const untold = blocking.slice(mostBlocks);
  const isDoubted = (gate: GateReport): boolean => leadingFindings(gate).length > 0;
  const controls = groupsBy(withheld, ({ validator, corpus }) =>
    JSON.stringify([validator, corpus]),
  );
  const passing = gates.filter((gate) => !gate.blocking);
  return [
    ...told.filter(isDoubted).map(block),
    ...passingSections(passing, block, style),
    ...[...controls.values()].map((group) => withheldBlock(group, printer)),
    ...told.filter((gate) => !isDoubted(gate)).map(block),
    untold.length > 0 ? [...untold.map(oneLine), "  --verbose tells more of these."] : [],
    notes(briefRunNotes(report)),
    [
      ...notes(briefMethodNotes(report)),
      ...(report.gates.length > 0 ? wideLines(scopeNote(report), style) : []),
      ...notes(undeclaredNotes(report)),
    ],
  ];
}
