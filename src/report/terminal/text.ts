// Colours and wraps the lines of a terminal.
import { visible } from "../../base/text.js";
import { wrapText } from "../../base/wrap.js";
import type { Tone } from "../words/gates.js";
import type { Note } from "../words/note.js";

export interface Style {
  color: boolean;
  width: number;
}

/** Lays out a run's notes in a style, with the flags that their commands need. */
export interface Printer {
  style: Style;
  notes(notes: readonly Note[], indent?: string): string[];
}

/** A style whose lines are neither too narrow for a table nor too long to read. */
export function readable({ color, width }: Style): Style {
  return { color, width: Math.min(Math.max(width, 40), 100) };
}

const codes = {
  good: "32",
  warn: "33",
  bad: "31",
  refused: "35",
  plain: "39",
  bold: "1",
  dim: "2",
  command: "36",
};

export function paint(style: Style, look: Tone | "bold" | "dim" | "command", text: string): string {
  return style.color && text ? `\u001b[${codes[look]}m${text}\u001b[0m` : text;
}

/** Phrases that people and scripts search a log for, so no line ends inside one. */
const pieces = /\S*(?:the gate is blind here|a crash would count too)\S* *|\S+ */gi;

export function wrap(text: string, width: number, first: string, rest = first): string[] {
  return wrapText(text, { width, first, rest, pieces });
}

export function noteLines(
  { label, text, tone, items = [], lines = [], command }: Note,
  style: Style,
  indent = "",
): string[] {
  const [head = "", ...tail] = wrap(`${label}: ${text}`, style.width, indent, `${indent}  `);
  const end = indent.length + visible(label).length + 1;
  const name = paint(style, "bold", head.slice(indent.length, end));
  return [
    indent + (tone ? paint(style, tone, name) : name) + head.slice(end),
    ...tail,
    ...items.flatMap((item) => wrap(item, style.width, `${indent}  - `, `${indent}    `)),
    ...lines.map((line) => `${indent}    ${visible(line)}`),
    ...(command ? [`${indent}  ${paint(style, "command", `$ ${visible(command)}`)}`] : []),
  ];
}

/** For a note that is looked for as one line of a log, such as the verdict. Only a very long one is broken. */
export function wideLines(note: Note, style: Style): string[] {
  return noteLines(note, { ...style, width: 160 });
}
