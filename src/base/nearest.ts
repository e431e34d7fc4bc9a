// Finds the valid name that a misspelt one was meant to be.

export function distance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(replace, (above[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1);
    }
    above = row;
  }
  return above[b.length] ?? 0;
}

/** The remedy for an unknown name: the nearest valid one, and the whole list when it is short. */
export function suggestion(name: string, valid: readonly string[]): string {
  const fold = (text: string): string => text.slice(0, 200).toLowerCase();
  const [nearest] = valid
    .map((candidate) => ({ candidate, cost: distance(fold(name), fold(candidate)) }))
    .sort((a, b) => a.cost - b.cost);
  if (!nearest) return "There is none to choose from.";
  const list = valid.length > 1 && valid.length <= 12 ? ` (Valid: ${valid.join(", ")}.)` : "";
  return `Did you mean "${nearest.candidate}"?${list}`;
}
