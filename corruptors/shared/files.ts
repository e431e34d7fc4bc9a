// What the corruptors of a whole file have in common.
import { isUtf8 } from "node:buffer";
import type { Injection, Injector, Table, Target } from "../../src/plugin.js";

export type Encoding = NonNullable<Table["form"]>["encoding"];

/** The file that a whole-file corruptor edits. It need not hold records. */
export interface WholeFile {
  file: string;
  bytes: Buffer;
  table: Table | undefined;
  /** Undefined for a file that is not text. */
  encoding: Encoding | undefined;
}

/** The gate's file; of many documents, the first; of many parts, the first that has records. */
export function wholeFile(target: Target): WholeFile {
  const whole = tableOf(target);
  const part = whole?.parts?.find((one) => one.table.rows > 0) ?? whole?.parts?.[0];
  const table = part?.table ?? whole;
  const file = table?.files[0] ?? target.file;
  const bytes = target.corpus.bytes(file);
  // A table's offsets are in the text, and mean nothing in the archive around it.
  const isArchive = bytes[0] === 0x1f && bytes[1] === 0x8b;
  if (isArchive) return { file, bytes, table: undefined, encoding: undefined };
  return { file, bytes, table, encoding: table ? table.form?.encoding : encodingOf(bytes) };
}

/** Whether it is a table of a database, which has no bytes. */
export const isTable = (target: Target): boolean => tableOf(target)?.key !== undefined;

function tableOf(target: Target): Table | undefined {
  try {
    return target.table;
  } catch (error) {
    if (target.corpus.files.includes(target.file)) return undefined;
    throw error;
  }
}

function encodingOf(bytes: Buffer): Encoding | undefined {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe" || mark === "feff") return mark === "fffe" ? "utf-16le" : "utf-16be";
  return isUtf8(bytes) && !bytes.includes(0) ? "utf-8" : undefined;
}

/** Reads and writes code units, which is all that it takes to find ASCII in any of the encodings. */
export function unitsOf(encoding: Encoding | undefined) {
  const width = encoding?.startsWith("utf-16") ? 2 : 1;
  const isBig = encoding === "utf-16be";
  return {
    width,
    at(bytes: Uint8Array, offset: number): number {
      const first = bytes[offset] ?? 0;
      if (width === 1) return first;
      return isBig
        ? first * 256 + (bytes[offset + 1] ?? 0)
        : first + (bytes[offset + 1] ?? 0) * 256;
    },
    encode(unit: number): Uint8Array {
      if (width === 1) return Uint8Array.of(unit);
      return isBig ? Uint8Array.of(unit >> 8, unit) : Uint8Array.of(unit, unit >> 8);
    },
  };
}

export const lineFeed = 0x0a;
export const nothing = new Uint8Array();

/** The injector of a defect that has one site. */
export function oneSite(
  isPossible: boolean,
  inject: () => Injection,
  fields: string[] = [],
): Injector {
  return { fields, isSite: () => isPossible, inject };
}
