// Small edits of text: case, typos and length.

/** `word` in capitals, in small letters or with one capital, as `model` is. */
export function inCaseOf(model: string, word: string): string {
  if (!/\p{Lu}/u.test(model)) return word.toLowerCase();
  if (!/\p{Ll}/u.test(model)) return word.toUpperCase();
  return /^\p{Lu}/u.test(model) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** The text in capitals, or in small letters if it had none. Only the case differs, so ß stays. */
export function recased(text: string): string {
  const keepsLetters = (one: string, other: string) =>
    other.toLowerCase() === one.toLowerCase() ? other : one;
  const upper = /[^\0-~]/.test(text)
    ? text.replace(/[a-z]+|\p{Ll}/gu, (one) => keepsLetters(one, one.toUpperCase()))
    : text.toUpperCase();
  return upper === text ? text.toLowerCase() : upper;
}

// The first letter is left alone, and so is an accent that stands apart from its letter.
const neighbours = [
  /(?<=\p{L})(\p{Ll}|\p{Lo})(?!\1)(\p{Ll}|\p{Lo})(?!\p{M})/gu,
  /(\p{Lu})(?!\1)(\p{Lu})(?!\p{M})/gu,
  /(?<=\d)(\d)(?!\1)(\d)/g,
];

/** Slips of the finger, the likeliest first: two neighbours change places, or one is typed twice. */
export function* typosOf(text: string): Generator<string> {
  for (const pair of neighbours) {
    for (let from = 0; ; ) {
      pair.lastIndex = from;
      const found = pair.exec(text);
      if (!found) break;
      const { index } = found;
      const [both, one = "", next] = found;
      from = index + one.length;
      yield text.slice(0, index) + next + one + text.slice(index + both.length);
    }
  }
  for (const { index, 0: one } of text.matchAll(/[\p{L}\d]/gu))
    yield text.slice(0, index) + one + text.slice(index);
}

/** The first `count` characters. */
export function startOf(text: string, count: number): string {
  return /[\ud800-\udfff]/.test(text) ? [...text].slice(0, count).join("") : text.slice(0, count);
}

export function lengthOf(text: string): number {
  return /[\ud800-\udfff]/.test(text) ? [...text].length : text.length;
}
