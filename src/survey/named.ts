// Names the first few of a list in a sentence.

/** Each name once, as in "a, b and 3 more". */
export function namedUpTo(most: number, names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > most ? ` and ${distinct.length - most} more` : "";
  return distinct.slice(0, most).join(", ") + more;
}
