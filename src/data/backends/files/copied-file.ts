// Keeps one copied file in step with the edits that it should hold.
import * as fs from "node:fs";
import { removeTree } from "../../../base/files.js";
import type { Splice } from "../../change.js";
import type { Corpus } from "./corpus.js";
import { writeSpliced } from "./splice.js";

/** The range of the original that differs in the copy. `to` is Infinity when all later bytes have moved. */
interface Extent {
  from: number;
  to: number;
}

let lastStamp = 0;

// A time in the past makes any write by the validator visible, however coarse the clock.
// It is a new one each time, so that a cache keyed on the time cannot give a stale answer.
function nextStamp(): Date {
  lastStamp = Math.max(lastStamp + 1, Date.now() - 60_000);
  return new Date(lastStamp);
}

/** Whether a path that was there is still there, and nothing has touched it. */
export function isUnchanged(then: fs.Stats | undefined, now: fs.Stats | undefined): boolean {
  const parts = ["ino", "size", "mode", "nlink", "mtimeMs", "ctimeMs"] as const;
  return then !== undefined && now !== undefined && parts.every((part) => then[part] === now[part]);
}

/** One file of a sandbox. It knows how it differs from the original, so that an edit rewrites little. */
export class CopiedFile {
  /** As we left it. Absent when the file is not there. */
  #left: fs.Stats | undefined;
  #dirty: Extent | undefined;

  constructor(
    private readonly corpus: Corpus,
    private readonly file: string,
    private readonly path: string,
  ) {}

  /** Makes it the original again. */
  restore(): void {
    if (!this.#isAsLeft()) this.#copy();
    else if (this.#dirty) this.#write([]);
  }

  /** Makes it the original with these splices. */
  edit(splices: readonly Splice[]): void {
    if (!this.#isAsLeft()) this.#copy();
    this.#write(splices);
  }

  delete(): void {
    removeTree(this.path);
    this.#left = undefined;
  }

  #isAsLeft(): boolean {
    return isUnchanged(this.#left, fs.lstatSync(this.path, { throwIfNoEntry: false }));
  }

  // Never a hard link, and never a write through what a validator left in the file's place.
  #copy(): void {
    this.delete();
    const { mode, mtime } = this.corpus.listing.files.get(this.file) as fs.Stats;
    const held = this.corpus.held(this.file);
    if (!held)
      fs.copyFileSync(
        this.corpus.unchangedPath(this.file),
        this.path,
        fs.constants.COPYFILE_FICLONE,
      );
    else this.#withFile("wx", (file) => writeSpliced(file, held, []));
    fs.chmodSync(this.path, (mode & 0o777) | 0o600);
    const time = mtime.getTime() < Date.now() - 5000 ? mtime : nextStamp();
    fs.utimesSync(this.path, time, time);
    this.#left = fs.lstatSync(this.path);
    this.#dirty = undefined;
  }

  #write(splices: readonly Splice[]): void {
    const original = this.corpus.bytes(this.file);
    const growth = splices.reduce(
      (sum, { start, end, bytes }) => sum + bytes.length - (end - start),
      0,
    );
    const first = splices[0];
    const last = splices.at(-1);
    const next = first &&
      last && { from: first.start, to: growth === 0 ? last.end : Number.POSITIVE_INFINITY };
    this.#withFile("r+", (file) => {
      if (this.#dirty) {
        const undoTo = Math.min(
          this.#dirty.to,
          original.length,
          growth === 0 ? original.length : (first?.start ?? 0),
        );
        if (this.#dirty.from < undoTo) writeSpliced(file, original, [], this.#dirty.from, undoTo);
      }
      if (next)
        writeSpliced(file, original, splices, next.from, Math.min(next.to, original.length));
      if (this.#left?.size !== original.length + growth)
        fs.ftruncateSync(file, original.length + growth);
      const stamp = nextStamp();
      fs.futimesSync(file, stamp, stamp);
      this.#left = fs.fstatSync(file);
    });
    this.#dirty = next;
  }

  #withFile(flags: string, step: (file: number) => void): void {
    const file = fs.openSync(this.path, flags);
    try {
      step(file);
    } finally {
      fs.closeSync(file);
    }
  }
}
