import type { Splice } from "./change.js";

/** The bytes of an edited file, from offset `from` of the original on. No splice may start before that. */
export function spliced(original: Buffer, splices: readonly Splice[], from = 0): Buffer {
  const growth = splices.reduce((sum, { start, end, bytes }) => sum + bytes.length - (end - start), 0);
  const edited = Buffer.allocUnsafe(original.length - from + growth);
  let [read, written] = [from, 0];
  for (const { start, end, bytes } of splices) {
    written += original.copy(edited, written, read, start);
    edited.set(bytes, written);
    written += bytes.length;
    read = end;
  }
  original.copy(edited, written, read);
  return edited;
}
