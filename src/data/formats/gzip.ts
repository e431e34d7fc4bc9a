// Unpacks a gzipped file, and packs it again after an edit.
import { gunzipSync, gzipSync } from "node:zlib";
import { codeOf, messageOf } from "../../base/errors.js";
import { hasGzipName } from "../../config/formats.js";
import { invalid, pastLimit } from "./faults.js";

const unpackedLimit = 1 << 30;
/** Deflate packs no tighter than this, so a size that claims more is damage. */
const greatestRatio = 1032;
const smallestChunk = 1 << 14;
/** Where a gzip header names the system that wrote it, and the number for "unknown". */
const system = { offset: 9, unknown: 255 };

const contents = new WeakMap<Buffer, Buffer>();

export function isGzip(name: string, bytes: Buffer): boolean {
  return hasGzipName(name) && bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function gunzip(shownAs: string, bytes: Buffer): Buffer {
  // The last four bytes give the size. With room for it from the start, the text is never held twice.
  const stated = bytes.length < 4 ? 0 : bytes.readUInt32LE(bytes.length - 4);
  const chunkSize = Math.max(
    smallestChunk,
    Math.min(stated, bytes.length * greatestRatio, unpackedLimit) + 1,
  );
  try {
    return gunzipSync(bytes, { chunkSize, maxOutputLength: unpackedLimit });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE")
      throw pastLimit(shownAs, "it unpacks past the limit of 1 GiB. Split it into parts.");
    throw invalid(
      shownAs,
      `this gzip file is broken: ${messageOf(error)}. Copy it again in full, or pack it again.`,
      { cause: error },
    );
  }
}

/** What a gzipped file holds, or the bytes of any other file as they are. */
export function unpacked(name: string, shownAs: string, bytes: Buffer): Buffer {
  if (!isGzip(name, bytes)) return bytes;
  const content = contents.get(bytes) ?? gunzip(shownAs, bytes);
  contents.set(bytes, content);
  return content;
}

/** What zlib compresses differs between machines. Blocks that are merely stored do not, and are far quicker. */
export function packed(content: Buffer): Buffer {
  // With room for all of it, zlib makes every block as long as it can be.
  const chunkSize = content.length + (content.length >> 10) + smallestChunk;
  const bytes = gzipSync(content, { level: 0, chunkSize });
  bytes[system.offset] = system.unknown;
  return bytes;
}
