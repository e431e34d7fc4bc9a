// Builds Markdown in which users' text stays text.
import { counted, visible } from "../base/text.js";
import type { Note } from "./words/note.js";

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Text that stays text. A zero-width space keeps a value from mentioning someone or becoming a link. */
export function text(raw: string): string {
  return (
    visible(raw)
      .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
      .replace(/[&<>]/g, (found) => entities[found] ?? found)
      // An entry of `accepted` is there to be copied, and its @ follows a word, so it mentions nobody.
      .replace(/(?!(?<=[a-z0-9])@[0-9a-f]{12}")@(?=\w)|:(?=\/\/)|www(?=\.)/gi, "$&&#8203;")
  );
}

/** As `text`, where a block could begin. */
export function lineStart(raw: string): string {
  return text(raw.trimStart())
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

export function noteText(note: Note): string {
  const command =
    note.command &&
    (/^[\w .:/-]+$/.test(note.command) ? `\`${note.command}\`` : text(note.command));
  const items = [...(note.items ?? []).map(lineStart), ...(command ? [command] : [])];
  return [
    `- **${text(note.label.trim())}:** ${text(note.text)}`.trimEnd(),
    ...items.map((item) => `  - ${item}`),
    ...(note.lines ? ["```yaml", ...note.lines, "```"].map((line) => `  ${visible(line)}`) : []),
  ].join("\n");
}

/** As many parts as there is room for, and a line about the rest. */
export function within(
  characters: number,
  parts: readonly string[],
  noun: string,
  page = "report.html",
): string {
  let used = 0;
  const kept = parts.filter((part) => {
    used += part.length + 1;
    return used <= characters;
  });
  const cut = parts.length - kept.length;
  return [...kept, ...(cut > 0 ? [`\n${counted(cut, `more ${noun}`)}: see ${page}.`] : [])]
    .join("\n")
    .trimEnd();
}
