// Drops and adds records in a file that has them on lines of their own.
import type { Patch } from "./patch.js";
import { type Ranges, runsOf } from "./ranges.js";
import type { TextFile } from "./text-file.js";

/**
 * Drops and adds records that each fill whole lines. New ones go after the last, or after `floor` if there is none.
 * A file with no last line end stays so.
 */
export function editLines(
  patch: Patch,
  file: TextFile,
  { records, floor }: { records: Ranges; floor: number },
  dropped: ReadonlySet<number>,
  added: readonly string[],
): void {
  if (dropped.size === 0 && added.length === 0) return;
  const end = records.length > 0 ? records.end(records.length) : floor;
  const unended = file.pastBreak(end) === end;
  let kept = records.length;
  let tail = end;
  if (unended && dropped.has(kept)) {
    do {
      tail = file.beforeBreak(records.start(kept));
      kept--;
    } while (dropped.has(kept) && records.end(kept) === tail);
    patch.replace(file, { start: tail, end }, "");
  }
  for (const [first, last] of runsOf(dropped)) {
    let start = records.start(first);
    for (let row = first; row <= Math.min(last, kept); row++) {
      const past = file.pastBreak(records.end(row));
      // One cut takes neighbours together, but not the empty rows between them.
      if (row < Math.min(last, kept) && records.start(row + 1) === past) continue;
      patch.replace(file, { start, end: past }, "");
      start = records.start(row + 1);
    }
  }
  if (added.length === 0) return;
  const lineEnd = file.breakNear(end);
  for (const [index, text] of added.entries()) {
    if (!unended) patch.insert(file, file.pastBreak(end), text + lineEnd);
    else patch.insert(file, end, index === 0 && tail === file.start ? text : lineEnd + text);
  }
}
