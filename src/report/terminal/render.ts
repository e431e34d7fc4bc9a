// Prints a run's report: in brief or in full, and then the verdict.

import type { Results } from "../../results/schema.js";
import { type Paths, withPaths } from "../words/commands.js";
import { verdictTones, verdictWords } from "../words/gates.js";
import type { Note } from "../words/note.js";
import { briefSections } from "./brief.js";
import { noteLines, type Printer, readable, type Style, wideLines } from "./text.js";
import { verboseSections } from "./verbose.js";

export function renderTerminal(
  results: Results,
  options: Style & Paths & { verbose?: boolean },
): string {
  const { report } = results;
  const style = readable(options);
  const withFlags = (note: Note): Note =>
    note.command ? { ...note, command: withPaths(note.command, options) } : note;
  const printer: Printer = {
    style,
    notes: (notes, indent) => notes.flatMap((note) => noteLines(withFlags(note), style, indent)),
  };
  const sections = (options.verbose ? verboseSections : briefSections)(results, printer);
  const verdict = {
    label: report.verdict.toUpperCase(),
    text: verdictWords(report),
    tone: verdictTones[report.verdict],
  };
  const closing = [...(sections.pop() ?? []), ...wideLines(verdict, style)];
  return `${[...sections, closing]
    .filter((section) => section.length > 0)
    .map((section) => section.join("\n"))
    .join("\n\n")}\n`;
}
