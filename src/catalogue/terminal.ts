// Prints the catalogue, for `gatespike corruptors`.
import { wrapText } from "../base/wrap.js";
import { byGroup, type Entry } from "./entries.js";
import { defaultOf, diffOf, notesOf, usageOf } from "./words.js";

/** `text` after `lead`, with its further lines under its first. */
function hanging(lead: string, text: string, width: number): string {
  const layout = {
    width: Math.max(width, lead.length + 30),
    first: lead,
    rest: " ".repeat(lead.length),
  };
  return wrapText(text, layout).join("\n");
}

export function listText(entries: readonly Entry[], width: number): string {
  const longest = Math.max(...entries.map(({ name }) => name.length));
  const line = ({ name, summary }: Entry) => hanging(`  ${name.padEnd(longest)}  `, summary, width);
  const groups = byGroup(entries).map(([group, members]) =>
    [group, ...members.map(line)].join("\n"),
  );
  return [...groups, "For options, and a before and after: gatespike corruptors NAME"].join("\n\n");
}

export function entryText(entry: Entry, width: number): string {
  const { name, summary, options, example } = entry;
  const longest = Math.max(...options.map((option) => option.name.length));
  const optionLines = options.map((option) => {
    const text = `(${option.type}; ${defaultOf(option)}) ${option.description ?? ""}`.trim();
    return hanging(`  ${option.name.padEnd(longest)}  `, text, width);
  });
  const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
  const parts = [
    [name, hanging("  ", [summary, ...notesOf(entry)].join(" "), width)],
    options.length > 0 ? ["Options", ...optionLines] : ["It has no options of its own."],
    ...(example
      ? [["Example", ...indented([usageOf(entry, example)])], indented(diffOf(example))]
      : []),
  ];
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}
