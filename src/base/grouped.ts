// Sorts items into groups by a key. Groups and items keep the order in which they came.

export function groupsBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

export function grouped<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  return [...groupsBy(items, keyOf).values()];
}
