// Finds the words that several complaints share, and that no record put there.
import { literalPattern } from "../../base/text.js";

/** Stands where a message varies. No phrase holds it, since a phrase stays on one line. */
const gap = "\n";
const mostPhrases = 3;
const longestMessage = 300;
const wordCharacter = String.raw`[\p{L}\p{M}\p{N}_]`;
const tokens = new RegExp(`${wordCharacter}+|[^]`, "gu");
const quoted = /(?<!\w)(["'`])(?:(?!\1).)*(?:\1(?!\w)|$)/g;
const holdingDigit = new RegExp(`-?${wordCharacter}*\\p{N}${wordCharacter}*|<time>|<path>`, "gu");

function asWholeWords(texts: readonly string[]): RegExp {
  const choices = texts.toSorted((a, b) => b.length - a.length).map(literalPattern);
  return new RegExp(
    `(?<!${wordCharacter})(${choices.join("|") || "(?!)"})(?!${wordCharacter})`,
    "gu",
  );
}

export function mentions(text: string, words: readonly string[]): boolean {
  return asWholeWords(words).test(text);
}

/** A message's first line, with a gap for all that may differ in another record. These names stay. */
export function withoutValues(
  message: string,
  values: readonly string[],
  names: readonly string[],
): string {
  const line = message.slice(0, longestMessage).split(/[\n\r\u2028\u2029]/)[0] ?? "";
  return line
    .replace(quoted, (found) => (names.includes(found.slice(1, -1)) ? found : gap))
    .replace(asWholeWords([...values, ...names]), (found) => (names.includes(found) ? found : gap))
    .split(asWholeWords(names))
    .map((part, at) => (at % 2 === 1 ? part : part.replace(holdingDigit, gap)))
    .join("");
}

/** Whole words only, so that `total` does not take a complaint of `total_net`. */
function phrasePattern(phrase: string): string {
  return `${/^\w/.test(phrase) ? "\\b" : ""}${literalPattern(phrase)}${/\w$/.test(phrase) ? "\\b" : ""}`;
}

function sharedPhrases([first = "", ...others]: readonly string[]): string[] {
  const phrases = [""];
  const isShared = (phrase: string): boolean => {
    const pattern = new RegExp(phrasePattern(phrase));
    return !phrase.includes(gap) && others.every((other) => pattern.test(other));
  };
  for (const token of first.match(tokens) ?? []) {
    const longer = `${phrases.at(-1)}${token}`;
    if (isShared(longer)) phrases[phrases.length - 1] = longer;
    else phrases.push(isShared(token) ? token : "");
  }
  return phrases.map((phrase) =>
    phrase.replace(/^[^\p{L}\p{N}_"']+|[^\p{L}\p{M}\p{N}_"']+$/gu, ""),
  );
}

/** A regular expression that all of these messages match, if they share more than a small word. */
export function sharedPattern(
  messages: readonly string[],
  names: readonly string[],
): string | undefined {
  const weight = (phrase: string): number =>
    (mentions(phrase, names) ? longestMessage : 0) + phrase.length;
  const phrases = sharedPhrases(messages)
    .map((phrase, at) => ({ phrase, at }))
    .filter(({ phrase }) => weight(phrase) > 3)
    .sort((a, b) => weight(b.phrase) - weight(a.phrase));
  const patternOf = (chosen: typeof phrases): string =>
    chosen
      .toSorted((a, b) => a.at - b.at)
      .map(({ phrase }) => phrasePattern(phrase))
      .join(".*");
  const kept: typeof phrases = [];
  for (const one of phrases) {
    // Each phrase is in every message, but perhaps not in this order.
    const pattern = new RegExp(patternOf([...kept, one]), "s");
    if (kept.length < mostPhrases && messages.every((message) => pattern.test(message)))
      kept.push(one);
  }
  return patternOf(kept) || undefined;
}

/** How many words two texts have in common. */
export function likeness(one: string, other: string): number {
  const words = new Set(one.split(/\s+/));
  return other.split(/\s+/).filter((word) => words.has(word)).length;
}
