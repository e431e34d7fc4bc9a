import { visible } from "../../base/text.js";
import type { Tone } from "../words/gates.js";
import type { Note } from "../words/note.js";

export interface Style {
  color: boolean;
  width: number;
}

const codes = { good: "32", warn: "33", bad: "31", refused: "35", plain: "39", bold: "1", dim: "2", command: "36" };

export function paint(style: Style, look: Tone | "bold" | "dim" | "command", text: string): string {
  return style.color && text ? `\u001b[${codes[look]}m${text}\u001b[0m` : text;
}

/** Phrases that people and scripts search a log for, so no line ends inside one. */
const words = /\S*(?:the gate is blind here|a crash would count too)\S* *|\S+ */gi;

/** Breaks at spaces only: an id or a path stays whole, so that it can be copied. */
export function wrap(text: string, width: number, first: string, rest = first): string[] {
  const lines: string[] = [];
  let line = "";
  const indent = () => (lines.length === 0 ? first : rest);
  for (const word of visible(text).match(words) ?? []) {
    if (line && (indent() + line + word.trimEnd()).length > width) {
      lines.push(indent() + line.trimEnd());
      line = "";
    }
    line += word;
  }
  return [...lines, indent() + line.trimEnd()];
}

export function noteLines({ label, text, tone, items = [], command }: Note, style: Style, indent = ""): string[] {
  const [head = "", ...tail] = wrap(`${label}: ${text}`, style.width, indent, `${indent}  `);
  const end = indent.length + visible(label).length + 1;
  const name = paint(style, "bold", head.slice(indent.length, end));
  return [
    indent + (tone ? paint(style, tone, name) : name) + head.slice(end),
    ...tail,
    ...items.flatMap((item) => wrap(item, style.width, `${indent}  - `, `${indent}    `)),
    ...(command ? [`${indent}  ${paint(style, "command", `$ ${visible(command)}`)}`] : []),
  ];
}
