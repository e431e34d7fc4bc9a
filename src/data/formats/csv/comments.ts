// Steps over the rows of a CSV file that are comments.
import type { TextFile } from "../text-file.js";
import type { Scanner } from "./scanner.js";

/** Where the next row starts, if the one at `start` is a comment. `number` counts rows from the file's first. */
export function pastComment(
  file: TextFile,
  scanner: Scanner,
  start: number,
  number: number,
): number | undefined {
  const { comment, commentRows } = file.reading;
  // A quote in a comment line opens nothing.
  if (comment !== undefined && file.holds(start, comment))
    return file.pastBreak(file.lineEnd(start));
  return commentRows?.includes(number) ? file.pastBreak(scanner.rowEnd(start)) : undefined;
}
