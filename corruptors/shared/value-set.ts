// Compares values as a lenient validator would, and keeps many of them in little memory.
import type { Column } from "../../src/plugin.js";
import { roughNumber } from "./numbers.js";

export const numeric = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;

/** What a lenient validator would compare: 007, 7.0 and 7 are one value, and so are "Paid " and "paid". */
export function folded(text: string): string {
  if (/^[1-9]\d{0,14}$/.test(text)) return text;
  const trimmed = text.trim();
  return numeric.test(trimmed) && Number.isFinite(Number(trimmed))
    ? String(Number(trimmed))
    : trimmed.toLowerCase();
}

/** As `folded`, but whole numbers that a double cannot tell apart stay apart. */
export function foldedExactly(text: string): string {
  return /^\s*0*([1-9]\d{15,})(?:\.0*)?\s*$/.exec(text)?.[1] ?? folded(text);
}

/** A cell's number, or else its text. */
export function plainText(column: Column, row: number): string {
  const text = column.text(row);
  return text.includes(",") ? (roughNumber(column, row) ?? text) : text;
}

/** 53 bits, and never 0. Among a million values, two share a hash once in 18,000 tables. */
function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + text.charCodeAt(at), 0x5bd1e995);
  }
  low = Math.imul(low ^ (low >>> 16), 0x85ebca6b);
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 13)) >>> 0) || 1;
}

/** Values kept as hashes, so that a million of them are not a million strings. `lacks` is sure when it says yes. */
export class ValueSet {
  readonly #slots: Float64Array;
  readonly #fold: (text: string) => string;

  constructor(capacity: number, fold: (text: string) => string) {
    this.#slots = new Float64Array(Math.ceil(capacity * 1.5) + 1);
    this.#fold = fold;
  }

  /** The column's values in the rows that count, for asking whether a key is surely among them. */
  static ofKeys(rows: number, column: Column, counts: (row: number) => boolean): ValueSet {
    const set = new ValueSet(rows, foldedExactly);
    for (let row = 1; row <= rows; row++) {
      if (column.hasValue(row) && counts(row)) set.add(plainText(column, row));
    }
    return set;
  }

  /** The column's values as they are written. */
  static exactly(rows: number, column: Column): ValueSet {
    const set = new ValueSet(rows, String);
    for (let row = 1; row <= rows; row++) if (column.hasValue(row)) set.add(column.text(row));
    return set;
  }

  get slots(): number {
    return this.#slots.length;
  }

  /** Gives the value's slot, which no other value has. */
  add(text: string): number {
    const hash = hashOf(this.#fold(text));
    const slot = this.#slotOf(hash);
    this.#slots[slot] = hash;
    return slot;
  }

  lacks(text: string): boolean {
    return this.#slots[this.#slotOf(hashOf(this.#fold(text)))] === 0;
  }

  #slotOf(hash: number): number {
    let slot = (hash >>> 0) % this.#slots.length;
    while (this.#slots[slot] !== 0 && this.#slots[slot] !== hash)
      slot = (slot + 1) % this.#slots.length;
    return slot;
  }
}
