// Fills placeholders into a shell line, and splits such a line into words.
import { shellWord } from "../../base/text.js";

export type Values = Record<"{corpus}" | "{result}", string> & { "{url}"?: string };

// After a dollar sign, it is a variable of the user's own script.
const placeholder = /(?<!\$)\{(?:corpus|result|url)\}/g;

/** A placeholder, an escape, what opens or closes a quote or a substitution, or a comment. */
const lineToken = new RegExp(
  `${placeholder.source}|${/\\[^{']|\\?'|\$\(|["`()]|(?<=^|\s)#[^\n{]*(?=\n|$)/.source}`,
  "g",
);

export function hasPlaceholder(text: string, name: keyof Values): boolean {
  return text.match(placeholder)?.includes(name) ?? false;
}

export function filled(text: string, values: Values): string {
  return text.replace(placeholder, (name) => values[name as keyof Values] ?? name);
}

/** Fills in a line for the shell, so that each value is one word, whether it stands bare or in either quotes. */
export function filledLine(line: string, values: Values): string {
  // Quotes and substitutions that are open, the innermost last.
  const open: string[] = [];
  return line.replace(lineToken, function fill(token): string {
    const inside = open.at(-1);
    const value = values[token as keyof Values];
    if (value !== undefined) return quoted(value, inside);
    if (token.startsWith("#")) {
      // Within quotes it is no comment, and may hold the closing quote.
      return inside === "'" || inside === '"'
        ? `#${token.slice(1).replace(/\\[^']|\\?'|\$\(|["`()]/g, fill)}`
        : token;
    }
    if (closes(token, inside)) open.pop();
    else if (openersWithin(inside).includes(token)) open.push(token);
    return token;
  });
}

function closes(token: string, inside: string | undefined): boolean {
  if (inside === "'") return token.endsWith("'");
  return token === (inside?.endsWith("(") ? ")" : inside);
}

function openersWithin(inside: string | undefined): string[] {
  if (inside === "'") return [];
  return inside === '"' ? ["`", "$("] : ["'", '"', "`", "$(", "("];
}

function quoted(value: string, inside: string | undefined): string {
  if (process.platform === "win32") return inside === '"' ? value : `"${value}"`;
  if (inside === "'") return value.replaceAll("'", "'\\''");
  return inside === '"' ? value.replace(/["$`\\]/g, "\\$&") : shellWord(value);
}

/** The words of each simple command in a line, as far as can be told without running it. */
export function commandsOf(line: string): string[][] {
  const commands: string[][] = [[]];
  const tokens =
    /\d*>>?&?\s*(?:"[^"]*"|'[^']*'|[^\s;&|()`])*|(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|[^\s;&|()<>`"'])+|[;&|()`\n]/gs;
  for (const [token] of line.matchAll(tokens)) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([]);
    // What a command writes to is not one of its inputs.
    else if (!/^\d*>/.test(token))
      commands.at(-1)?.push(token.replace(/\\(.)|"((?:\\.|[^"\\])*)"|'([^']*)'/gs, "$1$2$3"));
  }
  return commands.filter((words) => words.length > 0);
}
