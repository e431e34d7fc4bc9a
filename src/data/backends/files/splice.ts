// Applies byte splices, in memory or to a file.
import { writeSync } from "node:fs";
import type { Splice } from "../../change.js";

const chunkSize = 1 << 20;
/** One write, or one update of a hash, takes less than 2 GiB. */
const largestPiece = 1 << 30;
const staging = Buffer.allocUnsafeSlow(chunkSize);

/** The bytes of an edited file, in memory, from offset `from` of the original on. No splice may start before that. */
export function spliced(original: Buffer, splices: readonly Splice[], from = 0): Buffer {
  const parts: Uint8Array[] = [];
  let read = from;
  for (const { start, end, bytes } of splices) {
    parts.push(original.subarray(read, start), bytes);
    read = end;
  }
  return Buffer.concat([...parts, original.subarray(read)]);
}

/**
 * The edited form of the original's range `from` to `to`, in pieces, so that there is never a second copy in memory.
 * Small pieces are gathered in one buffer that is reused: take each piece before asking for the next.
 */
export function* splicedPieces(
  original: Buffer,
  splices: readonly Splice[],
  from = 0,
  to = original.length,
): Generator<Uint8Array> {
  let staged = 0;
  // Even parts are the original's, between two splices; odd parts are the splices' own.
  for (let part = 0; part <= 2 * splices.length; part++) {
    const before = splices[(part >> 1) - 1];
    const next = splices[part >> 1];
    const bytes =
      next && part % 2 === 1
        ? next.bytes
        : original.subarray(before?.end ?? from, next?.start ?? to);
    if (staged + bytes.length > chunkSize) {
      yield staging.subarray(0, staged);
      staged = 0;
    }
    if (bytes.length > chunkSize) {
      for (let at = 0; at < bytes.length; at += largestPiece)
        yield bytes.subarray(at, at + largestPiece);
    } else {
      staging.set(bytes, staged);
      staged += bytes.length;
    }
  }
  yield staging.subarray(0, staged);
}

/** Writes those pieces into an open file, at offset `from`. */
export function writeSpliced(
  file: number,
  original: Buffer,
  splices: readonly Splice[],
  from = 0,
  to = original.length,
): void {
  let position = from;
  for (const piece of splicedPieces(original, splices, from, to)) {
    for (let done = 0; done < piece.length; )
      done += writeSync(file, piece, done, piece.length - done, position + done);
    position += piece.length;
  }
}
