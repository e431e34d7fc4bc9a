// Searches rows, and remembers work that many of them share.
import type { Column, Target } from "../../src/plugin.js";

export function firstRow(rows: number, test: (row: number) => boolean): number | undefined {
  for (let row = 1; row <= rows; row++) if (test(row)) return row;
  return undefined;
}

export function rowsWhere(rows: number, test: (row: number) => boolean): Uint32Array {
  const found = new Uint32Array(rows);
  let count = 0;
  for (let row = 1; row <= rows; row++) if (test(row)) found[count++] = row;
  return found.slice(0, count);
}

/** `test`, for the rows within the gate's `where`. */
export function within(
  where: Target["where"],
  test: (row: number) => boolean,
): (row: number) => boolean {
  return where ? (row) => where.includes(row) && test(row) : test;
}

/** One of a list that is not empty. */
export function pick<T>(items: ArrayLike<T>, random: number): T {
  return items[Math.floor(random * items.length)] as T;
}

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** The first of the candidates that passes. Fifty are enough to try, and a long text has thousands. */
export function firstThat<T>(
  candidates: Iterable<T>,
  test: (candidate: T) => boolean,
): T | undefined {
  let tried = 0;
  for (const candidate of candidates) {
    if (test(candidate)) return candidate;
    tried++;
    if (tried === 50) break;
  }
  return undefined;
}

/** Makes something once for each instance, field or other object that it is asked about. */
export function oncePer<Key extends object, T>(make: (key: Key) => T): (key: Key) => T {
  const made = new WeakMap<Key, T>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as T;
  };
}

/** Remembers `work`, which must depend on the cell's text alone, until the column proves to repeat itself too little. */
export function byText<T>(column: Column, work: (row: number) => T): (row: number) => T {
  const known = new Map<string, T>();
  return (row) => {
    if (known.size >= 20_000) return work(row);
    const text = column.text(row);
    if (!known.has(text)) known.set(text, work(row));
    return known.get(text) as T;
  };
}
