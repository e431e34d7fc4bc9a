// The section: what the terminal and the page both show under one heading.
import { percent, thousands } from "../../base/text.js";
import type { Note } from "../../report/words/note.js";

/** Plain text. The first `names` columns are words, and the rest are figures. */
export interface Grid {
  headings: string[];
  rows: string[][];
  names: number;
}

/** What the terminal and the page both say under one heading. */
export interface Section {
  title: string;
  /** Above the grid. */
  lead?: Note[];
  grid?: Grid;
  notes: Note[];
}

/** A share whose denominator was empty has no figure. */
export const shareCell = (share: number | undefined): string =>
  share === undefined ? "–" : percent(share);

/** A note that lists the first `most` of something, or none when there is nothing. */
export function listNote<T>(
  head: Note,
  all: readonly T[],
  words: (item: T) => string,
  most: number,
): Note[] {
  if (all.length === 0) return [];
  const rest =
    all.length > most ? [`and ${thousands(all.length - most)} more (--json lists them all)`] : [];
  return [{ ...head, items: [...all.slice(0, most).map(words), ...rest] }];
}
