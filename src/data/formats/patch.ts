// Gathers byte edits, and refuses those that conflict.
import { type Change, ConflictingChanges, type FileEdit, type Splice } from "../change.js";
import { unsupported } from "./faults.js";
import type { Range, TextFile } from "./text-file.js";

const nothing = new Uint8Array();

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && Buffer.compare(a, b) === 0;
}

/** Most edits differ in their first bytes, where a call into Node would cost more than the comparison. */
export function differsAt(original: Buffer, start: number, bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== original[start + at]) return true;
  return false;
}

/** The edits of one call to `Table.edits`, gathered in any order. */
export class Patch {
  readonly #splices = new Map<string, Splice[]>();
  readonly #deleted = new Set<string>();
  readonly #lastInsertions: [TextFile, number, string][] = [];

  /** `bytesOf` gives undefined for a file that is new. */
  constructor(
    private readonly table: { name: string; files: readonly string[] },
    private readonly bytesOf: (file: string) => Buffer | undefined,
  ) {}

  splice(file: string, splice: Splice): void {
    const splices = this.#splices.get(file);
    if (splices) splices.push(splice);
    else this.#splices.set(file, [splice]);
  }

  replace(file: TextFile, { start, end }: Range, text: string): void {
    const bytes = text === "" ? nothing : file.encode(text);
    this.splice(file.name, { start: start * file.unitSize, end: end * file.unitSize, bytes });
  }

  insert(file: TextFile, at: number, text: string): void {
    this.replace(file, { start: at, end: at }, text);
  }

  /** An insertion that follows all others at its place, whenever they are made. */
  insertLast(file: TextFile, at: number, text: string): void {
    this.#lastInsertions.push([file, at, text]);
  }

  /** Changes nothing, but conflicts with a change to the same place. */
  keep(file: TextFile, range: Range): void {
    this.#copy(file, range, range);
  }

  swap(file: TextFile, one: Range, other: Range): void {
    this.#copy(file, one, other);
    this.#copy(file, other, one);
  }

  delete(file: string): void {
    this.#deleted.add(file);
  }

  /** The changes that mean the same in every format. */
  raw(change: Extract<Change, { kind: "bytes" | "delete-file" }>): void {
    const { name, files } = this.table;
    if (change.kind === "delete-file") {
      for (const file of change.file === undefined ? files : [this.#existing(change.file)])
        this.delete(file);
      return;
    }
    if (change.file === undefined && files.length > 1)
      throw unsupported(name, "a change of bytes must name its file");
    const file = this.#existing(change.file ?? (files[0] as string));
    const { start, end, bytes } = change;
    const inside = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end;
    if (!inside || end > (this.bytesOf(file)?.length ?? 0))
      throw unsupported(file, `it has no bytes ${start} to ${end}`);
    this.splice(file, { start, end, bytes });
  }

  finish(): FileEdit[] {
    for (const insertion of this.#lastInsertions.splice(0)) this.insert(...insertion);
    const edits: FileEdit[] = [];
    for (const file of this.#deleted) edits.push({ file, deleted: true });
    for (const [file, gathered] of this.#splices) {
      if (this.#deleted.has(file))
        throw new ConflictingChanges(`${file} is both edited and deleted`);
      const splices = settled(file, gathered, this.bytesOf(file));
      if (splices.length > 0) edits.push({ file, splices });
    }
    return edits;
  }

  #copy(file: TextFile, from: Range, to: Range): void {
    const source = file.span(from);
    const { start, end } = file.span(to);
    this.splice(file.name, { start, end, bytes: file.bytes.subarray(source.start, source.end) });
  }

  #existing(file: string): string {
    if (this.bytesOf(file)) return file;
    throw unsupported(this.table.name, `"${file}" is not one of its files`);
  }
}

/** In order, without repeats and without those that change nothing. Insertions at one place keep their order. */
function settled(file: string, splices: Splice[], original: Buffer | undefined): Splice[] {
  let previous: Splice | undefined;
  return splices
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .filter((splice) => {
      const { start, end, bytes } = splice;
      if (previous && start < previous.end) {
        if (start === previous.start && end === previous.end && sameBytes(bytes, previous.bytes))
          return false;
        throw new ConflictingChanges(`two changes touch the same part of ${file}`);
      }
      previous = splice;
      return !original || end - start !== bytes.length || differsAt(original, start, bytes);
    });
}
