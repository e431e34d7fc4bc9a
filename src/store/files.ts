// Reads and writes whole files and JSON Lines.
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { outputNames } from "../base/output-names.js";

export function* jsonLines(values: Iterable<unknown>): Generator<string> {
  let batch = "";
  for (const value of values) {
    batch += `${JSON.stringify(value)}\n`;
    if (batch.length < 1 << 16) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

/** The whole lines of a file, which may be longer than a string can be. */
export function* linesOf(bytes: Buffer): Generator<string> {
  let start = 0;
  for (let end = bytes.indexOf(0x0a); end >= 0; end = bytes.indexOf(0x0a, start)) {
    yield bytes.toString("utf8", start, end);
    start = end + 1;
  }
}

/** Writes a file whole or not at all, and gives its digest. */
export function writeWhole(
  path: string,
  parts: Iterable<string>,
  draft = join(dirname(path), outputNames.draft),
): string {
  const hash = createHash("sha256");
  try {
    const file = openSync(draft, "w");
    try {
      for (const part of parts) {
        writeFileSync(file, part);
        hash.update(part);
      }
      // Some file systems report a full disk only now.
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  return `sha256:${hash.digest("hex")}`;
}
