// Prints a gate's headline and the table of its arms.
import { percentBeside, requested, visible } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, MeasuredGate } from "../../results/schema.js";
import { armCells, armHeadings, caught, intervalWords, lowArmWords } from "../words/figures.js";
import { marks, toneOf } from "../words/gates.js";
import { paint, type Style } from "./text.js";

/** One set of column widths for every gate, so that the curves line up down the page. */
export function columnWidths(gates: readonly GateReport[]): number[] {
  const rows = gates
    .filter(isMeasured)
    .flatMap((gate) =>
      gate.arms.map((arm) => (arm.status === "refused" ? [] : armCells(arm, gate))),
    );
  return armHeadings.map((heading, at) =>
    Math.max(heading.length, ...rows.map((row) => row[at]?.length ?? 0)),
  );
}

function row(cells: readonly string[], widths: readonly number[], style: Style): string {
  const padded = cells.map((cell, at) => cell.padStart(widths[at] ?? 0));
  const roomy = widths.reduce((sum, width) => sum + width + 2, 0) <= style.width;
  return `  ${padded.join(roomy ? "  " : " ")}`;
}

export function headingLine(widths: readonly number[], style: Style): string {
  return paint(style, "dim", row(armHeadings, widths, style));
}

export function gateLines(gate: GateReport, style: Style, idWidth = 0): string[] {
  const tone = toneOf(gate);
  const id = visible(gate.id);
  const gap = " ".repeat(2 + Math.max(0, idWidth - id.length));
  const figures = isMeasured(gate)
    ? `recall ${percentBeside(gate.recall, gate.floor)} (${intervalWords(gate.interval)}), ${caught(gate)}${gate.exhaustive ? ", exhaustive" : ""}`
    : "no figure";
  const name = `${paint(style, tone, marks[tone])} ${paint(style, "bold", id)}`;
  const result = `${paint(style, tone, gate.status)}, ${figures}`;
  const fits = `x ${id}${gap}${gate.status}, ${figures}`.length <= style.width;
  return fits ? [name + gap + result] : [name, `  ${result}`];
}

export function curveLines(gate: MeasuredGate, widths: readonly number[], style: Style): string[] {
  const lines = gate.arms.map((arm) => {
    if (arm.status === "refused")
      return paint(
        style,
        "dim",
        `${row([requested(arm.requestedDensity)], widths, style)}  refused`,
      );
    const line = row(armCells(arm, gate), widths, style);
    return arm.status === "sensitive" ? line : paint(style, "bad", "▼") + line.slice(1);
  });
  const key = `${paint(style, "bad", "▼")} below the floor of ${requested(gate.floor)}: ${lowArmWords(gate)}`;
  return gate.arms.some(({ status }) => status === "not-sensitive") ? [...lines, key] : lines;
}
