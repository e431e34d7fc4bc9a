// Compact lists of places in a file, and the cuts that take items out of one.
import type { Range } from "./text-file.js";

/** A growing list of ranges, at eight bytes each. It counts from 1, as rows do. */
export class Ranges {
  length = 0;
  #offsets = new Uint32Array(64);

  add(start: number, end: number): void {
    const at = ++this.length * 2;
    if (at === this.#offsets.length) {
      const grown = new Uint32Array(at * 2);
      grown.set(this.#offsets);
      this.#offsets = grown;
    }
    this.#offsets[at] = start;
    this.#offsets[at + 1] = end;
  }

  start(row: number): number {
    return this.#offsets[row * 2] as number;
  }

  end(row: number): number {
    return this.#offsets[row * 2 + 1] as number;
  }

  at(row: number): Range {
    return { start: this.start(row), end: this.end(row) };
  }
}

/** The first and last of each run of consecutive numbers, in order. */
export function runsOf(numbers: Iterable<number>): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of Float64Array.from(numbers).sort()) {
    const run = runs.at(-1);
    if (run && number <= run[1] + 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

/** What to cut to take some items out of a list that has a separator between its items. */
export function separatedCuts(items: Ranges, dropped: Iterable<number>): Range[] {
  return runsOf(dropped).map(([first, last]) => {
    if (last < items.length) return { start: items.start(first), end: items.start(last + 1) };
    return { start: first > 1 ? items.end(first - 1) : items.start(first), end: items.end(last) };
  });
}
