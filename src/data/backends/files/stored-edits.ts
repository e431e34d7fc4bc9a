// Turns edits of a table's text into edits of the files as they are stored: gzipped, or with a checksum beside them.
import { posix } from "node:path";
import crc32 from "crc-32";
import { hasGzipName } from "../../../config/formats.js";
import type { FileEdit, Splice } from "../../change.js";
import { isGzip, packed } from "../../formats/gzip.js";
import { contentOf } from "../../formats/source.js";
import type { Corpus } from "./corpus.js";
import { spliced } from "./splice.js";

const nothing = Buffer.alloc(0);

/** Hadoop's checksum file has these four bytes, the size of a chunk, and then the CRC-32 of each chunk. */
const checksumMark = "crc\0";
const checksumHead = 8;

function originalOf(corpus: Corpus, file: string): Buffer {
  return corpus.listing.files.has(file) ? corpus.bytes(file) : nothing;
}

/** Its bytes are made when they are written, and not kept, so that a dose holds one part at a time. */
function rewritten(corpus: Corpus, file: string, bytes: () => Buffer): FileEdit {
  return {
    file,
    rewritten: true,
    get splices(): Splice[] {
      return [{ start: 0, end: originalOf(corpus, file).length, bytes: bytes() }];
    },
  };
}

/** Packs each gzipped file again, with the edit in its text. */
export function repacked(corpus: Corpus, edits: readonly FileEdit[]): FileEdit[] {
  return edits.map((edit) => {
    const { file } = edit;
    if ("deleted" in edit || !hasGzipName(file)) return edit;
    const isNew = !corpus.listing.files.has(file);
    if (!isNew && !isGzip(file, corpus.bytes(file))) return edit;
    const content = isNew ? nothing : contentOf(corpus, file);
    return rewritten(corpus, file, () => packed(spliced(content, edit.splices)));
  });
}

function checksumsOf(bytes: Buffer, head: Buffer): Buffer {
  const chunk = head.readInt32BE(checksumMark.length);
  const sums = Buffer.alloc(Math.ceil(bytes.length / chunk) * 4);
  for (let index = 0; index * chunk < bytes.length; index++)
    sums.writeInt32BE(crc32.buf(bytes.subarray(index * chunk, (index + 1) * chunk)), index * 4);
  return Buffer.concat([head, sums]);
}

const withAnyChecksum = new WeakMap<Corpus, boolean>();

/** Few corpora have one, and working out its path would be a good part of every edit. */
function hasChecksums(corpus: Corpus): boolean {
  const has =
    withAnyChecksum.get(corpus) ??
    [...corpus.listing.files.keys()].some((name) => name.endsWith(".crc"));
  withAnyChecksum.set(corpus, has);
  return has;
}

/** Keeps the .crc file beside an edited file true. Otherwise Hadoop would stop at it, before any check saw the defect. */
export function withChecksums(corpus: Corpus, edits: readonly FileEdit[]): FileEdit[] {
  if (!hasChecksums(corpus)) return [...edits];
  return edits.flatMap((edit) => {
    const file = posix.join(posix.dirname(edit.file), `.${posix.basename(edit.file)}.crc`);
    const head = originalOf(corpus, file).subarray(0, checksumHead);
    const isHadoops =
      head.length === checksumHead &&
      head.toString("latin1").startsWith(checksumMark) &&
      head.readInt32BE(checksumMark.length) > 0;
    if (!isHadoops) return edit;
    if ("deleted" in edit) return [edit, { file, deleted: true }];
    const sums = (): Buffer =>
      checksumsOf(spliced(originalOf(corpus, edit.file), edit.splices), head);
    return [edit, rewritten(corpus, file, sums)];
  });
}
