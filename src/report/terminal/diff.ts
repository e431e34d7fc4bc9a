// Prints how two stored runs differ.
import type { Comparison } from "../../results/schema.js";
import { comparisonNote } from "../words/gate-notes.js";
import { noteLines, type Style } from "./text.js";

export function renderDiff(comparisons: readonly Comparison[], style: Style): string {
  const notes = comparisons.flatMap((comparison) => {
    const { gate: label, change, redefined } = comparison;
    const note = { ...comparisonNote(comparison, 50), label };
    return redefined && change !== "redefined" ? [note, { label, text: redefined.message }] : note;
  });
  return `${notes.flatMap((note) => noteLines(note, style)).join("\n")}\n`;
}
