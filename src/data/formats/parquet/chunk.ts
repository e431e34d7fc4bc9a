// Unpacks the pages of a column chunk.
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import type { Range } from "../text-file.js";
import type { Compression } from "./compression.js";
import type { Slot } from "./dremel.js";
import { DATA, DATA_V2, encodings, META, PAGE, pageTypes } from "./ids.js";
import { bufferOf, Pool, readerOf } from "./pool.js";
import type { Leaf } from "./schema.js";
import { type Struct, ThriftReader } from "./thrift.js";

/** A page's place in the file, and its size unpacked, with its header. */
interface Stored extends Range {
  size: number;
}

/** A page, with those after it that go on with its last record. `first` and `rows` count records of the row group. */
export interface Block extends Stored {
  first: number;
  rows: number;
  encoding: number;
}

export const bitsFor = (highest: number): number => 32 - Math.clz32(highest);
export const byDictionary = (encoding: number): boolean =>
  encoding === encodings.dictionary || encoding === encodings.oldDictionary;

const slotLimit = 2 ** 28;

export function rangeOf(meta: Struct): Range {
  const data = meta.number(META.dataOffset) ?? 0;
  const dictionary = meta.number(META.dictionaryOffset);
  const start = dictionary && (dictionary < data || data === 0) ? dictionary : data;
  return { start, end: start + (meta.number(META.storedSize) ?? 0) };
}

/** One column of one row group, unpacked. */
export class Chunk {
  readonly pool: Pool;
  readonly blocks: Block[] = [];
  /** Its values are the first of the pool. */
  dictionary: (Stored & { length: number; encoding: number }) | undefined;
  /** Slots share these, so that a value can be known by its identity. */
  dictionaryValues: readonly Buffer[] = [];
  readonly definitions: Uint8Array;
  readonly repetitions: Uint8Array;
  /** For each slot that has a value, its number in the pool. */
  readonly values: Uint32Array;
  readonly #rowStarts: number[] = [];
  #filled = 0;
  #rows = 0;

  constructor(
    readonly leaf: Leaf,
    readonly compression: Compression,
    file: Buffer,
    meta: Struct,
    rows: number,
  ) {
    const count = meta.number(META.values) ?? 0;
    if (count > slotLimit)
      throw new Error("a column of one row group is past the limit of 268 million values");
    this.pool = new Pool(leaf);
    this.definitions = new Uint8Array(count);
    this.repetitions = new Uint8Array(count);
    this.values = new Uint32Array(count);
    const range = rangeOf(meta);
    for (let start = range.start; start < range.end; ) {
      const reader = new ThriftReader(file, start);
      const header = reader.struct();
      const end = reader.at + (header.number(PAGE.storedSize) ?? -1);
      if (end < reader.at || end > range.end) throw new Error("a page runs past its column");
      this.#page(header, file.subarray(reader.at, end), {
        start,
        end,
        size: reader.at - start + (header.number(PAGE.size) ?? 0),
      });
      start = end;
    }
    if (this.#filled !== count || this.#rows !== rows)
      throw new Error("a column does not have a value for each record");
  }

  /** Where a record's slots start. Rows count from 0, and one past the last gives the end. */
  slotAt(row: number): number {
    return this.leaf.repetition === 0 ? row : (this.#rowStarts[row] ?? this.#filled);
  }

  bytesAt(slot: number): Buffer | undefined {
    if (this.definitions[slot] !== this.leaf.level) return undefined;
    const index = this.values[slot] as number;
    return index < (this.dictionary?.length ?? 0)
      ? this.dictionaryValues[index]
      : this.pool.at(index);
  }

  slotsOf(row: number): Slot[] {
    const slots: Slot[] = [];
    for (let at = this.slotAt(row); at < this.slotAt(row + 1); at++) {
      slots.push({
        repetition: this.repetitions[at] as number,
        definition: this.definitions[at] as number,
        bytes: this.bytesAt(at),
      });
    }
    return slots;
  }

  #unpack(bytes: Buffer, size: number): Buffer {
    const page = size === 0 ? Buffer.alloc(0) : bufferOf(this.compression.unpack(bytes, size));
    if (page.length !== size) throw new Error("a page does not unpack to its size");
    return page;
  }

  #page(header: Struct, body: Buffer, stored: Stored): void {
    const type = header.number(PAGE.type);
    const size = header.number(PAGE.size) ?? 0;
    const detail =
      header.struct(PAGE.dictionary) ?? header.struct(PAGE.data) ?? header.struct(PAGE.dataV2);
    const count = detail?.number(DATA.values) ?? -1;
    if (!detail || count < 0 || count > slotLimit) throw new Error("a page's header is not whole");
    const encoding =
      detail.number(type === pageTypes.dataV2 ? DATA_V2.encoding : DATA.encoding) ?? -1;
    if (type === pageTypes.dictionary) {
      if (this.dictionary || this.blocks.length > 0)
        throw new Error("a dictionary comes after another page");
      this.pool.add(this.#unpack(body, size), encodings.plain, count);
      this.dictionary = { ...stored, length: count, encoding };
      this.dictionaryValues = Array.from({ length: count }, (_, index) => this.pool.at(index));
      return;
    }
    const from = this.#filled;
    const to = this.#filled + count;
    if (to > this.values.length) throw new Error("a page has more values than its column");
    const v2 = type === pageTypes.dataV2;
    const page = v2 ? body : this.#unpack(body, size);
    const reader = readerOf(page);
    const levels = (
      into: Uint8Array,
      highest: number,
      v1Encoding: number,
      v2Length: number,
    ): void => {
      const length = v2 ? (detail.number(v2Length) ?? 0) : undefined;
      if (highest === 0) reader.offset += length ?? 0;
      else if (!v2 && detail.number(v1Encoding) !== encodings.rle)
        throw new Error("its nulls are in an obsolete encoding");
      else readRleBitPackedHybrid(reader, bitsFor(highest), into.subarray(from, to), length);
    };
    levels(
      this.repetitions,
      this.leaf.repetition,
      DATA.repetitionEncoding,
      DATA_V2.repetitionBytes,
    );
    levels(this.definitions, this.leaf.level, DATA.definitionEncoding, DATA_V2.definitionBytes);
    const packed = v2 && detail.fields.get(DATA_V2.compressed)?.[1] !== false;
    const rest = page.subarray(reader.offset);
    this.#values(packed ? this.#unpack(rest, size - reader.offset) : rest, encoding, from, to);
    this.#block(stored, encoding, from, to);
  }

  #values(bytes: Buffer, encoding: number, from: number, to: number): void {
    const { definitions, values, leaf, pool } = this;
    let count = 0;
    for (let at = from; at < to; at++) if (definitions[at] === leaf.level) count++;
    const numbers = new Uint32Array(count);
    if (!byDictionary(encoding)) {
      for (let at = 0; at < count; at++) numbers[at] = pool.length + at;
      pool.add(bytes, encoding, count);
    } else if (count > 0 && bytes[0] !== 0) {
      readRleBitPackedHybrid(
        readerOf(bytes.subarray(1)),
        bytes.readUInt8(),
        numbers,
        bytes.length - 1,
      );
    }
    const limit = byDictionary(encoding) ? (this.dictionary?.length ?? 0) : pool.length;
    for (let at = from, next = 0; at < to; at++) {
      if (definitions[at] !== leaf.level) continue;
      values[at] = numbers[next++] as number;
      if ((values[at] as number) >= limit) throw new Error("a value is not in its dictionary");
    }
  }

  #block(stored: Stored, encoding: number, from: number, to: number): void {
    const first = this.#rows;
    if (this.leaf.repetition === 0) this.#rows += to - from;
    else
      for (let at = from; at < to; at++)
        if (this.repetitions[at] === 0) this.#rows = this.#rowStarts.push(at);
    this.#filled = to;
    const last = this.blocks.at(-1);
    const rows = this.#rows - first;
    if (last && (from === to || this.repetitions[from] !== 0)) {
      Object.assign(last, {
        end: stored.end,
        size: last.size + stored.size,
        rows: last.rows + rows,
      });
    } else this.blocks.push({ ...stored, first, rows, encoding });
  }
}
