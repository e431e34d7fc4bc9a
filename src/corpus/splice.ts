import { writeSync } from "node:fs";
import type { Splice } from "./change.js";

const chunkSize = 1 << 20;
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
 * Writes the edited form of the original's range `from` to `to` into an open file, at offset `from`.
 * Small pieces are gathered and large ones go straight out, so there is never a second copy in memory.
 */
export function writeSpliced(
  file: number,
  original: Buffer,
  splices: readonly Splice[],
  from = 0,
  to = original.length,
): void {
  let [position, staged] = [from, 0];
  const write = (bytes: Uint8Array): void => {
    for (let done = 0; done < bytes.length; ) {
      const wrote = writeSync(file, bytes, done, Math.min(bytes.length - done, 1 << 30), position);
      done += wrote;
      position += wrote;
    }
  };
  const put = (bytes: Uint8Array): void => {
    if (staged + bytes.length > chunkSize) {
      write(staging.subarray(0, staged));
      staged = 0;
    }
    if (bytes.length > chunkSize) write(bytes);
    else {
      staging.set(bytes, staged);
      staged += bytes.length;
    }
  };
  let read = from;
  for (const { start, end, bytes } of splices) {
    put(original.subarray(read, start));
    put(bytes);
    read = end;
  }
  put(original.subarray(read, to));
  write(staging.subarray(0, staged));
}
