// A text file in any of the encodings, with its lines and the places for messages.
import { isUtf8 } from "node:buffer";
import type { GatespikeError } from "../../base/errors.js";
import type { Reading } from "../../config/corpus-schema.js";
import type { TextForm } from "../table.js";
import {
  byteOrderMark,
  decode,
  type Encoding,
  encode,
  likelyEncoding,
  surveyUtf8,
  unwritable,
} from "./encoding.js";
import { invalid, pastLimit, unsupported } from "./faults.js";

export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const TAB = 0x09;

/** Bytes, or the 16-bit units of UTF-16. In both, an ASCII character is one unit, so one parser reads them all. */
export type Units = Uint8Array | Uint16Array;

export interface Range {
  start: number;
  end: number;
}

/** Past this, a value's text might not fit in a string once it is quoted. */
const valueLimit = 128 << 20;

/** A text file. Offsets count units, and become bytes only in `span`. */
export class TextFile {
  readonly encoding: Encoding;
  readonly units: Units;
  /** Where the text starts, after any byte order mark. */
  readonly start: number;
  readonly unitSize: 1 | 2;

  /** `shownAs` is the path for messages. */
  constructor(
    readonly name: string,
    readonly shownAs: string,
    readonly bytes: Buffer,
    readonly reading: Reading,
  ) {
    const mark = byteOrderMark(bytes);
    this.encoding = mark?.encoding ?? reading.encoding ?? likelyEncoding(bytes);
    this.unitSize = this.encoding.startsWith("utf-16") ? 2 : 1;
    this.start = (mark?.length ?? 0) / this.unitSize;
    this.units = this.unitSize === 1 ? bytes : this.#wideUnits();
    this.#checkEncoding(mark !== undefined || reading.encoding !== undefined);
  }

  get form(): TextForm {
    const { encoding, reading } = this;
    const form = {
      encoding,
      encode: this.encode.bind(this),
      decode: (bytes: Uint8Array) => decode(bytes, encoding),
    };
    return reading.dateOrder ? { ...form, dateOrder: reading.dateOrder } : form;
  }

  slice(start: number, end: number): string {
    if (end - start > valueLimit)
      throw pastLimit(this.place(start), "a value is past the limit of 128 MiB. Split it.");
    if (this.encoding === "utf-8" && end < 2 ** 31) return this.bytes.toString("utf8", start, end);
    return decode(this.bytes.subarray(start * this.unitSize, end * this.unitSize), this.encoding);
  }

  /** Whether this ASCII text stands at `at`. */
  holds(at: number, text: string): boolean {
    for (let index = 0; index < text.length; index++)
      if (this.units[at + index] !== text.charCodeAt(index)) return false;
    return true;
  }

  cannotEncode(text: string): string | undefined {
    const character = unwritable(text, this.encoding);
    return character && `${this.encoding} has no character "${character}"`;
  }

  encode(text: string): Buffer {
    const reason = this.cannotEncode(text);
    if (reason) throw unsupported(this.name, reason);
    return encode(text, this.encoding);
  }

  span({ start, end }: Range): Range & { file: string } {
    return { file: this.name, start: start * this.unitSize, end: end * this.unitSize };
  }

  /** The end of the line that holds `at`, before its line end. */
  lineEnd(at: number): number {
    const { units } = this;
    let end = at;
    while (end < units.length && units[end] !== LF && units[end] !== CR) end++;
    return end;
  }

  lineStart(at: number): number {
    let start = at;
    while (start > this.start && this.units[start - 1] !== LF && this.units[start - 1] !== CR)
      start--;
    return start;
  }

  /** Steps over the line end at `at`, if there is one. */
  pastBreak(at: number): number {
    const past = this.units[at] === CR ? at + 1 : at;
    return this.units[past] === LF ? past + 1 : past;
  }

  /** Steps back over the line end before `at`, if there is one. */
  beforeBreak(at: number): number {
    const before = this.units[at - 1] === LF ? at - 1 : at;
    return this.units[before - 1] === CR ? before - 1 : before;
  }

  /** The line end in use at `at`. */
  breakNear(at: number): string {
    const end = this.lineEnd(at);
    if (end < this.units.length) return this.slice(end, this.pastBreak(end));
    const start = this.lineStart(at);
    return this.slice(this.beforeBreak(start), start) || "\n";
  }

  lineOf(at: number): number {
    let line = 1;
    for (
      let end = this.lineEnd(0);
      end < at && end < this.units.length;
      end = this.lineEnd(this.pastBreak(end))
    )
      line++;
    return line;
  }

  place(at: number): string {
    return `${this.shownAs}:${this.lineOf(at)}`;
  }

  fault(at: number, problem: string): GatespikeError {
    return invalid(this.place(at), problem);
  }

  #wideUnits(): Uint16Array {
    if (this.bytes.length % 2 === 1) {
      throw invalid(
        this.shownAs,
        "it ends in half a UTF-16 character. Save it again, or set `encoding` on the corpus.",
      );
    }
    const units = new Uint16Array(this.bytes.length / 2);
    const [low, high] = this.encoding === "utf-16le" ? [0, 1] : [1, 0];
    for (let at = 0; at < units.length; at++) {
      units[at] =
        (this.bytes[at * 2 + low] as number) | ((this.bytes[at * 2 + high] as number) << 8);
    }
    return units;
  }

  #checkEncoding(declared: boolean): void {
    const head = this.units.subarray(0, 1024);
    if (head.includes(0) && !head.subarray(0, head.indexOf(0)).includes(LF)) {
      const remedy = "Save it as UTF-8 text, or set `format` or `encoding` on the corpus.";
      throw invalid(
        this.shownAs,
        `it starts with zero bytes, as a workbook, an archive or UTF-32 would. ${remedy}`,
      );
    }
    const doubtful = declared
      ? this.encoding === "utf-8" && !isUtf8(this.bytes)
      : this.encoding === "windows-1252";
    if (!doubtful) return;
    const survey = surveyUtf8(this.bytes);
    if (declared)
      throw this.fault(
        survey.firstInvalid,
        "a byte here is not UTF-8. Mend it, or correct `encoding`.",
      );
    if (survey.valid < survey.invalid) return;
    const remedy = "Mend it, or set `encoding: windows-1252` on the corpus.";
    throw this.fault(
      survey.firstInvalid,
      `a byte here is not UTF-8, but other text in the file is. ${remedy}`,
    );
  }
}

/** From an offset in the text of `range`, as a parser counts it, to one in the file's units. */
export function offsetsOf(file: TextFile, range: Range, text: string): (at: number) => number {
  if (text.length === range.end - range.start) return (at) => range.start + at;
  const offsets = new Uint32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    offsets[at + 1] =
      (offsets[at] as number) + (unit < 0x80 ? 1 : unit < 0x800 || unit >> 11 === 0x1b ? 2 : 3);
  }
  return (at) => range.start + (offsets[at] ?? file.units.length);
}
