// Reads a user's regular expression as both JavaScript and Python would.
import { SettingError } from "../../src/plugin.js";

/** A user's regular expression. It matches if JavaScript's reading of it does, or Python's, where \w takes in é. */
interface Pattern {
  occursIn(text: string): boolean;
  matchesWhole(text: string): boolean;
}

const posix: Record<string, string> = {
  alpha: "A-Za-z",
  digit: "0-9",
  alnum: "A-Za-z0-9",
  upper: "A-Z",
  lower: "a-z",
  xdigit: "0-9A-Fa-f",
  space: "\\s",
  blank: " \\t",
  punct: "!-/:-@\\[-`{-~",
};
const unicode: Record<string, string> = { "\\w": "\\p{L}\\p{N}_", "\\d": "\\p{Nd}" };
const foreign: Record<string, string> = {
  "\\A": "^",
  "\\Z": "$",
  "\\z": "$",
  "(?P<": "(?<",
  "]": "\\]",
  "{": "\\{",
  "}": "\\}",
};
const tokens =
  /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{(?:\d+,?\d*|,\d+)\}|./gsu;

// With the u flag, only a character that has a meaning may be escaped.
function escaped(token: string): string {
  return /^\\[^\dA-Za-z]$/u.test(token) ? `\\u{${token.codePointAt(1)?.toString(16)}}` : token;
}

function translatedClass(token: string, isWide: boolean): string {
  const [, opening, members = ""] = /^(\[\^?)(.*)\]$/s.exec(token) ?? [];
  const inside = members.replace(
    /\[:(\w+):\]|(\\[wds])(-)?|\\.|\]/gsu,
    (member, name?: string, kind?: string, dash?: string) => {
      if (name) return posix[name] ?? member;
      if (kind) return ((isWide && unicode[kind]) || kind) + (dash ? "\\-" : "");
      return member === "]" ? "\\]" : escaped(member);
    },
  );
  return `${opening}${inside}]`;
}

function translated(source: string, isVerbose: boolean, isWide: boolean): string {
  let inComment = false;
  return source.replace(tokens, (token) => {
    if (isVerbose && (token === "#" || token === "\n")) inComment = token === "#";
    if (inComment || (isVerbose && /^\s$/.test(token)) || token.startsWith("(?#")) return "";
    if (token.length > 1 && token.startsWith("[")) return translatedClass(token, isWide);
    if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith("{,")) return `{0${token.slice(1)}`;
    return isWide && unicode[token] ? `[${unicode[token]}]` : (foreign[token] ?? escaped(token));
  });
}

export function patternOf(source: string): Pattern {
  const [prefix = "", inline = ""] = /^\(\?([aimsux]+)\)/.exec(source) ?? [];
  const flags = `u${[..."ims"].filter((flag) => inline.includes(flag)).join("")}`;
  const readings = new Set(
    [false, true].map((isWide) =>
      translated(source.slice(prefix.length), inline.includes("x"), isWide),
    ),
  );
  try {
    const anywhere = [...readings].map((reading) => new RegExp(reading, flags));
    const whole = [...readings].map(
      (reading) => new RegExp(`(?<![^])(?:${reading})(?![^])`, flags),
    );
    // In Python, $ also matches before a last line break.
    const occursIn = (text: string) =>
      anywhere.some(
        (one) => one.test(text) || (text.endsWith("\n") && one.test(text.slice(0, -1))),
      );
    return { occursIn, matchesWhole: (text) => whole.some((one) => one.test(text)) };
  } catch (error) {
    const reason = (error as Error).message.split(": ").at(-1);
    throw new SettingError(
      ["pattern"],
      `cannot be read as a regular expression (${reason}). Write it as JavaScript would.`,
      { cause: error },
    );
  }
}
