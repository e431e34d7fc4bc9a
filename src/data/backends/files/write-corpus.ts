// Writes an edited corpus out for good, as `export` does.
import { createHash } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  mkdirSync,
  openSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, posix } from "node:path";
import { digestOfFile } from "../../../base/digest.js";
import { compareText } from "../../../base/text.js";
import type { FileEdit, Splice } from "../../change.js";
import { type Corpus, corpusDigest, outsideCorpus } from "./corpus.js";
import { splicedPieces } from "./splice.js";

/** Hashes the pieces on their way out, so that the file is not read again. */
function writeEdited(path: string, original: Buffer, splices: readonly Splice[]): string {
  const hash = createHash("sha256");
  const file = openSync(path, "wx");
  try {
    for (const piece of splicedPieces(original, splices)) {
      hash.update(piece);
      writeFileSync(file, piece);
    }
  } finally {
    closeSync(file);
  }
  return `sha256:${hash.digest("hex")}`;
}

/** Writes the corpus's files under `root`, with these edits, and gives the digest that `Corpus` will find there. */
export function writeCorpus(corpus: Corpus, edits: readonly FileEdit[], root: string): string {
  const { files, folders, danglingLinks } = corpus.listing;
  for (const folder of ["", ...folders]) mkdirSync(join(root, folder), { recursive: true });
  for (const [name, target] of danglingLinks) symlinkSync(target, join(root, name));
  const edited = new Map(edits.map((edit) => [edit.file, edit]));
  const digests: [string, string][] = [];
  for (const file of [...new Set([...corpus.files, ...edited.keys()])].sort(compareText)) {
    const edit = edited.get(file);
    const stats = files.get(file);
    const path = join(root, file);
    if (edit && "deleted" in edit) continue;
    if (!stats && ![".", ...folders].includes(posix.dirname(file))) throw outsideCorpus(file);
    if (edit || corpus.held(file)) {
      digests.push([
        file,
        writeEdited(path, stats ? corpus.bytes(file) : Buffer.alloc(0), edit?.splices ?? []),
      ]);
    } else {
      copyFileSync(corpus.unchangedPath(file), path, constants.COPYFILE_EXCL);
      digests.push([file, digestOfFile(path)]);
    }
    if (stats) chmodSync(path, (stats.mode & 0o777) | 0o600);
  }
  return corpusDigest(digests);
}
