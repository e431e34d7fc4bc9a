/** `word` in capitals, in small letters or with one capital, as `model` is. */
export function inCaseOf(model: string, word: string): string {
  if (!/\p{Lu}/u.test(model)) return word.toLowerCase();
  if (!/\p{Ll}/u.test(model)) return word.toUpperCase();
  return /^\p{Lu}/u.test(model) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** The text in capitals, or in small letters if it had none. Only the case differs, so ß stays. */
export function recased(text: string): string {
  const keepsLetters = (one: string, other: string) => (other.toLowerCase() === one.toLowerCase() ? other : one);
  const upper = text.replace(/[a-z]+|\p{Ll}/gu, (letters) => keepsLetters(letters, letters.toUpperCase()));
  return upper === text ? text.toLowerCase() : upper;
}

/** Slips of the finger, the likeliest first: two neighbours change places, or one is typed twice. */
export function* typosOf(text: string): Generator<string> {
  // The first letter is left alone, and so is an accent that stands apart from its letter.
  for (const neighbours of [
    /(?<=\p{L})(\p{Ll}|\p{Lo})(?=(\p{Ll}|\p{Lo})(?!\p{M}))/gu,
    /(\p{Lu})(?=(\p{Lu})(?!\p{M}))/gu,
    /(?<=\d)(\d)(?=(\d))/g,
  ]) {
    for (const { index, 1: one = "", 2: next = "" } of text.matchAll(neighbours)) {
      if (one !== next) yield text.slice(0, index) + next + one + text.slice(index + one.length + next.length);
    }
  }
  for (const { index, 0: one } of text.matchAll(/[\p{L}\d]/gu)) yield text.slice(0, index) + one + text.slice(index);
}

/** The first `count` characters. */
export function startOf(text: string, count: number): string {
  return /[\ud800-\udfff]/.test(text) ? [...text].slice(0, count).join("") : text.slice(0, count);
}

export function lengthOf(text: string): number {
  return /[\ud800-\udfff]/.test(text) ? [...text].length : text.length;
}
