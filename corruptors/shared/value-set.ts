import type { Column } from "../../src/plugin.js";

const numeric = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What a lenient validator would compare: 007, 7.0 and 7 are one value, and so are "Paid " and "paid". */
export function folded(text: string): string {
  const trimmed = text.trim();
  return numeric.test(trimmed) && Number.isFinite(Number(trimmed)) ? String(Number(trimmed)) : trimmed.toLowerCase();
}

/** A cell's number, or else its text. */
export function plainText(column: Column, row: number): string {
  const text = column.text(row);
  return text.includes(",") ? (column.number(row) ?? text) : text;
}

export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

/** Folded values, kept as hashes. `lacks` is sure when it says yes, which is all that a fresh value needs. */
export class ValueSet {
  readonly #slots: Uint32Array;

  constructor(capacity: number) {
    this.#slots = new Uint32Array(capacity * 2 + 1);
  }

  static of(rows: number, column: Column, more: readonly string[] = []): ValueSet {
    const set = new ValueSet(rows + more.length);
    for (let row = 1; row <= rows; row++) if (column.hasValue(row)) set.add(plainText(column, row));
    for (const text of more) set.add(text);
    return set;
  }

  add(text: string): void {
    const hash = hashOf(folded(text)) || 1;
    this.#slots[this.#slotOf(hash)] = hash;
  }

  lacks(text: string): boolean {
    return this.#slots[this.#slotOf(hashOf(folded(text)) || 1)] === 0;
  }

  #slotOf(hash: number): number {
    let slot = hash % this.#slots.length;
    while (this.#slots[slot] !== 0 && this.#slots[slot] !== hash) slot = (slot + 1) % this.#slots.length;
    return slot;
  }
}
