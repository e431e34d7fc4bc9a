// Walks JSON text, and names the place of a fault in it.
import { depthLimit, tooDeep } from "../faults.js";
import { CR, LF, SPACE, TAB, type TextFile, type Units } from "../text-file.js";
import { comment } from "./comments.js";

const code = (character: string): number => character.charCodeAt(0);
export const QUOTE = code('"');
const COMMA = code(",");
export const OPEN_LIST = code("[");
export const OPEN_OBJECT = code("{");
const BACKSLASH = code("\\");
const COLON = code(":");
const MINUS = code("-");
const PLUS = code("+");
const POINT = code(".");
const ZERO = code("0");
const NINE = code("9");
/** In ASCII, each closing bracket is two past its opening one. */
export const closerOf = (opener: number): number => opener + 2;

const escapes = new Set([...'"\\/bfnrt'].map(code));
// Python writes the last three, and reads them back.
const words = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];

/** Checks JSON and finds where its values end, without building them. */
export class Scanner {
  /** What the text so far shows of how the file is written. */
  readonly seen = { escapedText: false, upperHex: false, escapedSlash: false, nonFinite: false };
  /** The first colon of the file, with its spaces. */
  colon: string | undefined;
  /** Whether the last string had an escape. */
  escaped = false;
  /** A hash of the keys met outside lists. Records with the same one have the same fields. */
  shape = 0;
  /** How many line ends it has stepped over. */
  breaks = 0;
  readonly #units: Units;

  /** `units` are the file's own, or those with its comments blanked. */
  constructor(
    readonly file: TextFile,
    units = file.units,
  ) {
    this.#units = units;
  }

  pastSpace(from: number): number {
    const units = this.#units;
    let at = from;
    for (; at < units.length; at++) {
      const unit = units[at] as number;
      if (unit > SPACE) break;
      if (unit === LF || unit === CR) this.breaks++;
      else if (unit !== SPACE && unit !== TAB) break;
    }
    return at;
  }

  valueEnd(start: number, depth = 0): number {
    const unit = this.#units[start];
    if (unit === QUOTE) return this.stringEnd(start);
    if (unit !== OPEN_OBJECT && unit !== OPEN_LIST) return this.#scalarEnd(start);
    if (depth >= depthLimit) throw tooDeep(this.file.place(start));
    const closer = closerOf(unit);
    let shape = this.shape;
    let at = this.pastSpace(start + 1);
    while (this.#units[at] !== closer) {
      if (unit === OPEN_OBJECT) {
        const keyEnd = this.keyEnd(at);
        for (; at < keyEnd; at++) shape = Math.imul(shape ^ (this.#units[at] as number), 16777619);
        at = this.pastColon(keyEnd);
      }
      this.shape = shape;
      at = this.nextItem(this.valueEnd(at, depth + 1), closer);
      if (unit === OPEN_OBJECT) shape = this.shape;
      else if (depth === 0) shape++;
    }
    this.shape = unit === OPEN_OBJECT ? Math.imul(shape ^ closer, 16777619) : shape;
    return at + 1;
  }

  /** From the end of an item to the start of the next, or to the closing bracket. */
  nextItem(from: number, closer: number): number {
    const at = this.pastSpace(from);
    if (this.#units[at] === closer) return at;
    if (this.#units[at] !== COMMA) this.fail(at, `a comma or "${String.fromCharCode(closer)}"`);
    const next = this.pastSpace(at + 1);
    if (this.#units[next] === closer) this.fail(next, "another item after the comma");
    return next;
  }

  keyEnd(start: number): number {
    return this.#units[start] === QUOTE
      ? this.stringEnd(start)
      : this.fail(start, "a key in double quotes");
  }

  pastColon(keyEnd: number): number {
    const at = this.pastSpace(keyEnd);
    if (this.#units[at] !== COLON) this.fail(at, "a colon");
    const past = this.pastSpace(at + 1);
    this.colon ??= this.file.slice(keyEnd, past).replace(comment, "").replace(/\s+/g, " ");
    return past;
  }

  stringEnd(start: number): number {
    const units = this.#units;
    this.escaped = false;
    for (let at = start + 1; at < units.length; at++) {
      const unit = units[at] as number;
      if (unit === QUOTE) return at + 1;
      if (unit === BACKSLASH) at = this.#escapeEnd(at) - 1;
      else if (unit < SPACE) this.fail(at, "the string's closing quote, or an escape");
    }
    return this.fail(units.length, "the string's closing quote");
  }

  fail(at: number, expected: string): never {
    const { file } = this;
    // Twelve characters take at most 48 units.
    const [text] =
      /^[^\r\n]{0,12}/u.exec(file.slice(at, Math.min(at + 48, this.#units.length))) ?? [];
    const found = text
      ? JSON.stringify(text)
      : `the end of the ${at < this.#units.length ? "line" : "file"}`;
    throw file.fault(
      at,
      `this is not valid JSON: expected ${expected}, and found ${found}. Mend the syntax.`,
    );
  }

  #escapeEnd(start: number): number {
    this.escaped = true;
    const unit = this.#units[start + 1] as number;
    if (unit === 0x2f) this.seen.escapedSlash = true;
    if (escapes.has(unit)) return start + 2;
    const digits = this.file.slice(start + 1, Math.min(start + 6, this.#units.length));
    if (!/^u[\da-fA-F]{4}$/.test(digits)) this.fail(start, "an escape such as \\n or \\u00e9");
    if (digits >= "u0080") this.seen.escapedText = true;
    if (/[A-F]/.test(digits)) this.seen.upperHex = true;
    return start + 6;
  }

  #scalarEnd(start: number): number {
    const units = this.#units;
    let at = units[start] === MINUS ? start + 1 : start;
    const first = units[at] as number;
    if (!(first >= ZERO && first <= NINE)) return this.#wordEnd(start);
    at = first === ZERO ? at + 1 : this.#digitsEnd(at);
    if (units[at] === POINT) at = this.#digitsEnd(at + 1);
    if (((units[at] as number) | 0x20) !== 0x65) return at;
    return this.#digitsEnd(units[at + 1] === MINUS || units[at + 1] === PLUS ? at + 2 : at + 1);
  }

  #digitsEnd(start: number): number {
    let at = start;
    while ((this.#units[at] as number) >= ZERO && (this.#units[at] as number) <= NINE) at++;
    return at > start ? at : this.fail(at, "a digit");
  }

  #wordEnd(start: number): number {
    const index = words.findIndex((word) => this.file.holds(start, word));
    if (index > 2) this.seen.nonFinite = true;
    return start + (words[index] ?? this.fail(start, "a value")).length;
  }
}
