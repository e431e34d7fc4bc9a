// Prints a score.
import { visible } from "../../base/text.js";
import { noteLines, paint, readable, type Style } from "../../report/terminal/text.js";
import type { Note } from "../../report/words/note.js";
import type { Score } from "../score.js";
import { curveSection, discoverySection, railsSection, runNotes, runTitle } from "./run.js";
import type { Grid, Section } from "./section.js";
import { basisNotes, configurationsSection, railSection, verdictNote } from "./summary.js";

function gridLines({ headings, rows, names }: Grid, style: Style, indent: string): string[] {
  if (rows.length === 0) return [];
  const cells = [headings, ...rows].map((row) => row.map(visible));
  const widths = headings.map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  return cells.map((row, line) => {
    const padded = row.map((cell, at) => {
      const width = Math.min(widths[at] ?? 0, 40);
      return at < names ? cell.padEnd(width) : cell.padStart(width);
    });
    return indent + (line === 0 ? paint(style, "dim", padded.join("  ")) : padded.join("  "));
  });
}

export function renderScore(score: Score, requested: Style): string {
  const style = readable(requested);
  const most = score.runs.length > 1 ? 3 : 10;
  const lines = (notes: Note[], indent = "") =>
    notes.flatMap((note) => noteLines(note, style, indent));
  const section = ({ title, lead = [], grid, notes }: Section, indent = ""): string[] => [
    indent + paint(style, "bold", visible(title)),
    ...lines(lead, `${indent}  `),
    ...(grid ? gridLines(grid, style, `${indent}  `) : []),
    ...lines(notes, `${indent}  `),
  ];
  const blocks = [
    ...score.runs.map((run) => [
      ...section({ title: runTitle(run), notes: runNotes(run) }),
      ...section(discoverySection(run.discovery, most), "  "),
      // With several runs the curves would bury the comparison. The page and the JSON have them.
      ...(run.discovery.curve && score.runs.length === 1
        ? section(curveSection(run.discovery.curve), "  ")
        : []),
      ...section(railsSection(run.rails, most), "  "),
    ]),
    ...(score.runs.length > 1 ? [section(configurationsSection(score))] : []),
    ...(score.rail ? [section(railSection(score.rail, 10))] : []),
    lines(basisNotes(score)),
    lines([verdictNote(score)]),
  ];
  return `${blocks.map((block) => block.join("\n")).join("\n\n")}\n`;
}
