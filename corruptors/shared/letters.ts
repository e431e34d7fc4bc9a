/** `word` in capitals, in small letters or with one capital, as `model` is. */
export function inCaseOf(model: string, word: string): string {
  if (!/\p{Lu}/u.test(model)) return word.toLowerCase();
  if (!/\p{Ll}/u.test(model)) return word.toUpperCase();
  return /^\p{Lu}/u.test(model) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}
