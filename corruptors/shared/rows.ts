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
