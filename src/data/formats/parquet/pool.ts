// Holds the values of a column chunk without decoding them.
import { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from "hyparquet/src/delta.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { Ranges } from "../ranges.js";
import { encodings } from "./ids.js";
import type { Leaf } from "./schema.js";

export const bufferOf = (view: ArrayBufferView): Buffer =>
  Buffer.from(view.buffer, view.byteOffset, view.byteLength);

export function readerOf(bytes: Uint8Array): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** Any encoding of values that is not by dictionary, as PLAIN has them, but with a byte for each boolean. */
function plainOf(leaf: Leaf, bytes: Buffer, encoding: number, count: number): Buffer {
  const { width, element } = leaf;
  if (element.type === "BOOLEAN") {
    const bits = Buffer.alloc(count);
    if (encoding === encodings.rle) readRleBitPackedHybrid(readerOf(bytes), 1, bits);
    else for (let at = 0; at < count; at++) bits[at] = (bytes.readUInt8(at >> 3) >> (at & 7)) & 1;
    return bits;
  }
  if (encoding === encodings.plain) return bytes;
  if (encoding === encodings.delta) {
    const numbers = width === 4 ? new Int32Array(count) : new BigInt64Array(count);
    deltaBinaryUnpack(readerOf(bytes), count, numbers);
    return bufferOf(numbers);
  }
  if (encoding === encodings.split && bytes.length === count * width) {
    return bufferOf(
      bytes.map((_, at) => bytes[(at % width) * count + Math.floor(at / width)] as number),
    );
  }
  if (encoding !== encodings.deltaLengths && encoding !== encodings.deltaBytes) {
    throw new Error(`it uses encoding number ${encoding}, which gatespike does not read`);
  }
  const values = new Array<Uint8Array>(count);
  (encoding === encodings.deltaBytes ? deltaByteArray : deltaLengthByteArray)(
    readerOf(bytes),
    count,
    values,
  );
  return Buffer.concat(
    width > 0 ? values : values.flatMap((value) => [bufferOf(Uint32Array.of(value.length)), value]),
  );
}

/** The values of a column chunk, each known by its number from 0. They stay in their pages, as bytes. */
export class Pool {
  readonly #pages: { first: number; bytes: Buffer }[] = [];
  readonly #ranges = new Ranges();

  constructor(private readonly leaf: Leaf) {}

  get length(): number {
    return this.#ranges.length;
  }

  add(page: Buffer, encoding: number, count: number): void {
    if (count === 0) return;
    const { width } = this.leaf;
    const bytes = plainOf(this.leaf, page, encoding, count);
    this.#pages.push({ first: this.length, bytes });
    for (let index = 0, end = 0; index < count; index++) {
      const start = width > 0 ? end : end + 4;
      end = start + (width || bytes.readUInt32LE(end));
      if (end > bytes.length) throw new Error("a page is cut short");
      this.#ranges.add(start, end);
    }
  }

  at(index: number): Buffer {
    const { bytes } = lastUpTo(this.#pages, index);
    return bytes.subarray(this.#ranges.start(index + 1), this.#ranges.end(index + 1));
  }
}

/** Of parts in order, the one that holds `index`. */
export function lastUpTo<T extends { first: number }>(parts: readonly T[], index: number): T {
  let low = 0;
  let high = parts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((parts[middle] as T).first <= index) low = middle;
    else high = middle - 1;
  }
  return parts[low] as T;
}
