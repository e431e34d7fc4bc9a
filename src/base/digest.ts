// SHA-256 digests of bytes, files and JSON values.
import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { isMapping } from "./mapping.js";
import { compareText } from "./text.js";

const chunkSize = 1 << 20;

export function digestOf(content: string | Uint8Array): string {
  const hash = createHash("sha256");
  if (typeof content === "string") {
    hash.update(content);
  } else {
    // One update takes less than 2 GiB.
    for (let at = 0; at < content.length; at += chunkSize)
      hash.update(content.subarray(at, at + chunkSize));
  }
  return `sha256:${hash.digest("hex")}`;
}

/** The digest of these texts, joined. */
export function digestOfPieces(pieces: Iterable<string>): string {
  const hash = createHash("sha256");
  for (const piece of pieces) hash.update(piece);
  return `sha256:${hash.digest("hex")}`;
}

export function digestOfFile(path: string): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(chunkSize);
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk))
      hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return `sha256:${hash.digest("hex")}`;
}

/** The digest of a JSON value, whatever the order of its keys. */
export function digestOfValue(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    isMapping(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compareText(a, b)))
      : part;
  return digestOf(JSON.stringify(value, sorted));
}
