// What groupings need to know of one cell.
import { isSmall, perRow } from "../../data/per-row.js";
import type { Table } from "../../data/table.js";

/** An empty cell has only its text. */
export interface Cell {
  text: string | undefined;
  number?: number;
  isDate?: boolean;
  isAscii?: boolean;
  /** In words. */
  script?: string;
}

const decimal = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const isoDate = /^\d{4}-\d\d-\d\d(?!\d)/;
const nonAscii = /\P{ASCII}/u;
const scripts = [
  "Arabic",
  "Cyrillic",
  "Devanagari",
  "Greek",
  "Han",
  "Hangul",
  "Hebrew",
  "Thai",
].map((name) => [`has ${name} script`, new RegExp(`\\p{Script=${name}}`, "u")] as const);

function numberOf(text: string): number | undefined {
  return text.length < 400 && decimal.test(text) ? Number(text) : undefined;
}

/** `plain` is the cell in plain decimal, where the file spells numbers its own way. */
export function cellOf(text: string | undefined, plain?: string): Cell {
  if (!text) return { text };
  const isAscii = !nonAscii.test(text);
  return {
    text,
    number: numberOf(plain ?? text),
    isDate: isoDate.test(text),
    isAscii,
    script: isAscii ? undefined : scripts.find(([, pattern]) => pattern.test(text))?.[0],
  };
}

type CellReader = (row: number) => Cell;

const readers = new WeakMap<Table, Map<string, CellReader>>();

/** The cells of a field. The gates on a small table share them. */
export function cellsIn(table: Table, field: string): CellReader {
  const known = readers.get(table) ?? new Map<string, CellReader>();
  readers.set(table, known);
  const reader = known.get(field) ?? newReader(table, field);
  known.set(field, reader);
  return reader;
}

function newReader(table: Table, field: string): CellReader {
  const column = table.column(field);
  const read: CellReader = (row) => {
    const text = column.text(row);
    return cellOf(text, text ? column.number(row) : undefined);
  };
  return isSmall(table.rows, table.fields().length) ? perRow(table.rows, read) : read;
}

const readThrough = new WeakMap<Table, boolean>();

/** Whether every cell is known to be readable. Only a small table is tried. */
export function isReadThrough(table: Table): boolean {
  const known =
    readThrough.get(table) ?? (isSmall(table.rows, table.fields().length) && readsAll(table));
  readThrough.set(table, known);
  return known;
}

function readsAll(table: Table): boolean {
  try {
    for (const field of table.fields()) {
      const column = table.column(field);
      for (let row = 1; row <= table.rows; row++) if (column.text(row)) column.number(row);
    }
    return true;
  } catch {
    // The fault is told by a gate that draws that record.
    return false;
  }
}
