import type { Comparison } from "../../results/schema.js";
import { comparisonNote } from "../words/gate-notes.js";
import { noteLines, type Style } from "./text.js";

export function renderDiff(comparisons: readonly Comparison[], style: Style): string {
  const notes = comparisons.map((comparison) => ({ ...comparisonNote(comparison, 50), label: comparison.gate }));
  return `${notes.flatMap((note) => noteLines(note, style)).join("\n")}\n`;
}
